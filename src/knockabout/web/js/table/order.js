// The initiative order and, when there is no map, the creatures that stand in for its tokens.

import { chipClass, chipContent } from "../chip.js";
import { button, byId, el, fill } from "../dom.js";
import { inTurn, tapInTurn } from "./inputs.js";
import { tapCreature, targetCounts } from "./intent.js";
import { select, state } from "./state.js";

/** @import { Creature } from "../types.js" */

let centred = "";

export function renderOrder() {
  const { creatures, map } = state.view;
  const inOrder = creatures.map((creature) => {
    const tap = () =>
      state.tool?.onCreature ? aimAt(creature) : inTurn(() => select(creature.id));
    const initiative =
      creature.initiative !== null && el("span", { class: "initiative" }, creature.initiative);
    return el("li", {}, chip(creature, tap, initiative));
  });
  fill(byId("order"), el("ol", {}, inOrder));
  if (centred !== state.selectedId)
    byId("order")
      .querySelector('[aria-pressed="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  centred = state.selectedId;

  byId("roster").hidden = Boolean(map);
  const sides = map ? [] : [...new Set(creatures.map(({ side }) => side))].sort().reverse();
  const groups = sides.map((side) => {
    const members = creatures
      .filter((creature) => creature.side === side)
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    return el(
      "section",
      { class: "stack" },
      el("h2", {}, side),
      members.map((creature) => chip(creature, () => aimAt(creature))),
    );
  });
  fill(byId("roster"), groups);
}

/** @param {Creature} creature */
function aimAt(creature) {
  tapInTurn(creature.id, () => tapCreature(creature));
}

/** @param {Creature} creature @param {() => unknown} tap @param {Node | false} [extra] */
function chip(creature, tap, extra) {
  const { creatures, current } = state.view;
  const count = targetCounts().get(creature.id) ?? 0;
  return button(
    [
      ...chipContent(creature, creature.pc ? creature.fate : "down"),
      count > 0 && el("span", { class: "pill" }, "Target", count > 1 && ` \u00d7${count}`),
      extra,
    ],
    tap,
    {
      class: chipClass(creatures, creature, current),
      "aria-current": creature.id === current,
      "aria-pressed": creature.id === state.selectedId,
      "data-key": creature.id,
    },
  );
}
