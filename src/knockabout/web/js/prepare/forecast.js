// The danger forecast: a row for each attacker, and a column for each target.

import { byId, capitalised, el, field, fill, percent, select } from "../dom.js";
import { get } from "../transport.js";

/** @import { Panel, Plan } from "./plan.js" */
/** @import { Danger, Fighter, Forecast, PlanView } from "./types.js" */

const EDGES_FT = [0, 5, 10, 15, 20, 30];
/** @type {["floored" | "thrown" | "over" | "teeters", string, string][]} */
const MEASURES = [
  ["floored", "Floored", "It ends prone, or at 0 HP, on open and level ground."],
  ["thrown", "Thrown", "It is moved 5 ft or more."],
  ["teeters", "Teeters", "With the edge behind it, it ends prone on the brink."],
  ["over", "Over", "With the edge behind it, it ends dangling, or falls."],
];

/** @param {Danger} danger @param {boolean} anyTeeter */
function cell(danger, anyTeeter) {
  const shown = MEASURES.filter(([key]) => key !== "teeters" || anyTeeter);
  const lines = shown.map(([key, label]) => {
    const chance = danger[key];
    const line = el(
      "li",
      { class: chance ? `measure ${key}` : "measure nil" },
      el("span", {}, label),
      " ",
      el("b", {}, `${danger.exact ? "" : "\u2248"}${percent(chance)}`),
    );
    line.style.setProperty("--chance", `${chance * 100}%`);
    return line;
  });
  return el("td", {}, el("ul", {}, lines));
}

/** @param {Plan} plan @returns {Panel} */
export function forecastPanel(plan) {
  const striking = select({}, [
    ["others", "Monsters hit the party"],
    ["party", "The party hits monsters"],
  ]);
  const edge = select(
    {},
    EDGES_FT.map((feet) => [
      `${feet}`,
      feet ? `${feet} ft behind the target` : "Right behind the target",
    ]),
  );
  /** @type {Map<string, string>} by the attacker's id */
  const chosenAttacks = new Map();
  let drawn = "";

  /** @param {Fighter} attacker @param {number} columns */
  function row(attacker, columns) {
    const { id, name, attacks } = attacker;
    const title = el("b", {}, name);
    const say = (/** @type {string} */ words) =>
      el("td", { colspan: columns, class: "faint" }, words);
    if (!attacks.length)
      return el("tr", {}, el("th", { scope: "row" }, title), say("It has no attack."));
    const attack = select(
      { "aria-label": `Attack: ${name}` },
      attacks.map((one) => [one, capitalised(one)]),
      chosenAttacks.get(id),
    );
    const summary = el("small");
    const heading = el("th", { scope: "row" }, title, attack, summary);
    const line = el("tr", {}, heading, say("Working it out…"));
    const load = async () => {
      const asked = attack.value;
      const query = { attacker: id, attack: asked, edge_ft: edge.value };
      const cells = await get(`${plan.path}/forecast`, query).then(
        (/** @type {Forecast} */ { targets, given, run_up_ft, summary: words }) => {
          const charge = run_up_ft ? ` after a ${run_up_ft} ft charge` : "";
          if (asked === attack.value) summary.textContent = `${words}. Per ${given}${charge}.`;
          const anyTeeter = targets.some(({ teeters }) => teeters);
          return targets.map((danger) => cell(danger, anyTeeter));
        },
        (error) => {
          drawn = "";
          return [say(error.message)];
        },
      );
      if (asked !== attack.value) return;
      for (const old of line.querySelectorAll("td")) old.remove();
      line.append(...cells);
    };
    attack.addEventListener("change", () => {
      chosenAttacks.set(id, attack.value);
      load();
    });
    load();
    return line;
  }

  /** @param {PlanView} view */
  function show(view) {
    const { party, others } = view.line_up;
    // Drawing it again would close an attack's list under the finger.
    const wanted = JSON.stringify([view, striking.value, edge.value]);
    if (drawn === wanted) return;
    drawn = wanted;
    const [attackers, targets] = striking.value === "party" ? [party, others] : [others, party];
    if (!party.length || !others.length)
      return fill(
        byId("forecast"),
        el("p", { class: "empty" }, "The forecast needs a PC and a monster."),
      );
    const names = targets.map(({ name }) => el("th", { scope: "col" }, name));
    fill(
      byId("forecast"),
      el(
        "table",
        {},
        el("caption", { class: "unseen" }, "The chance, per hit, of each outcome"),
        el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "One hit from"), names)),
        el(
          "tbody",
          {},
          attackers.map((attacker) => row(attacker, targets.length)),
        ),
      ),
    );
  }

  for (const control of [striking, edge]) control.addEventListener("change", () => show(plan.view));
  const assumed =
    "Each figure is for one hit that is not critical, or one failed save, under this encounter's " +
    "rules. The target is at full HP and next to its attacker, with no wall behind it and no " +
    "friend to catch it. It picks its better save and uses no reaction. Your map plays no part.";
  const element = el(
    "div",
    { class: "stack" },
    field("Who is hit", striking),
    field("The edge is", edge),
    el("p", { class: "faint" }, assumed),
    el(
      "dl",
      { class: "key" },
      MEASURES.flatMap(([key, label, meaning]) => [
        el("dt", { class: key }, label),
        el("dd", {}, meaning),
      ]),
    ),
  );
  return { element, show };
}
