// One line of a list of creatures.

import { capitalised, el } from "../dom.js";
import { acting } from "../forms.js";
import { initials, sideClass } from "../map/tokens.js";
import { toDefine } from "../own/to-define.js";
import { naming } from "./plan.js";
import { editGroup } from "./sheet.js";

/** @import { Child } from "../dom.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Group } from "./types.js" */

/** @param {string} label @param {string} name @param {string | number} key which tells namesakes apart @param {() => unknown} work */
export function rowButton(label, name, key, work) {
  return acting(label, work, { "aria-label": `${label}: ${name}`, "data-key": `${label} ${key}` });
}

/** @param {Plan} plan @param {Group} group @param {Child[]} [more] buttons @param {Child[]} [note] */
export function groupRow(plan, group, more = [], note = []) {
  const { tokens } = plan.view;
  const { name, stats, ids } = group;
  const token = tokens.find(({ id }) => id === ids[0]);
  const { hp, max_hp } = plan.view.party.find(({ id }) => id === group.member) ?? token ?? {};
  const facts = stats && [
    !group.pc && capitalised(stats.size),
    `AC ${stats.ac}`,
    hp === max_hp ? `HP ${hp ?? stats.hp}` : `HP ${hp}/${max_hp}`,
    token?.concealed && "Hidden",
  ];
  const edition = group.edition === plan.view.edition ? "" : ` (${group.edition})`;
  const disc = `disc ${token ? sideClass(tokens, token) : ""}`;
  const remove = acting("\u00d7", () => plan.edit({ type: "remove", ...naming(group) }), {
    "aria-label": `Take out of this fight: ${name}`,
    "data-key": `Take out ${group.group}`,
  });
  return el(
    "li",
    { class: "entry" },
    el("span", { class: disc, "aria-hidden": true }, initials(name)),
    el(
      "div",
      { class: "words" },
      el("b", {}, ids.length > 1 ? `${name} \u00d7${ids.length}` : name),
      stats?.classes && el("small", {}, capitalised(stats.classes) + edition),
      facts && el("small", {}, facts.filter(Boolean).join(" · ")),
      group.problem && el("p", { class: "problem" }, capitalised(group.problem)),
    ),
    el(
      "div",
      { class: "row" },
      more,
      rowButton("Edit", name, group.group, () => editGroup(plan, group)),
      remove,
    ),
    el(
      "div",
      { class: "notes" },
      note,
      group.pc &&
        !!stats?.ignored.length &&
        el("small", {}, `Left to you: ${stats.ignored.join(", ")}`),
      toDefine(stats?.to_define ?? [], () => plan.reload(), group.edition),
    ),
  );
}
