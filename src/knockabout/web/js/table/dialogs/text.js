// The text of a spell, feature or item, with what the table runs of it and what it does not.

import { capitalised, el } from "../../dom.js";
import { openDialog } from "../../forms.js";
import { get } from "../../transport.js";
import { standingAnswers } from "../offers.js";
import { state } from "../state.js";

/** @import { EntryText } from "../../types.js" */

/** @param {string} creature @param {string} name @returns {Promise<EntryText>} */
export function fetchText(creature, name) {
  return get(`/fights/${state.view.id}/text`, { creature, name });
}

/** @param {string} creature @param {string} name */
export async function openText(creature, name) {
  const entry = await fetchText(creature, name);
  const offers = (state.choices?.id === creature ? state.choices.offers : []).filter(
    ({ title }) => title.toLowerCase() === name.toLowerCase(),
  );
  openDialog(capitalised(name), [
    entry.facts && el("small", {}, capitalised(entry.facts)),
    leftToGm(entry.left_to_gm),
    entry.runs && el("p", { class: "faint" }, el("b", {}, "The table runs: "), entry.runs),
    entry.text && el("p", { class: "printed", tabindex: 0 }, entry.text),
    offers.length > 0 && standingAnswers(creature, offers),
  ]);
}

/** @param {string} text */
export function leftToGm(text) {
  return text && el("p", { class: "left-to-gm" }, el("b", {}, "Yours to run: "), text);
}
