// The line of news above the open item, and its wording.

import { button, byId, el, fill } from "../dom.js";

/** @import { Named, Outcome } from "./types.js" */

const MOST_NOTES_SHOWN = 200;
const MOST_NOTES_UNFOLDED = 4;

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} headline @param {string[]} [notes] @param {string[]} [faults] */
export function tell(headline, notes = [], faults = []) {
  const news = byId("news");
  if (!headline && !faults.length) return fill(news);
  fill(
    news,
    el("div", { class: "stack" }, headline && el("p", {}, headline), [
      listOf(faults, "problem", "fault"),
      listOf(notes, "", "note"),
    ]),
    button("\u00d7", () => fill(news), { "aria-label": "Dismiss" }),
  );
}

/** @param {string[]} lines @param {string} className @param {string} noun */
function listOf(lines, className, noun) {
  const shown = lines.slice(0, MOST_NOTES_SHOWN).map((line) => el("li", {}, line));
  const more = lines.length - shown.length;
  const list = el("ul", { class: className }, shown, more > 0 && el("li", {}, `And ${more} more.`));
  if (lines.length <= MOST_NOTES_UNFOLDED) return lines.length > 0 && list;
  return el("details", {}, el("summary", { class: className }, counted(lines.length, noun)), list);
}

/** @param {Named[]} items */
export function amounts(items) {
  return ["creature", "map"]
    .flatMap((kind) => {
      const count = items.filter((item) => item.kind === kind).length;
      return count ? [counted(count, kind)] : [];
    })
    .join(" and ");
}

/** @param {Named[]} items */
export function named(items) {
  return items.length === 1 ? `"${items[0].name}"` : amounts(items);
}

/** @param {Outcome[]} saved */
export function tellAdded(saved) {
  const remarks = saved.flatMap(({ was, name, outcome, hides_srd }) => [
    outcome === "renamed" && `You already have a different "${was}", so this one is "${name}".`,
    outcome === "replaced" && `"${name}" has replaced the one that you had.`,
    outcome === "unchanged" && `"${name}" was already there, just the same.`,
    outcome === "added" && hides_srd && `Adding "${name}" now gives yours, not the SRD's.`,
  ]);
  const notes = remarks.filter((remark) => remark !== false);
  tell(`Your library now has ${named(saved)}.`, notes);
}
