// A change to a creature's numbers, with what will end it.

import { el } from "../../dom.js";
import { openDialog } from "../../forms.js";
import { sendFromForm } from "../requests.js";
import { durationFields, input, optional, reader, someone, tick } from "./form.js";

const SIZES = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];

/** @param {import("../../types.js").Creature} creature */
export function openAdjustDialog(creature) {
  const added = (/** @type {string} */ label, /** @type {string} */ name) =>
    input(label, name, { type: "number", placeholder: "+0" });
  const content = [
    el(
      "div",
      { class: "fields" },
      added("AC", "ac"),
      added("Speed (ft)", "speed_ft"),
      added("Attack rolls", "attacks"),
      added("Saves", "saves"),
    ),
    el("small", {}, "These four are added to what it has. Type a minus to take away."),
    el(
      "div",
      { class: "fields" },
      optional("Size", "size", "As it is", SIZES),
      input("Flying speed (ft)", "fly_ft", { type: "number", min: 0 }),
      input("Name", "name", { placeholder: "if any" }),
    ),
    el("div", { class: "fields" }, durationFields(), someone("Source", "source")),
    tick("The source is concentrating on it", "concentration"),
  ];
  openDialog(`Change ${creature.name} for a time`, content, {
    label: "Change",
    submit: (form) => {
      const read = reader(form);
      return sendFromForm({
        type: "adjust",
        creature: creature.id,
        ...Object.fromEntries([...form.keys()].map((name) => [name, read(name)])),
        concentration: form.has("concentration"),
      });
    },
  });
}
