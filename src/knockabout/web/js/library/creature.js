// A creature: the text that it came from, beside what was understood, which the GM can correct.

import { capitalised, el, field, fill } from "../dom.js";
import { acting, openDialog } from "../forms.js";
import { attackList, pills } from "./attacks.js";
import { refuseBesideField, SpecFields } from "./fields.js";

/** @import { CreatureItem } from "./types.js" */
/** @typedef {import("./draft.js").Draft<CreatureItem>} Draft */
/** @typedef {(change: (item: CreatureItem) => Record<string, unknown>, how?: {added?: string, whole?: boolean}) => Promise<void>} Rewrite */

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** @param {Draft} draft */
export function creatureBody(draft) {
  const original = el("section", { class: "card stack original" });
  const understood = el("section", { class: "card stack" });
  /** Redraws what the server works out. The fields are left alone, since the GM may be typing. */
  let update = () => {};
  draft.addEventListener("saved", () => update());

  /** A change that alters which fields there are. @type {Rewrite} */
  async function rewrite(change, { added, whole = false } = {}) {
    await draft
      .save(change, ({ spec }) => whole && spec)
      .catch((error) => {
        // Taking an offer must redraw the fields as well.
        if (error.offers) error.offers = [["Use mine", () => rewrite(change, { added, whole })]];
        throw error;
      });
    const unfolded = [...understood.querySelectorAll("details[open]")];
    draw([added, ...unfolded.map((fold) => fold.getAttribute("data-attack"))]);
  }

  /** @param {string} name */
  const removeAttack = (name) =>
    rewrite(({ spec, usual }) => {
      const others = spec.attack.filter(
        (/** @type {unknown} */ _, /** @type {number} */ nth) => usual.attack[nth].name !== name,
      );
      return { spec: { ...spec, attack: others } };
    });

  function undoChanges() {
    const { spec, warnings } = draft.asOpened;
    return rewrite(() => ({ back_to: { spec, original: textOf(draft.asOpened), warnings } }), {
      whole: true,
    });
  }

  /** @param {unknown[]} unfolded the names of attacks, and null for the other numbers */
  function draw(unfolded) {
    const fields = new SpecFields(draft);
    const attacks = attackList(fields, removeAttack, (name) => unfolded.includes(name));
    const [figures, routine, asText] = ["row", "stack", "stack"].map((name) =>
      el("div", { class: name }),
    );
    const undo = acting("Undo my changes", undoChanges);
    update = () => {
      const { item, asOpened } = draft;
      fields.update(understood);
      attacks.update(item);
      undo.disabled = item.toml === asOpened.toml && textOf(item) === textOf(asOpened);
      fill(figures, pills(item.figures));
      fill(
        routine,
        item.broken.map((words) => el("p", { class: "notice warnings", role: "alert" }, words)),
        facts("Multiattack", item.multiattack),
        facts("Also runs", item.runs.join(", ")),
      );
      fill(asText, stayedAsText(item.as_text));
      fill(original, originalText(draft, rewrite));
    };
    fill(
      understood,
      el("h3", {}, "What was understood"),
      figures,
      numbers(fields, unfolded.includes(null)),
      el("h3", {}, "Attacks"),
      attacks.element,
      routine,
      asText,
      el(
        "div",
        { class: "row" },
        acting("Add an attack", () => askForAttack(rewrite)),
        acting("Edit as TOML", () => editAsToml(draft, rewrite)),
        undo,
      ),
      el("small", {}, "Each correction is saved as you leave its field."),
    );
    update();
  }

  draw([]);
  return el("div", { class: "beside" }, original, understood);
}

/** The text that it was read from. @param {CreatureItem} item */
function textOf({ original }) {
  return original.map(([piece]) => piece).join("");
}

/** @param {string} title @param {string} words */
function facts(title, words) {
  return words && el("p", {}, el("b", {}, `${title} `), words);
}

/** @param {SpecFields} fields @param {boolean} open whether the rarer ones start unfolded */
function numbers(fields, open) {
  const { sizes, spec } = fields.draft.item;
  /** @param {import("../dom.js").Child[]} controls */
  const group = (...controls) => el("div", { class: "fields" }, controls);
  /** @param {string} suffix @param {string[]} path */
  const six = (suffix, ...path) =>
    el(
      "div",
      { class: "fields six" },
      ABILITIES.map((key) => fields.text(capitalised(key) + suffix, [...path, key])),
    );
  const more = [
    six(" save", "saves"),
    group(
      fields.text("Athletics", ["skills", "athletics"]),
      fields.text("Acrobatics", ["skills", "acrobatics"]),
      fields.text("Proficiency", ["proficiency"]),
      fields.text("Initiative", ["initiative"]),
      fields.text("Fly, ft", ["fly_ft"]),
      fields.text("Climb, ft", ["climb_ft"]),
      fields.text("Swim, ft", ["swim_ft"]),
      fields.text("Type", ["type"]),
      ...fields.ofRules("creature", []),
    ),
    group(
      fields.text("Resists", ["resist"], { list: true }),
      spec.warded && fields.text("Resists, by a ward", ["warded"], { list: true }),
      fields.text("Immune to damage", ["immune"], { list: true }),
      fields.text("Vulnerable to", ["vulnerable"], { list: true }),
      fields.text("Immune to conditions", ["condition_immune"], { list: true }),
    ),
    el(
      "div",
      { class: "row ticks" },
      fields.tick("Hovers", "hover"),
      fields.tick("Has a free hand", "free_hand"),
      fields.tick("Carries a shield", "shield"),
      fields.tick("Invisible", "invisible"),
      ["swarm", "fluid", "incorporeal"].map((tag) => fields.member(capitalised(tag), "tags", tag)),
    ),
  ];
  return [
    group(
      fields.text("Name", ["name"], { wide: true, required: true }),
      fields.choice("Size", "size", sizes),
    ),
    group(
      fields.text("AC", ["ac"], { required: true }),
      fields.text("HP", ["hp"], { required: true }),
      fields.text("Speed, ft", ["speed_ft"]),
      fields.text("Legs", ["legs"]),
    ),
    six(""),
    el(
      "details",
      { open },
      el("summary", {}, "Saves, skills, other speeds and defences"),
      el("div", { class: "stack" }, more),
    ),
  ];
}

/** @param {[string, string][]} passages */
function stayedAsText(passages) {
  if (!passages.length) return [];
  return [
    el("h3", {}, "Stayed as text"),
    el("small", {}, "The table shows these for you to run. The odds and the lab leave them out."),
    ...passages.map(([name, text]) => el("p", {}, el("mark", {}, name), ` ${text}`)),
  ];
}

/** @param {Draft} draft @param {Rewrite} rewrite */
function originalText(draft, rewrite) {
  const pieces = draft.item.original;
  const heading = el("h3", {}, "The original");
  if (!pieces.length) return [heading, el("small", {}, "It came from a Knockabout export.")];
  const reread = () => {
    const text = el("textarea", { rows: 18 }, textOf(draft.item));
    const label = "Reading it again replaces the corrections made in the fields";
    openDialog("Correct the text", [field(label, text)], {
      label: "Read it again",
      submit: () => rewrite(() => ({ original: text.value }), { whole: true }),
    }).classList.add("roomy");
  };
  return [
    heading,
    pieces.some(([, marked]) => marked) && el("small", {}, "What is marked stayed as text."),
    el(
      "pre",
      {},
      pieces.map(([text, marked]) => (marked ? el("mark", {}, text) : text)),
    ),
    el("div", { class: "row" }, acting("Correct the text", reread)),
  ];
}

/** @param {Draft} draft @param {Rewrite} rewrite */
function editAsToml(draft, rewrite) {
  const text = el("textarea", { rows: 18, spellcheck: "false" }, draft.item.toml);
  const label = "Every key of an encounter's creature works here, riders and Multiattack included";
  openDialog("Edit as TOML", [field(label, text)], {
    label: "Save",
    submit: () => rewrite(() => ({ toml: text.value }), { whole: true }),
  }).classList.add("roomy");
}

/** @param {Rewrite} rewrite */
function askForAttack(rewrite) {
  const controls = [
    field("Name", el("input", { name: "name", required: true })),
    field("To hit", el("input", { name: "to_hit", required: true, placeholder: "+5" })),
    field("Damage", el("input", { name: "damage", required: true, placeholder: "2d6+3 slashing" })),
  ];
  openDialog("Add an attack", controls, {
    label: "Add",
    submit: (form) => {
      const attack = Object.fromEntries(form);
      /** @param {CreatureItem} item */
      const change = ({ spec }) => ({
        spec: { ...spec, attack: [...(spec.attack ?? []), attack] },
      });
      return rewrite(change, { added: `${attack.name}`.trim() }).catch(refuseBesideField);
    },
  });
}
