// The fight's name and round, and the buttons that are always to hand.

import { progress } from "../chip.js";
import { byId, el, fill } from "../dom.js";
import { openMenu } from "./dialogs/menu.js";
import { keyed } from "./keys.js";
import { sending } from "./requests.js";
import { playersButton } from "./secrets.js";
import { state } from "./state.js";

export function renderTopBar() {
  const { view } = state;
  document.title = `${view.name} \u00b7 Knockabout`;
  fill(
    byId("top-bar"),
    el("a", { class: "button", href: "campaign.html" }, "Campaign"),
    el(
      "div",
      { class: "title" },
      el("h1", {}, view.name),
      el(
        "p",
        { class: "faint" },
        [progress(view), `${view.edition} rules`, ...view.rules].join(" \u00b7 "),
      ),
    ),
    view.replaying ? replayButtons() : playButtons(),
    keyed("Menu", "", openMenu),
  );
}

function playButtons() {
  const { creatures, round, over, can_undo, can_redo } = state.view;
  const standing = creatures.filter(({ down, gone, away }) => !down && (!gone || away));
  const decided = round > 0 && new Set(standing.map(({ own_side }) => own_side)).size < 2;
  /** @type {[string, "next" | "start"]} */
  const [label, type] = round ? ["Next turn", "next"] : ["Roll initiative", "start"];
  return [
    playersButton(),
    keyed("Undo", "U", sending({ type: "undo" }), { disabled: !can_undo }),
    keyed("Redo", "Shift+U", sending({ type: "redo" }), { disabled: !can_redo }),
    decided && !over && keyed("End the fight", "", sending({ type: "end" }), { class: "primary" }),
    !over && keyed(label, "T", sending({ type }), { class: !decided && "primary" }),
  ];
}

function replayButtons() {
  const { can_undo, can_redo } = state.view;
  return [
    keyed("Step back", "U", sending({ type: "undo" }), { disabled: !can_undo }),
    keyed("Next step", "T", sending({ type: "redo" }), { disabled: !can_redo, class: "primary" }),
  ];
}
