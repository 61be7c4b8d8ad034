// A damaged library or inbox, and the way to go on.

import { byId, el, fill } from "../dom.js";
import { acting } from "../forms.js";
import { get, post } from "../transport.js";
import { drawKept } from "./kept.js";
import { tell } from "./news.js";
import { refresh } from "./state.js";

const WHAT_IT_DOES = "A repair keeps all that can be read, and sets the damaged file aside.";

export async function drawDamage() {
  /** @type {string[]} */
  const damage = await get("/library/damage");
  byId("damage").hidden = !damage.length;
  fill(
    byId("damage"),
    damage.map((words) => el("p", { class: "problem" }, words)),
    el("p", {}, WHAT_IT_DOES),
    el("div", { class: "row" }, acting("Repair", repair, { class: "primary" })),
  );
}

async function repair() {
  /** @type {string[]} */
  const kept = await post("/library/repairs");
  await Promise.all([drawDamage(), refresh(), drawKept()]);
  tell(
    "Repaired. Monsters that your prepared encounters use can be added back from the campaign.",
    kept.map((path) => `The damaged file is kept as ${path}`),
  );
}
