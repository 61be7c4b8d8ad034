// Replaces part of a page without disturbing the finger, the caret or an entry that is not yet saved.

import { isPressed, released } from "./taps.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const FIELDS = "input, select, textarea";

/** @type {WeakMap<Element, Record<string, (event: any) => unknown>>} */
const handlers = new WeakMap();
/** @type {Map<Element, (Node | string)[]>} */
const postponed = new Map();

/**
 * An element that a redraw keeps takes over the handlers that its replacement was given here.
 * @param {Element} element @param {string} type @param {(event: any) => unknown} handle
 */
export function listen(element, type, handle) {
  handlers.set(element, { ...handlers.get(element), [type]: handle });
  element.addEventListener(type, dispatch);
}

/** @param {Event} event */
function dispatch(event) {
  handlers.get(/** @type {Element} */ (event.currentTarget))?.[event.type]?.(event);
}

/** @param {Element} parent @param {(Node | string)[]} children */
export function redraw(parent, children) {
  postponed.delete(parent);
  if (isPressed(parent)) {
    postponed.set(parent, children);
    released().then(() => postponed.get(parent) === children && redraw(parent, children));
    return;
  }
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const unsaved = [...parent.querySelectorAll("[data-unsaved]")];
  const fresh = document.createElement("div");
  fresh.append(...children);
  for (const field of unsaved) {
    const twin = field !== focused && twinOf(field, fresh);
    if (!twin) continue;
    takeOver(field, twin);
    twin.replaceWith(field);
  }
  const twin = focused && twinOf(focused, fresh);
  if (!(twin && focused.matches(FIELDS) && replaceAround(focused, parent, twin, fresh))) {
    parent.replaceChildren(...fresh.childNodes);
    twin?.focus({ preventScroll: true });
  }
  for (const field of unsaved) field.dispatchEvent(new Event("redrawn"));
}

/** What tells a control from its neighbours, from one drawing to the next. @param {Element} control */
export function identity(control) {
  const words = control.matches(FIELDS) ? null : control.textContent;
  return control.getAttribute("data-key") ?? control.getAttribute("aria-label") ?? words;
}

/** @param {Element} control @param {Element} fresh */
function twinOf(control, fresh) {
  const wanted = identity(control);
  const alike = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(control.localName)]);
  return alike.find((one) => one === control || (wanted !== null && identity(one) === wanted));
}

/**
 * Replaces all but a field and its ancestors, since even moving it would take the caret out.
 * Returns false, having done nothing, if the field's place in the page has changed.
 * @param {Element} field @param {Element} parent @param {Element} twin @param {Element} fresh
 */
function replaceAround(field, parent, twin, fresh) {
  if (!parent.contains(field) || !field.hasAttribute("data-key")) return false;
  const [kept, twins] = [lineage(field, parent), lineage(twin, fresh)];
  const tags = (/** @type {Element[]} */ line) => line.map(({ localName }) => localName).join();
  if (tags(kept) !== tags(twins)) return false;
  kept.forEach((element, nth) => {
    while (element.previousSibling) element.previousSibling.remove();
    while (element.nextSibling) element.nextSibling.remove();
    const siblings = [...(twins[nth].parentNode?.childNodes ?? [])];
    const place = siblings.indexOf(twins[nth]);
    element.before(...siblings.slice(0, place));
    element.after(...siblings.slice(place + 1));
    takeOver(element, twins[nth]);
  });
  return true;
}

/** The element and its ancestors below the root. @param {Element} element @param {Element} root @returns {Element[]} */
function lineage(element, root) {
  return element === root
    ? []
    : [element, ...lineage(/** @type {Element} */ (element.parentElement), root)];
}

/** @param {Element} kept @param {Element} twin */
function takeOver(kept, twin) {
  for (const [type, handle] of Object.entries(handlers.get(twin) ?? {})) listen(kept, type, handle);
  if (kept.matches(FIELDS)) {
    const [field, model] = /** @type {Control[]} */ ([kept, twin]);
    if (field instanceof HTMLSelectElement && field.textContent !== model.textContent)
      field.replaceChildren(...model.cloneNode(true).childNodes);
    return showValue(field, valueOf(model));
  }
  for (const name of kept.getAttributeNames())
    if (!twin.hasAttribute(name)) kept.removeAttribute(name);
  for (const { name, value } of twin.attributes)
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
}

/** @type {WeakMap<Control, string | boolean>} */
export const savedValues = new WeakMap();

/** A tick's is true or false. @param {Control} control */
export function valueOf(control) {
  return control.type === "checkbox"
    ? /** @type {HTMLInputElement} */ (control).checked
    : control.value;
}

/** Shows what the server holds, unless the field has an entry that is not yet saved. @param {Control} control @param {unknown} value */
export function showValue(control, value) {
  const saved = control.type === "checkbox" ? Boolean(value) : `${value ?? ""}`;
  savedValues.set(control, saved);
  if (control.hasAttribute("data-unsaved") || valueOf(control) === saved) return;
  Object.assign(control, typeof saved === "boolean" ? { checked: saved } : { value: saved });
  // As when Tab has just led here: the next key replaces the value.
  if (control === document.activeElement && "select" in control) control.select();
}
