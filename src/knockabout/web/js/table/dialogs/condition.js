// A condition put on by the GM, with what will end it.

import { el, field, select } from "../../dom.js";
import { openDialog } from "../../forms.js";
import { sendFromForm } from "../requests.js";
import { state } from "../state.js";
import { chosenSave, durationFields, reader, saveFields, someone, tick } from "./form.js";

/** @param {import("../../types.js").Creature} creature */
export function openConditionDialog(creature) {
  const content = [
    el(
      "div",
      { class: "fields" },
      field("Condition", select({ name: "condition" }, state.words.conditions)),
      someone("Source", "source"),
    ),
    el("div", { class: "fields" }, durationFields()),
    el("div", { class: "fields" }, saveFields("A save ends it")),
    tick("The source is concentrating on it", "concentration"),
  ];
  openDialog(`A condition for ${creature.name}`, content, {
    label: "Add",
    submit: (form) => {
      const read = reader(form);
      return sendFromForm({
        type: "add-condition",
        creature: creature.id,
        condition: `${form.get("condition")}`,
        source: read("source"),
        until: read("until"),
        rounds: read("rounds"),
        save_ends: chosenSave(form),
        concentration: form.has("concentration"),
      });
    },
  });
}
