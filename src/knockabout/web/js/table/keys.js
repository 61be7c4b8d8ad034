// Keys. A button carries its own, so a key works exactly when its button is there.

import { button, el } from "../dom.js";
import { enter, isEntering } from "./entry.js";
import { isBusy, keyInTurn } from "./inputs.js";
import { state } from "./state.js";

/** @import { Attributes, Child } from "../dom.js" */

// Within this time of a digit, another digit or Enter is part of the same number.
const SAME_NUMBER_MS = 800;

let lastDigitAt = -Infinity;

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
    const followsDigit = event.timeStamp - lastDigitAt < SAME_NUMBER_MS;
    const typing = isEntering() || followsDigit || (isBusy() && lastDigitAt > 0);
    const isDigit = /^[0-9-]$/.test(name);
    lastDigitAt = isDigit ? event.timeStamp : -Infinity;
    if (isDigit) event.repeat || keyInTurn(() => takeDigit(name, followsDigit));
    else if (typing && ["Enter", " ", "Backspace"].includes(name)) keyInTurn(() => enter(name));
    else if (name in unbuttoned) unbuttoned[name]();
    else if (/^[A-Z]$/.test(name))
      event.repeat || keyInTurn(() => click(`${event.shiftKey ? "Shift+" : ""}${name}`));
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", listen, { capture: true });
}

/** What is left over from a total never picks an action. @param {string} digit @param {boolean} followsDigit */
function takeDigit(digit, followsDigit) {
  if (enter(digit) || followsDigit || state.view.prompt) return;
  lastDigitAt = -Infinity;
  click(digit);
}

/** @param {string} key */
function click(key) {
  /** @type {HTMLElement | null} */ (
    document.querySelector(`button[aria-keyshortcuts="${key}"]`)
  )?.click();
}
