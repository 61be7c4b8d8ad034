// What is in the inbox and the library, and what is open.

import { get } from "../transport.js";

/** @import { Named, Row, Where } from "./types.js" */

export const state = {
  /** @type {Record<Where, Row[]>} */
  rows: { inbox: [], library: [] },
  /** @type {Where} */
  where: "library",
  /** @type {Named | null} null shows the place to paste */
  open: null,
};

/** What draws the list, and the open item. The page sets them. */
export const views = { drawList() {}, async drawDetail() {} };

export async function refresh() {
  state.rows = await get("/stores");
  views.drawList();
}

/** Resolves once it is drawn, so a button stays busy until then. @param {Where} where @param {Named | null} item */
export function show(where, item) {
  Object.assign(state, { where, open: item && { kind: item.kind, name: item.name } });
  views.drawList();
  return views.drawDetail();
}

/** @param {Named[]} items */
export function selection(items) {
  return { items: items.map(({ kind, name }) => [kind, name]) };
}

/** @param {Named} one @param {Named | null} other */
export function same(one, other) {
  return one.kind === other?.kind && one.name === other.name;
}
