// The forms for a creature. They send what was typed: preparation/sheets.py reads it.

import { capitalised, el } from "../dom.js";
import { Refusal } from "../forms.js";
import { CharacterSheet } from "./character.js";
import { Fields, openForm } from "./fields.js";
import { naming } from "./plan.js";

/** @import { Plan } from "./plan.js" */
/** @import { Group } from "./types.js" */

/** @param {Plan} plan @param {boolean} pc */
export async function addCreature(plan, pc) {
  const fields = new Fields({ free_hand: "on" });
  const sheet = await CharacterSheet.open(plan, fields, plan.view.edition);
  const content = [...sheet.content, ...(pc ? [] : inThisFight(fields, null))];
  const dialog = openForm(pc ? "New PC" : "New creature", content, "Add", async () =>
    plan.edit({ type: "creature", pc, form: await sheet.values() }),
  );
  sheet.follow(dialog);
}

/** @param {Plan} plan @param {Group} group */
export async function editGroup(plan, group) {
  const fields = new Fields(group.form);
  const sheet = group.monster ? null : await CharacterSheet.open(plan, fields, group.edition);
  const { stats } = group;
  const figures = Object.entries(stats?.figures ?? {}).map((one) => capitalised(one.join(" ")));
  const changes = el(
    "div",
    { class: "fields" },
    fields.text("Name", "name", { maxlength: 190 }),
    fields.number("AC", "ac", stats?.ac),
    fields.number("HP", "hp", stats?.hp),
  );
  const content = [
    sheet?.content ?? changes,
    el("h3", {}, "In this fight"),
    inThisFight(fields, group),
    el(
      "ul",
      { class: "faint" },
      el("li", {}, figures.join(" · ")),
      stats?.attacks.map((attack) => el("li", {}, capitalised(attack))),
      !!stats?.ignored.length && el("li", {}, `Left to you: ${stats.ignored.join(", ")}`),
    ),
  ];
  const dialog = openForm(group.name, content, "Save", async (form) =>
    describe(plan, group, sheet ? await sheet.values() : form, group.form),
  );
  sheet?.follow(dialog);
}

/**
 * Saves a group's form. Another tab may have moved the group up the list, or renamed it.
 * @param {Plan} plan @param {Group} group @param {Record<string, string>} form @param {Record<string, string>} shown
 * @returns {Promise<void>}
 */
function describe(plan, group, form, shown) {
  return plan.merge({ type: "describe", ...naming(group), form }, shown).catch((error) => {
    const { groups } = plan.view;
    const alike = groups.filter(({ label }) => label === group.label);
    if (alike.some((one) => one.group === group.group)) throw error;
    if (alike.length === 1) return describe(plan, alike[0], form, shown);
    const inItsPlace = groups[group.group];
    throw new Refusal(`“${group.name}” has been renamed or removed, perhaps in another tab.`, {
      offers: inItsPlace
        ? [[`Change “${inItsPlace.name}”`, () => describe(plan, inItsPlace, form, shown)]]
        : [],
    });
  });
}

/** @param {Fields} fields @param {Group | null} group */
function inThisFight(fields, group) {
  const alone = Boolean(group?.member);
  return [
    el(
      "div",
      { class: "fields" },
      !alone && fields.number("How many", "count", 1),
      fields.text("Side", "side", { placeholder: group?.pc ? "party" : "foes" }),
      !alone && fields.number("Starting HP", "current_hp", "full"),
      fields.number("Altitude, ft", "altitude_ft", 0),
    ),
    fields.tick("Hidden from the players at the start", "hidden"),
  ];
}
