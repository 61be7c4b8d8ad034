// Why a tap or a typed answer was refused, and what can be done about it.

import { button, byId, capitalised, el, fill } from "../dom.js";
import { entry, markRefused } from "./entry.js";
import { takeInput } from "./inputs.js";
import { keyed } from "./keys.js";
import { painter, state } from "./state.js";

/** @type {typeof state.notice} */
let shown = null;

export function renderNotice() {
  const { notice } = state;
  const card = byId("notice");
  const isAboutEntry = markRefused();
  if (notice === shown) return;
  shown = notice;
  card.hidden = !notice;
  if (!notice) return fill(card);
  const dismiss = () => {
    state.notice = null;
    painter.render();
  };
  const offers = (notice.offers ?? []).map(([label, act], nth) => {
    const take = () => {
      state.notice = null;
      return act();
    };
    return keyed(label, nth ? "" : "D", () => takeInput(take, "offer"));
  });
  fill(
    card,
    el("p", { class: "problem" }, capitalised(notice.message)),
    el("div", { class: "row even" }, offers, button(offers.length ? "Never mind" : "OK", dismiss)),
  );
  if (isAboutEntry) entry.after(card);
  else byId("panel").after(card);
  card.scrollIntoView({ block: "nearest" });
}
