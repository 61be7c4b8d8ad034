// How the action in hand is used: its manner, its slot, and any edge that the GM gives it.

import { button, capitalised, el } from "../dom.js";
import { inTurn } from "./inputs.js";
import { redeclare } from "./intent.js";
import { state } from "./state.js";

export function declarationToggles() {
  const { declared, view } = state;
  if (!declared) return null;
  const { action } = declared;
  const eitherOr = (/** @type {"manner" | "edge"} */ key, /** @type {string[]} */ words) =>
    words.map((word) => {
      const on = declared[key] === word;
      return toggle(capitalised(word), on, { [key]: on ? undefined : word });
    });
  const slots = action.slots.length > 1 ? action.slots : [];
  const toggles = [
    ...eitherOr("edge", action.rolls_to_hit ? ["advantage", "disadvantage"] : []),
    ...eitherOr("manner", action.manners),
    ...slots.map((slot) => toggle(`Level ${slot}`, (declared.slot || slots[0]) === slot, { slot })),
    !view.map &&
      !action.several &&
      toggle("From over 5 ft", Boolean(declared.from_afar), { from_afar: !declared.from_afar }),
  ].filter(Boolean);
  return toggles.length > 0 && el("div", { class: "row even toggles" }, toggles);
}

/** @param {string} label @param {boolean} on @param {object} change */
function toggle(label, on, change) {
  return button(label, () => inTurn(() => redeclare(change)), { "aria-pressed": on });
}
