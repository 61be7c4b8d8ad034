// Builds elements. Text only ever goes in as text.

import { listen, redraw } from "./redraw.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes `onclick` and the like take functions
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : `${child}`] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/** A labelled control. @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  const ticked = control.matches("[type=checkbox]");
  return el(
    "label",
    { class: ticked ? "tick" : "field" },
    ticked && control,
    el("span", {}, label),
    !ticked && control,
  );
}

/**
 * @param {Attributes} attributes
 * @param {(string | [value: string, label: string])[]} options
 * @param {string} [chosen]
 */
export function select(attributes, options, chosen) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return el(
    "select",
    attributes,
    pairs.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces the children, but not until any press on one of them has ended. Focus returns to the
 * control with the same `data-key`, label or text. A field with a `data-key` is itself kept while
 * it has the caret or an unsaved entry, so a handler must find it as `event.target`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  redraw(parent, nodes(children));
}

/** Keeps its last line in view when its size changes, as when a tablet is turned. @param {Element} log */
export function keepAtItsEnd(log) {
  new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
}

/** Never rounds the possible to 0%, or the uncertain to 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
