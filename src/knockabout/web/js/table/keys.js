// Keys. A button carries its own, so a key works exactly when its button is there.

import { button, el } from "../dom.js";
import { enter, isEntering, isHalfTyped, wipeEntry } from "./entry.js";
import { isBusy, keyInTurn } from "./inputs.js";
import { state } from "./state.js";

/** @import { Attributes, Child } from "../dom.js" */

const EDITING_KEYS = ["Enter", " ", "Backspace"];

/** Whether the last key was a digit, and if so whether it was meant for a total. */
let lastDigit = /** @type {{isOfTotal: boolean} | null} */ (null);

/**
 * @param {Child | Child[]} label
 * @param {string | undefined} key
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function keyed(label, key, act, attributes = {}) {
  const shortcut = key && el("kbd", { "aria-hidden": true }, key.replace("Shift+", "\u21e7"));
  return button([label, shortcut].flat(), act, { "aria-keyshortcuts": key || null, ...attributes });
}

/** @param {Record<string, () => unknown>} unbuttoned keys that have no button */
export function listenForKeys(unbuttoned) {
  /** @param {KeyboardEvent} event */
  const listen = (event) => {
    const target = /** @type {Element} */ (event.target);
    const inOwnField = target.matches("input, select, textarea") && !target.closest(".entry");
    if (inOwnField || document.querySelector("dialog[open]") || event.altKey) return;
    const withControl = event.ctrlKey || event.metaKey;
    if (withControl && event.key.toLowerCase() !== "z") return;
    const name = withControl ? "U" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const digitBefore = lastDigit;
    lastDigit = /^[0-9-]$/.test(name) ? { isOfTotal: isEntering() } : null;
    const digit = lastDigit;
    if (digit) event.repeat || keyInTurn(() => takeDigit(name, digit, digitBefore));
    else if (EDITING_KEYS.includes(name)) {
      if (!isEntering() && !(digitBefore && (digitBefore.isOfTotal || isBusy()))) return;
      keyInTurn(() => enter(name));
    } else if (name === "Escape" && isHalfTyped()) keyInTurn(wipeEntry);
    else if (name in unbuttoned && !isHalfTyped()) unbuttoned[name]();
    else if (/^[A-Z]$/.test(name) || (name.length === 1 && isEntering())) {
      const shortcut = `${event.shiftKey ? "Shift+" : ""}${name}`;
      // Left out, the "d" of "1d6" would make it 16.
      const take = () => (isHalfTyped() && !withControl ? enter(event.key) : click(shortcut));
      event.repeat || keyInTurn(take);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", listen, { capture: true });
}

/**
 * A total that was typed ahead, for a question that has not come, picks no action.
 * @param {string} key @param {{isOfTotal: boolean}} digit @param {{isOfTotal: boolean} | null} before
 */
function takeDigit(key, digit, before) {
  digit.isOfTotal =
    enter(key) || digit.isOfTotal || Boolean(before?.isOfTotal || state.view.prompt);
  if (!digit.isOfTotal) click(key);
}

/** @param {string} key */
function click(key) {
  /** @type {HTMLElement | null} */ (
    document.querySelector(`button[aria-keyshortcuts="${key}"]`)
  )?.click();
}
