// The party: who is in this fight, and in what state.

import { unsavedNotes, wear } from "../campaign/wounds.js";
import { el, fill } from "../dom.js";
import { acting } from "../forms.js";
import { initials } from "../map/tokens.js";
import { importButton } from "./importing.js";
import { naming } from "./plan.js";
import { editWounds, longRest, shortRest } from "./resting.js";
import { groupRow, rowButton } from "./roster.js";
import { addCreature } from "./sheet.js";

/** @import { Panel, Plan } from "./plan.js" */
/** @import { Member } from "../campaign/types.js" */
/** @import { PlanView } from "./types.js" */

/** @param {PlanView} view @param {Member} member */
function state({ unfinished }, member) {
  const worn = member.dead
    ? el("p", { class: "problem" }, "Dead, and so left out of fights")
    : el("small", { class: "worn" }, wear(member));
  return [worn, ...unsavedNotes(member, unfinished)];
}

/** @param {Plan} plan @param {Member} member */
function memberRow(plan, member) {
  const { id, name } = member;
  const { view } = plan;
  const wounds = rowButton("Wounds", name, id, () => editWounds(plan, member));
  const group = view.groups.find((one) => one.member === id);
  if (group) return groupRow(plan, group, [wounds], state(view, member));
  const join = () => plan.edit({ type: "join", member: id });
  const copy = view.groups.find((one) => one.pc && one.label === id);
  if (copy) {
    const words = "This encounter's own copy, whose wounds do not reach the party.";
    const note = [el("small", {}, words), rowButton("Use the party's", name, id, join)];
    return groupRow(plan, copy, [], note);
  }
  const absence = el("small", {}, `Not in this fight · HP ${member.hp}/${member.max_hp}`);
  return el(
    "li",
    { class: "entry" },
    el("span", { class: "disc", "aria-hidden": true }, initials(name)),
    el("div", { class: "words" }, el("b", {}, name), absence),
    el("div", { class: "row" }, wounds, rowButton("Join", name, id, join)),
    el("div", { class: "notes" }, state(view, member)),
  );
}

/** PCs who came with a file or an example. @param {Plan} plan @param {PlanView} view */
function guests(plan, { groups, party }) {
  const rows = groups
    .filter(({ pc, label }) => pc && !party.some(({ id }) => id === label))
    .map((group) => {
      const keep = () => plan.edit({ type: "adopt", ...naming(group) });
      return groupRow(plan, group, [
        group.ids.length === 1 && rowButton("Keep", group.name, group.group, keep),
      ]);
    });
  if (!rows.length) return [];
  return [
    el("h2", {}, "This encounter's own PCs"),
    el("small", {}, "Keep takes one into your party."),
    el("ul", { class: "roster" }, rows),
    party.length > 0 &&
      acting("Put my party in their place", () => plan.edit({ type: "swap party" })),
  ];
}

/** @param {Plan} plan @param {PlanView} view */
function damaged(plan, { damaged_pcs }) {
  const advice = "Restore a backup, or Keep this PC from an encounter that has them.";
  return damaged_pcs.flatMap((id) => [
    el("p", { class: "problem" }, `The record of “${id}” is damaged. ${advice}`),
    rowButton("Delete the record", id, id, () => plan.edit({ type: "dismiss", member: id })),
  ]);
}

/** @param {Plan} plan @returns {Panel} */
export function partyPanel(plan) {
  const rests = [
    acting("Short rest", () => shortRest(plan)),
    acting("Long rest", () => longRest(plan)),
  ];
  const lists = el("div", { class: "stack" });
  const element = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "row even" },
      acting("Add a PC", () => addCreature(plan, true)),
      importButton(plan),
    ),
    el("div", { class: "row even" }, rests),
    el("small", {}, "Enter each PC once. They join every new encounter, with their wounds."),
    lists,
  );
  return {
    element,
    show(view) {
      for (const rest of rests) rest.disabled = !view.party.length;
      const rows = view.party.map((member) => memberRow(plan, member));
      fill(lists, el("ul", { class: "roster" }, rows), damaged(plan, view), guests(plan, view));
    },
  };
}
