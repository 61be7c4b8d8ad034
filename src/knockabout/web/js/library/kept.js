// Monsters that the campaign's prepared encounters use, and that the library lacks.

import { byId, el, field, fill } from "../dom.js";
import { acting, openDialog, Refusal } from "../forms.js";
import { get, post } from "../transport.js";
import { counted, tellAdded } from "./news.js";
import { refresh, show } from "./state.js";

/** @import { Kept } from "./types.js" */

export async function drawKept() {
  /** @type {Kept[]} */
  const kept = await get("/campaign-monsters");
  const label = `${counted(kept.length, "monster")} only in this campaign`;
  fill(byId("kept"), kept.length > 0 && acting(label, () => offer(kept)));
}

/** @param {Kept[]} kept */
function offer(kept) {
  const why =
    "Prepared encounters use these, and keep their own copies. Add one to edit it, or to use it in others.";
  const ticks = kept.map(({ key, name, about }) =>
    field(
      `${name} (${about})`,
      el("input", { type: "checkbox", name: "key", value: key, checked: true }),
    ),
  );
  openDialog("Only in this campaign", [el("p", {}, why), ticks], {
    label: "Add to library",
    async submit(entries) {
      const keys = entries.getAll("key");
      if (!keys.length) throw new Refusal("Tick at least one.");
      const { saved } = await post("/campaign-monsters/acceptances", { keys });
      tellAdded(saved);
      await Promise.all([refresh(), drawKept()]);
      await show("library", saved[0]);
    },
  });
}
