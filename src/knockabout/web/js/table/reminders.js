// What the GM may want to do before the turn passes, above all the rest of the panel.

import { button, byId, el, fill } from "../dom.js";
import { foldAway, folding } from "./folding.js";
import { inTurn } from "./inputs.js";
import { sending } from "./requests.js";
import { select, state } from "./state.js";

/** @import { Reminder } from "../types.js" */

const REDIRECT = "Redirect the push";
const COMPASS = /** @type {const} */ (["NW", "N", "NE", "W", "E", "SW", "S", "SE"]);

export function renderReminders() {
  const { reminders, can_redirect } = state.view;
  if (!can_redirect) foldAway(REDIRECT);
  byId("reminders").hidden = !reminders.length && !can_redirect;
  fill(byId("reminders"), reminders.map(reminder), can_redirect && redirection());
}

/** @param {Reminder} reminder */
function reminder({ creature, remedy, text }) {
  if (remedy === "reveal") return button(text, sending({ type: "edit", creature, hidden: false }));
  if (creature === state.selectedId) return el("p", {}, text);
  return button(text, () => inTurn(() => select(creature)));
}

function redirection() {
  const buttons = COMPASS.map((direction) =>
    button(direction, sending({ type: "redirect", direction })),
  );
  return folding(REDIRECT, [el("div", { class: "compass" }, buttons)]);
}
