// A creature's attacks: what the engine will do with each, and the fields that correct it.

import { capitalised, el, fill } from "../dom.js";
import { acting } from "../forms.js";

/** @import { Path, SpecFields } from "./fields.js" */
/** @import { CreatureItem } from "./types.js" */

/** @param {Record<string, number>} figures */
export function pills(figures) {
  return Object.entries(figures).map(([name, value]) =>
    el("span", { class: "pill" }, `${name} `, el("b", {}, name.endsWith("die") && "d", value)),
  );
}

/**
 * `update` redraws what the server works out, and leaves the fields alone.
 * @param {SpecFields} fields
 * @param {(name: string) => unknown} remove
 * @param {(name: string) => boolean} isUnfolded
 */
export function attackList(fields, remove, isUnfolded) {
  const { spec, usual } = fields.draft.item;
  /** @type {string[]} */
  const names = usual.attack.map((/** @type {any} */ { name }) => name);
  const summaries = names.map(() => el("summary"));
  const others = el("div", { class: "stack" });
  const editors = names.map((name, index) =>
    el(
      "details",
      { class: "attack", open: isUnfolded(name), "data-attack": name },
      summaries[index],
      el("div", { class: "fields" }, attackFields(fields, spec.attack[index], usual.attack[index])),
      el(
        "div",
        { class: "row end" },
        acting("Remove it", () => remove(name), { "data-key": `remove ${name}` }),
      ),
    ),
  );

  /** @param {CreatureItem} item */
  function update({ actions }) {
    for (const action of actions) {
      const summary = summaries[names.indexOf(action.name)];
      if (summary) fill(summary, described(action));
    }
    const derived = actions.filter(({ name }) => !names.includes(name));
    fill(
      others,
      derived.map((action) => el("p", { class: "attack" }, described(action))),
    );
  }
  return { element: el("div", { class: "stack" }, editors, others), update };
}

/** @param {CreatureItem["actions"][number]} action */
function described({ name, limits, summary, figures }) {
  return [
    el("b", {}, name),
    limits && ` (${limits})`,
    ` ${summary} `,
    el("span", { class: "row" }, pills(figures)),
  ];
}

/**
 * Each number is edited where the attack holds it, which for a printed push is in a rider.
 * @param {SpecFields} fields
 * @param {Record<string, any>} attack as it was given
 * @param {Record<string, any>} usual with all that its weapon adds
 */
function attackFields(fields, attack, usual) {
  const at = (/** @type {Path} */ ...keys) => ["attack", usual.name, ...keys];
  /** @type {Record<string, any>[]} */
  const riders = attack.effect ?? [];
  const pushes = (/** @type {object} */ holder) => "push_ft" in holder;
  const otherPushes = usual.effect.filter(pushes).length - Number(Boolean(attack.push_ft));
  return [
    fields.text("Damage", at("damage"), { wide: true }),
    attack.bloodied_damage && fields.text("At half HP", at("bloodied_damage"), { wide: true }),
    ...(attack.save
      ? [
          fields.text("Save", at("save", "ability"), { list: true }),
          fields.text("DC", at("save", "dc")),
        ]
      : [fields.text("To hit", at("to_hit"))]),
    attack.area
      ? fields.text("Area, ft", at("area", "size_ft"))
      : fields.text("Reach, ft", at("reach_ft")),
    fields.text("Range, ft", at("range_ft"), { joiner: "/" }),
    (attack.push_ft || !riders.some(pushes)) &&
      fields.text(otherPushes ? "Further push, ft" : "Push, ft", at("push_ft")),
    ...riders.flatMap((rider, index) => riderFields(fields, rider, at("effect", index))),
    ...fields.ofRules("attack", at()),
  ];
}

/** @param {SpecFields} fields @param {Record<string, any>} rider @param {Path} path */
function riderFields(fields, rider, path) {
  /** @param {string} words @param {Path} keys @param {Parameters<SpecFields["text"]>[2]} [how] */
  const text = (words, keys, how) =>
    keys[0] in rider &&
    fields.text(
      rider.name ? `${rider.name}: ${words}` : capitalised(words),
      [...path, ...keys],
      how,
    );
  return [
    text("push, ft", ["push_ft"], { ifBlank: 0 }),
    text("pull, ft", ["pull_ft"], { ifBlank: 0 }),
    text("extra damage", ["damage"], { wide: true }),
    text("save DC", ["save", "dc"]),
    text("escape DC", ["escape_dc"], { required: true }),
  ];
}
