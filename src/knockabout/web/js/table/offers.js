// A creature's riders and reactions, each set to ask, always or never.

import { el, field, select } from "../dom.js";
import { saving } from "../forms.js";
import { sendFromForm } from "./requests.js";
import { state } from "./state.js";

/** @import { Offer } from "../types.js" */

const ANSWERS = ["ask", "always", "never"];

/** @param {string} creature @param {Offer[]} offers */
export function standingAnswers(creature, offers) {
  return el(
    "div",
    { class: "fields reactions" },
    offers.map((offer) => standingAnswer(creature, offer)),
  );
}

/** @param {string} creature @param {Offer} offer */
function standingAnswer(creature, { key, title, usual }) {
  const save = (/** @type {string} */ answer) =>
    sendFromForm({ type: "set-offer", creature, offer: key, answer });
  const standing = state.view.preferences.reactions[creature]?.[key] ?? usual;
  // It may have been settled on one option, from the question itself.
  const options = [...new Set([...ANSWERS, standing])];
  return field(
    title,
    saving(select({ "data-key": `${creature} ${key}` }, options, standing), save),
  );
}
