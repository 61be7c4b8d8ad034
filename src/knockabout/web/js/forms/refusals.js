// Says why something was refused, beside the field or the button that it concerns.

import { button, capitalised, el } from "../dom.js";
import { uniqueId } from "../requests.js";

/** @import { Control } from "../redraw.js" */
/** @typedef {[label: string, act: () => unknown]} Offer */
/** @typedef {{control: Control, settled: Promise<unknown>}} Unsaved a field that holds things up, until it is saved or put back */
/** @typedef {Error & {unsaved?: Unsaved, field?: string | (string | number)[] | null, offers?: Offer[]}} Refused any error will do */

const MARGIN_PX = 6;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{field?: Refused["field"], offers?: Offer[], unsaved?: Unsaved}} [more] the path of the value at fault, and ways on such as "Do it anyway"
   */
  constructor(message, { field, offers, unsaved } = {}) {
    super(message);
    this.field = field;
    this.offers = offers;
    this.unsaved = unsaved;
  }
}

/** A fault in the page's own code is shown like any other, and logged as well. @param {unknown} error */
export function asRefused(error) {
  if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
  return /** @type {Refused} */ (error);
}

/** @param {Refused} refused @param {(act: () => unknown) => unknown} take runs the offer that is chosen */
export function refusalNote({ message, offers = [] }, take) {
  const buttons = offers.map(([label, act]) => button(label, () => take(act)));
  return el(
    "div",
    { class: "refusal", id: `refusal-${uniqueId()}` },
    el("p", { class: "problem", role: "alert" }, capitalised(message)),
    buttons.length > 0 && el("div", { class: "row" }, buttons),
  );
}

/**
 * The control that is named latest in the path, and then most fully. `data-field` gives other
 * names than its own, with spaces between.
 * @param {Element} form @param {Refused} refused
 */
export function fieldAtFault(form, { field }) {
  const dotted = (/** @type {string} */ path) => `.${path.match(/[^.[\]]+/g)?.join(".")}.`;
  const path = dotted([field ?? []].flat().join("."));
  const controls = /** @type {Control[]} */ ([...form.querySelectorAll("[name], [data-field]")]);
  const found = controls.flatMap((control) =>
    (control.dataset.field?.split(" ") ?? [control.name]).map(dotted).map((name) => {
      const start = path.lastIndexOf(name);
      return { control, start, end: start + name.length };
    }),
  );
  return found
    .filter(({ start }) => field && start >= 0)
    .sort((a, b) => b.end - a.end || a.start - b.start)
    .at(0)?.control;
}

/** Under the field's row, where there is room for a sentence. @param {Control} control @param {HTMLElement} note */
export function placeBeside(control, note) {
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
  const row = control.closest(":is(form, fieldset, details, section, li, .stack, body) > *");
  (row ?? control).after(note);
}

/** @param {Element} control */
export function unmark(control) {
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-describedby");
}

/** Unfolds whatever hides it. @param {Control} control */
export function goToField(control) {
  for (let fold = control.closest("details"); fold;) {
    fold.open = true;
    fold = fold.parentElement?.closest("details") ?? null;
  }
  control.focus();
  document
    .getElementById(control.getAttribute("aria-describedby") ?? "")
    ?.scrollIntoView({ block: "nearest" });
}

/** Over the page, so that nothing moves. The next tap or Escape takes it away. @param {DOMRect} anchor @param {HTMLElement} note */
export function floatBeside(anchor, note) {
  for (const other of document.querySelectorAll(".refusal[popover]")) other.remove();
  note.popover = "manual";
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  note.showPopover();
  const { width, height } = note.getBoundingClientRect();
  const fitsBelow = anchor.bottom + height + MARGIN_PX < innerHeight;
  const top = fitsBelow ? anchor.bottom + MARGIN_PX : anchor.top - height - MARGIN_PX;
  note.style.top = `${Math.max(MARGIN_PX, top)}px`;
  note.style.left = `${Math.max(MARGIN_PX, Math.min(anchor.left, innerWidth - width - MARGIN_PX))}px`;
  note.querySelector("button")?.focus();
  const shown = new AbortController();
  const dismiss = () => {
    shown.abort();
    note.remove();
  };
  addEventListener("click", dismiss, { signal: shown.signal, capture: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), shown);
}
