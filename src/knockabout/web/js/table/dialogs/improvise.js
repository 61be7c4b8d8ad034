// Any spell, trap or feature that the engine does not model, as damage, a save, a push or a condition.

import { el, field, select } from "../../dom.js";
import { openDialog } from "../../forms.js";
import { sendFromForm } from "../requests.js";
import { state } from "../state.js";
import { aimFrom } from "../tool.js";
import {
  chosenSave,
  durationFields,
  input,
  optional,
  reader,
  saveFields,
  someone,
  tick,
} from "./form.js";

/** @import { Improvise } from "../../types.js" */

/** @param {import("../../types.js").Creature} actor */
export function openImproviseDialog(actor) {
  const { view, words } = state;
  const row = (/** @type {import("../../dom.js").Child[]} */ ...fields) =>
    el("div", { class: "fields" }, fields);
  const targets = view.creatures
    .filter(({ gone }) => !gone)
    .map(({ id, name }) => tick(name, "targets", { value: id }));
  const type = select({ name: "type" }, [...words.damage_types, "healing"], "bludgeoning");
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const last = target.value.trim().toLowerCase().split(/\s+/).at(-1) ?? "";
    if (words.damage_types.includes(last)) type.value = last;
  };
  const content = [
    row(
      input("What is it?", "name", { placeholder: "an effect" }),
      someone("Done by", "actor", actor.down ? "" : actor.id),
    ),
    row(
      input("Damage or dice", "amount", {
        placeholder: "14, or 4d6",
        "data-field": "damage heal",
        oninput,
      }),
      field("Type", type),
    ),
    row(...saveFields("Save"), tick("Half on a save", "half", { checked: true })),
    row(
      input("Push (ft)", "push_ft", { type: "number", min: 0, step: 5 }),
      view.map &&
        optional("Direction", "direction", "Away", ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]),
      optional("Condition", "condition", "None", words.conditions),
    ),
    row(...durationFields(), tick("A save ends it", "save_ends")),
    row(
      view.map && optional("Area", "shape", "None", ["sphere", "cube", "cone", "line"]),
      view.map && input("Size (ft)", "size_ft", { type: "number", min: 5, step: 5, value: 20 }),
      tick("Concentration", "concentration"),
    ),
    el("div", { class: "targets", role: "group", "aria-label": "Targets" }, targets),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog("Damage, a save, a push or a condition", content, {
    label: "Do it",
    submit: (form) => submit(form, dialog),
  });
}

/** @param {FormData} form @param {HTMLDialogElement} dialog */
function submit(form, dialog) {
  const read = reader(form);
  const healing = read("type") === "healing";
  const amount = read("amount");
  const lacksType = /\d$/.test(amount ?? "");
  const [save, condition] = [chosenSave(form), read("condition")];
  /** @type {Improvise["attack"]} */
  const attack = {
    name: read("name") ?? "an effect",
    damage: healing ? undefined : lacksType ? `${amount} ${read("type")}` : amount,
    heal: healing ? amount : undefined,
    save: save && { ...save, half: form.has("half") },
    push_ft: read("push_ft"),
    concentration: form.has("concentration"),
    effect: condition
      ? {
          conditions: condition,
          until: read("until"),
          rounds: read("rounds"),
          save_ends: form.has("save_ends"),
        }
      : undefined,
  };
  /** @type {Improvise} */
  const message = {
    type: "improvise",
    actor: read("actor"),
    direction: /** @type {Improvise["direction"]} */ (read("direction")),
    targets: form.getAll("targets").map(String),
    attack,
  };
  const shape = read("shape");
  if (!shape) return sendFromForm(message);
  /** @type {Improvise["attack"]} */
  const placed = {
    ...attack,
    area: { shape, size_ft: read("size_ft") ?? "" },
    // With a condition, the rounds are the condition's.
    zone: read("rounds") && !condition ? { rounds: read("rounds") } : undefined,
    range_ft: ["sphere", "cube"].includes(shape) ? [1000, 1000] : undefined,
  };
  const hint = `Tap a square to aim ${attack.name}.`;
  return aimFrom(dialog, hint, (aim) => ({ ...message, attack: placed, aim }));
}
