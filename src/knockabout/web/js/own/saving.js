// The form as the library's page and the editor open it: to save an entry.

import { button, el } from "../dom.js";
import { Refusal, submitWith } from "../forms.js";
import { post } from "../transport.js";
import { openOwnForm } from "./form.js";

/** @import { Entry } from "./entry.js" */
/** @import { OwnRow } from "./types.js" */

/** @param {string} [name] @param {string} [kind] @returns {Entry} */
export function blankEntry(name, kind = "feat") {
  return kind === "spell" ? { name, kind } : { name, kind, action: { cost: "action" } };
}

/**
 * A name that is taken brings the offer to replace what has it.
 * @param {Entry} entry @param {string | null} version of the one that it is an edit of
 * @param {(saved: OwnRow) => unknown} then
 */
export async function save(entry, version, then, replace = false) {
  if (!entry.name) throw new Refusal("Give it a name.", { field: "name" });
  const saved = await post("/own", { entry, version, replace }).catch((error) => {
    const offers =
      error.kind === "illegal" ? [["Replace it", () => save(entry, version, then, true)]] : [];
    throw Object.assign(error, { offers });
  });
  await then(saved);
}

/**
 * @param {Entry} entry
 * @param {(news: string) => unknown} onDone
 * @param {{version?: string | null, edition?: number}} [how] with a `version`, it is in the library
 */
export function editInLibrary(entry, onDone, { version = null, edition } = {}) {
  const remove = async () => {
    await post("/own/removals", { version });
    await onDone(`Removed "${entry.name}".`);
  };
  const askFirst = (/** @type {MouseEvent} */ { target }) =>
    submitWith(/** @type {Element} */ (target), () => {
      const warning =
        "This cannot be undone. Fights, PCs and prepared encounters keep their own copies.";
      throw new Refusal(warning, { offers: [["Delete it", remove]] });
    });
  return openOwnForm({
    title: version ? `Your ${entry.name}` : "A spell, feat, manoeuvre or item of your own",
    entry,
    label: "Save",
    reader: () => ({ edition }),
    below: version && el("div", { class: "row" }, button("Delete\u2026", askFirst)),
    submit: (finished) =>
      save(finished, version, ({ name }) => onDone(`Your library now has "${name}".`)),
  });
}
