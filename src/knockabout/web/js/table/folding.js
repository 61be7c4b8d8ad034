// A section that folds away, and stays as the GM left it when the panel is drawn again.

import { el } from "../dom.js";

/** @import { Child } from "../dom.js" */

const opened = new Set();

/** @param {string} title */
export function foldAway(title) {
  opened.delete(title);
}

/** @param {string} title @param {Child[]} content */
export function folding(title, content) {
  const onclick = () => opened.delete(title) || opened.add(title);
  return el(
    "details",
    { open: opened.has(title) },
    el("summary", { onclick }, title),
    el("div", { class: "stack" }, content),
  );
}
