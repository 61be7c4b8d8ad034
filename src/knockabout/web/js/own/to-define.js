// The names that a PC has from outside the SRDs. Each is one tap from the form.

import { el } from "../dom.js";
import { acting } from "../forms.js";
import { blankEntry, editInLibrary } from "./saving.js";

/**
 * @param {{name: string, kind: string}[]} names
 * @param {(news: string) => unknown} onDone
 * @param {number} [edition]
 */
export function toDefine(names, onDone, edition) {
  const buttons = names.map(({ name, kind }) =>
    acting(name, () => editInLibrary(blankEntry(name, kind), onDone, { edition }), {
      "aria-label": `Define ${name}`,
    }),
  );
  return (
    names.length > 0 &&
    el("div", { class: "row to-define" }, el("small", {}, "To define:"), buttons)
  );
}
