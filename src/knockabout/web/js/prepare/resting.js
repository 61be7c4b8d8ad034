// Between fights: rests, and wounds set by hand.

import { button, capitalised, el } from "../dom.js";
import { openDialog } from "../forms.js";
import { get } from "../transport.js";
import { Fields, openForm } from "./fields.js";

/** @import { Plan } from "./plan.js" */
/** @import { Member } from "../campaign/types.js" */
/** @import { Resting, ShortRest } from "./types.js" */

/** @param {Plan} plan */
export function longRest(plan) {
  const words =
    "Everyone living gets back all HP, slots and uses, and loses a level of exhaustion." +
    (plan.view.edition === 2014 ? " Up to half of their Hit Dice come back." : "");
  let seen = plan.view.party_revision;
  const submit = () =>
    plan
      .edit({ type: "long rest", party_revision: seen })
      .finally(() => (seen = plan.view.party_revision));
  openDialog("Take a long rest?", [el("p", {}, words)], { label: "Rest", submit });
}

/** @param {Plan} plan */
export async function shortRest(plan) {
  await plan.saved();
  /** @type {ShortRest} */
  const { pcs, party_revision } = await get(`${plan.path}/short-rest`);
  let seen = party_revision;
  const words = "Type what the dice show, or leave that for the average. Constitution is added.";
  const content = [el("small", {}, words), pcs.map(restOf)];
  openForm("Take a short rest?", content, "Rest", (form) => {
    const members = pcs.map(({ id, fields }) => [
      id,
      Object.fromEntries(fields.map(({ name }) => [name, form[`${id}.${name}`]])),
    ]);
    return plan
      .edit({ type: "short rest", party_revision: seen, members: Object.fromEntries(members) })
      .finally(() => (seen = plan.view.party_revision));
  });
}

/** @param {Resting} pc */
function restOf({ id, name, state, regains, fields }) {
  const made = new Fields({});
  const controls = fields.map(({ name: key, label, hint, tick }) => {
    const words = /^d\d/.test(label) ? label : capitalised(label);
    return tick
      ? made.tick(words, `${id}.${key}`)
      : made.text(words, `${id}.${key}`, { placeholder: hint });
  });
  return el(
    "section",
    { class: "stack", "aria-label": name },
    el("p", {}, el("b", {}, name), " ", el("small", {}, [state, ...regains].join(" · "))),
    controls.length > 0 && el("div", { class: "fields wide" }, controls),
  );
}

/** @param {Plan} plan @param {Member} member */
export function editWounds(plan, member) {
  const fields = new Fields(member.form);
  /** @param {string} label @param {string} name */
  const amount = (label, name) => fields.number(label, name, "", { required: true });
  const dismiss = () => {
    dialog.close();
    const words = "Their sheet is deleted, and they leave every prepared encounter.";
    openDialog(`Remove ${member.name} from the party?`, [el("p", {}, words)], {
      label: "Remove",
      submit: () => plan.edit({ type: "dismiss", member: member.id }),
    });
  };
  const content = [
    el("p", {}, "As their last fight left them. After any other healing, set it here."),
    member.dead && el("p", { class: "problem" }, "Dead. Any HP above 0 brings them back."),
    el(
      "div",
      { class: "fields wide" },
      amount(`HP, of ${member.max_hp}`, "hp"),
      amount("Temporary HP", "temp_hp"),
      amount("Exhaustion", "exhaustion"),
      member.pools.map(({ name, most }) =>
        amount(`${capitalised(name)}, of ${most}`, `left.${name}`),
      ),
    ),
    el("div", {}, button("Remove from the party…", dismiss)),
  ];
  const dialog = openForm(`${member.name}: wounds`, content, "Save", (form) => {
    const { hp, temp_hp, exhaustion } = form;
    const left = Object.fromEntries(member.pools.map(({ name }) => [name, form[`left.${name}`]]));
    return plan.merge(
      { type: "wounds", member: member.id, hp, temp_hp, exhaustion, left },
      member.form,
    );
  });
}
