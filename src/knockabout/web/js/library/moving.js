// Adds things to the library, exports them, and removes them from it or the inbox.

import { el } from "../dom.js";
import { openDialog } from "../forms.js";
import { postJson, saveFile } from "../tools/documents.js";
import { post } from "../transport.js";
import { drawKept } from "./kept.js";
import { named, tell, tellAdded } from "./news.js";
import { refresh, same, selection, show, state } from "./state.js";

/** @import { Named, Outcome, Where } from "./types.js" */

/** Returns where they went. @param {Named[]} items @param {boolean} [replace] */
export async function accept(items, replace = false) {
  /** @type {{saved: Outcome[]}} */
  const { saved } = await post("/stores/inbox/acceptances", { ...selection(items), replace });
  tellAdded(saved);
  const next = await afterLeaving("inbox", items);
  await Promise.all([show(next ? "inbox" : "library", next ?? saved[0]), drawKept()]);
  return saved;
}

/** @param {Where} where @param {Named[]} items */
export function remove(where, items) {
  const verb = where === "inbox" ? "Discard" : "Delete";
  const warning =
    where === "inbox"
      ? "Your corrections go too. The files that you imported are not touched."
      : "This cannot be undone. Saved fights and prepared encounters keep their own copies.";
  openDialog(`${verb} ${named(items)}?`, [el("p", {}, warning)], {
    label: verb,
    submit: async () => {
      await post(`/stores/${where}/removals`, selection(items));
      tell(`Removed ${named(items)}.`);
      await Promise.all([show(where, await afterLeaving(where, items)), drawKept()]);
    },
  });
}

/** @param {Named[]} items */
export async function exportToFile(items) {
  const file = await (await postJson("/stores/library/exports", selection(items))).blob();
  saveFile(file, `${items.length === 1 ? items[0].name : "monsters"}.toml`);
}

/** What has moved up into the first one's place in the list. @param {Where} where @param {Named[]} gone */
async function afterLeaving(where, gone) {
  const place = state.rows[where].findIndex((row) => same(row, gone[0]));
  await refresh();
  return state.rows[where][place] ?? state.rows[where][0] ?? null;
}
