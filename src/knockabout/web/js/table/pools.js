// Slots and other uses: how many are left, and the GM's hand on that.

import { button, capitalised, el } from "../dom.js";
import { openDialog, submitWith } from "../forms.js";
import { input } from "./dialogs/form.js";
import { sendFromForm } from "./requests.js";

/** @import { Pool } from "../types.js" */

const MOST_BUTTONS = 10;

/** @param {string} creature @param {Pool} pool */
export function poolButton(creature, pool) {
  const { name, left, most } = pool;
  const label = [capitalised(name), " ", el("b", {}, `${left}/${most}`)];
  return button(label, () => openPoolDialog(creature, pool), {
    class: left ? "pool" : "pool empty",
    "data-key": `pool ${name}`,
  });
}

/** @param {string} creature @param {Pool} pool */
function openPoolDialog(creature, { name, left, most }) {
  const set = (/** @type {number | string} */ uses) =>
    sendFromForm({ type: "edit", creature, uses_left: { [name]: uses } });
  const title = `${capitalised(name)}: how many are left?`;
  if (most > MOST_BUTTONS) {
    const attributes = { type: "number", min: 0, max: most, required: true, value: left };
    const submit = (/** @type {FormData} */ form) => set(`${form.get("left")}`);
    openDialog(title, [input(`Of ${most}`, "left", attributes)], { label: "Set", submit });
    return;
  }
  const buttons = Array.from({ length: most + 1 }, (_, uses) =>
    button(uses, () => submitWith(dialog, () => set(uses)), { "aria-pressed": uses === left }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, [el("div", { class: "row even" }, buttons)]);
}
