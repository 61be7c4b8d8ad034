// The one way to run a form, a dialog, a field that saves itself or a button that acts.
// Each is given a function that does the work, and that throws to refuse.

import { button, el } from "./dom.js";
import {
  asRefused,
  fieldAtFault,
  floatBeside,
  goToField,
  placeBeside,
  Refusal,
  refusalNote,
  unmark,
} from "./forms/refusals.js";
import { allSaved } from "./forms/saving.js";
import { identity } from "./redraw.js";

export { Refusal } from "./forms/refusals.js";
export { allSaved, isBeingTyped, saving } from "./forms/saving.js";
export { showValue } from "./redraw.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Control } from "./redraw.js" */
/** @typedef {(entries: FormData) => unknown} Submit */

/** @type {Set<unknown>} the forms, and the identities of the buttons, whose work is not done */
const working = new Set();

/** @param {Element} control @param {unknown} key @param {() => Promise<unknown>} work */
async function once(control, key, work) {
  if (working.has(key)) return;
  working.add(key);
  control.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    working.delete(key);
    control.removeAttribute("aria-busy");
  }
}

/**
 * Does a button's work, once every field is saved. A refusal is shown beside the button.
 * @param {Element} control
 * @param {() => unknown} work
 * @param {{waits?: boolean}} [how] `waits: false` is for work that needs no field, such as Discard
 */
export function act(control, work, { waits = true } = {}) {
  const anchor = control.getBoundingClientRect();
  return once(control, identity(control) ?? control, async () => {
    try {
      if (waits) await allSaved(work);
      await work();
    } catch (error) {
      const refused = asRefused(error);
      const note = refusalNote(refused, (offer) => act(control, offer, { waits: false }));
      refused.unsaved?.settled.then(() => note.remove());
      floatBeside(control.checkVisibility() ? control.getBoundingClientRect() : anchor, note);
    }
  });
}

/**
 * A button that calls `act`.
 * @param {Child | Child[]} label
 * @param {() => unknown} work
 * @param {Attributes & {waits?: boolean}} [attributes]
 */
export function acting(label, work, { waits, ...attributes } = {}) {
  const made = button(label, () => act(made, work, { waits }), attributes);
  return made;
}

/** Opens another page. The button that led there stays busy until this one is gone. @param {string} address */
export function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

/**
 * Does a form's work, and closes its dialog if it has one.
 * @param {Element} part the form, its dialog, or anything in it
 * @param {() => unknown} work
 */
export function submitWith(part, work) {
  const form = formOf(part);
  return once(form, form, async () => {
    try {
      await work();
      clearRefusal(form);
      dialogOf(form)?.close();
    } catch (error) {
      refuse(form, error);
    }
  });
}

/** @param {Element} part */
function formOf(part) {
  return /** @type {HTMLFormElement} */ (part.closest("form") ?? part.querySelector("form"));
}

/** @param {HTMLFormElement} form */
function dialogOf({ parentElement }) {
  return parentElement instanceof HTMLDialogElement ? parentElement : null;
}

/** @param {HTMLFormElement} form */
function clearRefusal(form) {
  for (const note of form.querySelectorAll(".refusal")) note.remove();
  form.querySelectorAll("[aria-invalid]").forEach(unmark);
}

/**
 * Shows a refusal beside the field that it names, or else above the buttons. A dialog that has
 * been closed comes back.
 * @param {Element} part the form, its dialog, or anything in it
 * @param {unknown} error
 */
export function refuse(part, error) {
  const [form, refused] = [formOf(part), asRefused(error)];
  const dialog = dialogOf(form);
  clearRefusal(form);
  if (dialog && !dialog.open) showDialog(dialog);
  const note = refusalNote(refused, (offer) => submitWith(form, offer));
  // An offer would act on the entries as they were.
  form.addEventListener("input", () => note.querySelector(".row")?.remove(), { once: true });
  const control = invalidField(form) ?? fieldAtFault(form, refused);
  const foot = form.querySelector(".dialog-foot");
  if (control) {
    placeBeside(control, note);
    goToField(control);
  } else if (foot) foot.prepend(note);
  else form.append(note);
}

/** @param {HTMLFormElement} form @returns {Control | null} */
function invalidField(form) {
  return form.querySelector(":is(input, select, textarea):invalid");
}

/**
 * A form that keeps its entries whatever the answer.
 * @param {Attributes} attributes
 * @param {Submit} submit
 * @param {(Child | Child[])[]} content
 */
export function form(attributes, submit, ...content) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const target = /** @type {HTMLFormElement} */ (event.currentTarget);
    submitWith(target, () => {
      const invalid = invalidField(target);
      if (invalid) throw new Refusal(invalid.validationMessage);
      return submit(new FormData(target));
    });
  };
  return el("form", { ...attributes, novalidate: true, onsubmit }, ...content);
}

/**
 * A modal form, which stays open until it is accepted.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 * @param {{label: string, submit: Submit}} [action]
 */
export function openDialog(title, content, action) {
  const buttons = [
    button(action ? "Cancel" : "Close", () => dialog.close()),
    action && el("button", { class: "primary" }, action.label),
  ];
  const foot = el("div", { class: "dialog-foot" }, el("div", { class: "row end" }, buttons));
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.open || dialog.remove() },
    form({}, (entries) => action?.submit(entries), el("h2", {}, title), ...content, foot),
  );
  showDialog(dialog);
  return dialog;
}

/** Also one that has been closed, with its entries as they were. @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  document.body.append(dialog);
  dialog.showModal();
}
