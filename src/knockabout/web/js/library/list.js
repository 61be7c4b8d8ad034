// The inbox or the library as a searchable list, drawn a page at a time.

import { button, byId, el, fill } from "../dom.js";
import { acting } from "../forms.js";
import { accept, exportToFile, remove } from "./moving.js";
import { counted, tell } from "./news.js";
import { same, show, state } from "./state.js";

/** @import { Row, Where } from "./types.js" */

const PAGE = 60;

const search = /** @type {HTMLInputElement} */ (byId("search"));
const onlyDoubtful = /** @type {HTMLInputElement} */ (byId("doubtful"));
let shownAtMost = PAGE;
for (const filter of [search, onlyDoubtful]) filter.addEventListener("input", narrow);

function narrow() {
  shownAtMost = PAGE;
  drawList();
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("\u2019", "'").toLowerCase();
}

function matching() {
  const words = plain(search.value).split(/\s+/);
  return state.rows[state.where].filter((row) => {
    const text = plain(`${row.name} ${row.about}`);
    return words.every((word) => text.includes(word)) && (row.doubts || !onlyDoubtful.checked);
  });
}

export function drawList() {
  const all = state.rows[state.where];
  const doubtful = all.filter((row) => row.doubts).length;
  byId("doubts").hidden = !doubtful || all.length < 2;
  byId("doubts-label").textContent = `Only the ${doubtful} with warnings`;
  onlyDoubtful.checked &&= !byId("doubts").hidden;
  const rows = matching();
  fill(byId("tabs"), tab("inbox", "To check"), tab("library", "Library"));
  fill(byId("bulk"), rows.length > 1 && el("div", { class: "row even" }, bulkButtons(rows)));
  const more = () => {
    shownAtMost += 5 * PAGE;
    drawList();
  };
  const left = rows.length - shownAtMost;
  const empty = state.where === "inbox" ? "Nothing is waiting." : "Nothing here yet.";
  fill(
    byId("rows"),
    rows.slice(0, shownAtMost).map(drawRow),
    left > 0 && el("li", {}, button(`Show more (${left} left)`, more, { "data-key": "more" })),
    !rows.length && el("li", { class: "faint" }, all.length ? "Nothing matches." : empty),
  );
}

/** @param {Where} where @param {string} label */
function tab(where, label) {
  const open = () => {
    shownAtMost = PAGE;
    return show(where, state.rows[where][0] ?? null);
  };
  return acting(`${label} (${state.rows[where].length})`, open, {
    "aria-pressed": state.where === where,
    "data-key": where,
  });
}

/** They act on all that match the search, shown or not. @param {Row[]} rows */
function bulkButtons(rows) {
  const { where } = state;
  const which = `${rows.length === state.rows[where].length ? "all" : "these"} ${rows.length}`;
  const creatures = () => matching().filter((row) => row.kind === "creature");
  // They are looked up again, since an edit that was on its way may have renamed one of them.
  return [
    where === "inbox"
      ? acting(`Add ${which}`, () => accept(matching()))
      : creatures().length > 0 &&
        acting(`Export ${creatures().length}`, () => exportToFile(creatures())),
    acting(`${where === "inbox" ? "Discard" : "Delete"} ${which}`, () => remove(where, matching())),
  ];
}

/** @param {Row} row */
function drawRow(row) {
  const label = [
    el("b", {}, row.name),
    el("small", {}, row.about),
    row.doubts > 0 && el("span", { class: "pill doubt" }, counted(row.doubts, "warning")),
  ];
  const open = () => {
    tell("");
    return show(state.where, state.rows[state.where].find(({ id }) => id === row.id) ?? null);
  };
  const attributes = { "aria-pressed": same(row, state.open), "data-key": row.id };
  return el("li", {}, acting(label, open, attributes));
}
