// What the GM may want to do before the turn passes, above all the rest of the panel.

import { button, byId, el, fill } from "../dom.js";
import { openText } from "./dialogs/text.js";
import { foldAway, folding } from "./folding.js";
import { inTurn } from "./inputs.js";
import { sending } from "./requests.js";
import { select, state } from "./state.js";

/** @import { LeftToGm, Reminder } from "../types.js" */

const REDIRECT = "Redirect the push";
const COMPASS = /** @type {const} */ (["NW", "N", "NE", "W", "E", "SW", "S", "SE"]);

export function renderReminders() {
  const { reminders, can_redirect, left_to_gm } = state.view;
  if (!can_redirect) foldAway(REDIRECT);
  byId("reminders").hidden = !reminders.length && !can_redirect && !left_to_gm;
  fill(
    byId("reminders"),
    left_to_gm && toJudge(left_to_gm),
    reminders.map(reminder),
    can_redirect && redirection(),
  );
}

/** @param {Reminder} reminder */
function reminder({ creature, remedy, text }) {
  if (remedy === "reveal") return button(text, sending({ type: "edit", creature, hidden: false }));
  if (creature === state.selectedId) return el("p", {}, text);
  return button(text, () => inTurn(() => select(creature)));
}

/** @param {LeftToGm} left */
function toJudge({ creature, action, text }) {
  const label = [el("b", {}, `Yours to run, of ${action}: `), text];
  return button(el("span", { class: "clipped" }, label), () =>
    inTurn(() => openText(creature, action)),
  );
}

function redirection() {
  const buttons = COMPASS.map((direction) =>
    button(direction, sending({ type: "redirect", direction })),
  );
  return folding(REDIRECT, [el("div", { class: "compass" }, buttons)]);
}
