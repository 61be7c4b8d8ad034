// Why a tap or a typed answer was refused, and what can be done about it.

import { button, byId, capitalised, el, fill } from "../dom.js";
import { goToField } from "../forms/refusals.js";
import { entry, markRefused } from "./entry.js";
import { takeInput } from "./inputs.js";
import { keyed } from "./keys.js";
import { dismissNotice, state } from "./state.js";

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
  notice.unsaved?.settled.then(() => state.notice === notice && dismissNotice());
  const offers = (notice.offers ?? []).map(([label, act], nth) => {
    const take = () => {
      if (state.notice !== notice) return null;
      state.notice = null;
      return act();
    };
    return keyed(label, nth ? "" : "D", () => takeInput(take, "offer"));
  });
  fill(
    card,
    el("p", { class: "problem" }, capitalised(notice.message)),
    el(
      "div",
      { class: "row even" },
      offers,
      button(offers.length ? "Never mind" : "OK", dismissNotice),
    ),
  );
  if (isAboutEntry) entry.after(card);
  else byId("panel").after(card);
  card.scrollIntoView({ block: "nearest" });
  // The card has taken room from the panel.
  if (notice.unsaved) goToField(notice.unsaved.control);
}
