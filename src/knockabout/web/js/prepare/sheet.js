// The forms for a creature. They send what was typed: preparation/sheets.py reads it.

import { button, capitalised, el, field, select } from "../dom.js";
import { openDialog, Refusal } from "../forms.js";
import { naming } from "./plan.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Member } from "../campaign/types.js" */
/** @import { Group, Vocabulary } from "./types.js" */

class Fields {
  /** @param {Record<string, string>} values @param {Vocabulary} words */
  constructor(values, words) {
    this.values = values;
    this.words = words;
  }

  /** @param {string} name @param {Attributes} attributes */
  input(name, attributes) {
    return el("input", { name, value: this.values[name], autocomplete: "off", ...attributes });
  }

  /** @param {string} label @param {string} name @param {Attributes} [attributes] */
  text(label, name, attributes = {}) {
    return field(label, this.input(name, attributes));
  }

  /** @param {string} label @param {string} name @param {string | number} [placeholder] @param {Attributes} [attributes] */
  number(label, name, placeholder = "", attributes = {}) {
    return this.text(label, name, { inputmode: "numeric", placeholder, ...attributes });
  }

  /** @param {string} label @param {string} name */
  tick(label, name) {
    return field(label, el("input", { name, type: "checkbox", checked: !!this.values[name] }));
  }

  /** Names with commas between, typed or picked. @param {string} label @param {string} name @param {string[]} offered @param {string} placeholder */
  list(label, name, offered, placeholder) {
    const input = this.input(name, { placeholder, autocapitalize: "none" });
    const picker = select({ "aria-label": `Add to ${label}` }, [["", "Add…"], ...offered]);
    picker.addEventListener("change", () => {
      if (picker.value)
        input.value = [input.value.replace(/[,\s]+$/, ""), picker.value].filter(Boolean).join(", ");
      picker.value = "";
    });
    // The keyboard types into the field itself: on a closed list, each arrow key would add a name.
    picker.tabIndex = -1;
    return el("div", { class: "list-field" }, field(label, input), picker);
  }

  statBlock() {
    const { sizes, abilities, weapons } = this.words;
    const sizeOptions = sizes.map((size) => pair(size, capitalised(size)));
    const size = this.values.size || "medium";
    if (!sizes.includes(size)) sizeOptions.push(pair(size, capitalised(size)));
    return [
      el(
        "div",
        { class: "identity" },
        this.text("Name", "name", { required: true, maxlength: 190 }),
        field("Size", select({ name: "size" }, sizeOptions, size)),
        this.number("AC", "ac", "", { required: true }),
        this.number("HP", "hp", "", { required: true }),
        this.number("Level", "level", 1),
      ),
      row(abilities.map((key) => this.number(capitalised(key), key, 10))),
      row(abilities.map((key) => this.text(`${capitalised(key)} save`, `saves.${key}`))),
      el(
        "div",
        { class: "fields" },
        this.text("Athletics", "skills.athletics"),
        this.text("Acrobatics", "skills.acrobatics"),
        this.number("Attacks", "attacks_per_action", 1),
        this.number("Speed, ft", "speed_ft", 30),
      ),
      el(
        "small",
        {},
        "Saves and skills are whole bonuses. Left empty, each is the ability's modifier.",
      ),
      this.list("Weapons", "attack", weapons, "maul, +1 longbow, bite +5 1d6+3 piercing"),
      this.#extras(),
    ];
  }

  #extras() {
    const { abilities, features, spells, weapons, damage_types } = this.words;
    const casting = [pair("", "None"), ...abilities.map((key) => pair(key, capitalised(key)))];
    const ability = "spellcasting.ability";
    const open = ["features", "masteries", "resist", ability].some((name) => this.values[name]);
    return el(
      "details",
      { open },
      el("summary", {}, "Features, spells and masteries"),
      el(
        "div",
        { class: "stack" },
        this.list("Features", "features", features, "second wind, action surge"),
        this.list("Spells", "spellcasting.spells", spells, "thunderwave, feather fall"),
        el(
          "div",
          { class: "fields" },
          field("Casts with", select({ name: ability }, casting, this.values[ability])),
          this.text("Slots by level", "spellcasting.slots", { placeholder: "4, 3, 2" }),
          this.number("Proficiency", "proficiency", "by level"),
          this.number("Fly, ft", "fly_ft", 0),
        ),
        this.list("Masteries (2024)", "masteries", weapons, "maul"),
        this.list("Innate resistances", "resist", damage_types, "fire"),
        this.tick(
          "Has a hand free (no shield): can catch, grapple, or grip with both",
          "free_hand",
        ),
      ),
    );
  }

  /** @param {Group | null} group */
  inThisFight(group) {
    const alone = Boolean(group?.member);
    return [
      el(
        "div",
        { class: "fields" },
        !alone && this.number("How many", "count", 1),
        this.text("Side", "side", { placeholder: group?.pc ? "party" : "foes" }),
        !alone && this.number("Starting HP", "current_hp", "full"),
        this.number("Altitude, ft", "altitude_ft", 0),
      ),
      this.tick("Hidden from the players at the start", "hidden"),
    ];
  }
}

/** @param {string} value @param {string} label @returns {[string, string]} */
function pair(value, label) {
  return [value, label];
}

/** @param {HTMLElement[]} fields */
function row(fields) {
  return el("div", { class: "sixes" }, fields);
}

/** @param {string} title @param {Parameters<typeof openDialog>[1]} content @param {string} label @param {(form: Record<string, string>) => unknown} send */
function openForm(title, content, label, send) {
  const submit = (/** @type {FormData} */ data) => {
    const unticked = [...dialog.querySelectorAll("input")].map(({ name }) => [name, ""]);
    return send(Object.fromEntries([...unticked, ...data]));
  };
  const dialog = openDialog(title, content, { label, submit });
  dialog.classList.add("sheet");
  return dialog;
}

/** @param {Plan} plan @param {boolean} pc */
export function addCreature(plan, pc) {
  const fields = new Fields({ free_hand: "on" }, plan.words);
  const content = [...fields.statBlock(), ...(pc ? [] : fields.inThisFight(null))];
  openForm(pc ? "New PC" : "New creature", content, "Add", (form) =>
    plan.edit({ type: "creature", pc, form }),
  );
}

/** @param {Plan} plan @param {Group} group */
export function editGroup(plan, group) {
  const fields = new Fields(group.form, plan.words);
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
    group.monster ? changes : fields.statBlock(),
    el("h3", {}, "In this fight"),
    fields.inThisFight(group),
    el(
      "ul",
      { class: "faint" },
      el("li", {}, figures.join(" · ")),
      stats?.attacks.map((attack) => el("li", {}, capitalised(attack))),
      !!stats?.ignored.length && el("li", {}, `Left to you: ${stats.ignored.join(", ")}`),
    ),
  ];
  openForm(group.name, content, "Save", (form) => describe(plan, group, form, group.form));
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

/** @param {Plan} plan @param {Member} member */
export function editWounds(plan, member) {
  const fields = new Fields(member.form, plan.words);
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
    el("p", {}, "As their last fight left them. After healing or a short rest, set it here."),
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
