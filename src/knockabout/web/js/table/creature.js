// The selected creature: how it stands, what it can do, and its stat block.

import { button, byId, capitalised, el, fill } from "../dom.js";
import { actionList, deedList, movement } from "./actions.js";
import { folding } from "./folding.js";
import { overrides } from "./overrides.js";
import { sending } from "./requests.js";
import { playersLine } from "./secrets.js";
import { selected, state } from "./state.js";

/** @import { Choices, Creature } from "../types.js" */

let shown = "";

export function renderCreature() {
  const creature = selected();
  const { choices } = state;
  if (!creature || !choices)
    return fill(byId("creature"), "Nobody is here yet. Add creatures from the menu.");
  const { round, current } = state.view;
  if (shown !== `${round} ${current} ${creature.id}`) byId("panel").scrollTo(0, 0);
  shown = `${round} ${current} ${creature.id}`;
  const present = !creature.gone && !creature.down;
  return fill(
    byId("creature"),
    heading(creature, choices),
    playersLine(creature),
    conditions(creature),
    present && [budget(choices), movement(creature, choices), ...actionList(choices)],
    deedList(creature, choices),
    folding("Overrule", overrides(creature, choices)),
    folding("Stat block", statBlock(choices)),
  );
}

/** @param {Creature} creature @param {Choices} choices */
function heading(creature, choices) {
  const figures = Object.entries(choices.figures).map(
    ([name, value]) => `${capitalised(name)}\u00a0${value}`,
  );
  const shape = creature.form && `As ${creature.form}`;
  const ownHp = creature.own_hp !== null && `${creature.own_hp}\u00a0HP of its own`;
  const health = `${creature.hp}/${creature.max_hp}${creature.temp_hp ? ` +${creature.temp_hp}` : ""} HP`;
  return el(
    "div",
    {},
    el(
      "div",
      { class: "headline" },
      el("h2", {}, creature.name),
      el("b", {}, health),
      el("b", {}, `AC ${creature.ac}`),
    ),
    el(
      "small",
      {},
      [creature.fate && capitalised(creature.fate), shape, ownHp, ...figures]
        .filter(Boolean)
        .join(" \u00b7 "),
    ),
  );
}

/** @param {Creature} creature */
function conditions(creature) {
  const rows = creature.conditions.map(({ name, detail, can_end }) =>
    condition(name, detail, can_end && { type: "end-condition", creature: creature.id, name }),
  );
  if (creature.concentrating)
    rows.push(
      condition("concentrating", `on ${creature.concentrating}`, {
        type: "edit",
        creature: creature.id,
        concentrating: "",
      }),
    );
  if (creature.exhaustion)
    rows.push(
      condition("exhaustion", `level ${creature.exhaustion}`, {
        type: "edit",
        creature: creature.id,
        exhaustion: 0,
      }),
    );
  return rows.length > 0 && el("ul", { class: "conditions" }, rows);
}

/** @param {string} name @param {string} detail @param {import("../types.js").Message | false} ending */
function condition(name, detail, ending) {
  return el(
    "li",
    {},
    el("span", {}, el("b", {}, capitalised(name)), " ", el("small", {}, detail)),
    ending && button("\u00d7", sending(ending), { "aria-label": `End ${name}` }),
  );
}

/** @param {Choices} choices */
function budget(choices) {
  const pill = (/** @type {string} */ name, left = true) =>
    el(
      "li",
      { class: left ? "pill" : "pill spent" },
      name,
      !left && el("span", { class: "unseen" }, " (spent)"),
    );
  return el(
    "ul",
    { class: "row" },
    pill(
      choices.has_attack ? "Another attack" : "Action",
      choices.has_action || choices.has_attack,
    ),
    choices.actions_left > (choices.has_attack ? 0 : 1) && pill("Another action"),
    pill("Bonus", choices.has_bonus_action),
    pill("Reaction", choices.has_reaction),
    state.view.map && pill(`${choices.movement_ft} ft`, choices.movement_ft > 0),
    choices.pools.map(({ name, left, most }) =>
      pill(`${capitalised(name)} ${left}/${most}`, left > 0),
    ),
  );
}

/** @param {Choices} choices */
function statBlock(choices) {
  const saves = Object.entries(choices.saves).map(
    ([name, bonus]) => `${capitalised(name)} ${bonus < 0 ? "" : "+"}${bonus}`,
  );
  const printed = [
    ...choices.abilities,
    ...choices.actions.filter(({ text }) => text).map((action) => ({ ...action, runs: true })),
  ];
  return [
    el("p", {}, `${choices.kind}. Saves: ${saves.join(", ")}.`),
    ...choices.defences.map((line) => el("p", {}, `${line}.`)),
    ...printed.map(({ name, text, runs }) =>
      el(
        "p",
        {},
        el("b", {}, `${capitalised(name)}. `),
        !runs && el("span", { class: "pill" }, "Yours to run"),
        " ",
        text,
      ),
    ),
  ];
}
