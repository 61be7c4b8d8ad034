// Typed answers: the total of a roll, or a number of feet. Only Enter ends one, since any roll may
// hold a bonus that we do not know of, and so no digit is known to be the last.

import { button, el, fill } from "../dom.js";
import { mayRepeat } from "../taps.js";
import { inTurn, keyInTurn } from "./inputs.js";
import { send } from "./requests.js";
import { dismissNotice, state } from "./state.js";

/** @import { Question } from "../types.js" */

const hasKeypad = matchMedia("(pointer: coarse)").matches;

export const entry = el("div", { class: "entry stack" });
/** @type {Question[]} */
let questions = [];
/** @type {HTMLInputElement[]} */
let boxes = [];
let active = 0;
let sent = false;
/** @type {unknown} of what is in the boxes */
let refusal = null;

/** @param {Question[]} asked the open one, and any whose dice are entered with it */
export function showEntry(asked) {
  const same = JSON.stringify(asked) === JSON.stringify(questions);
  questions = asked;
  if (same) return;
  clear();
  // The page's own keypad stands in for a tablet's keyboard, which would cover the map.
  boxes = asked.map((question, nth) =>
    el("input", {
      inputmode: hasKeypad ? "none" : "numeric",
      autocomplete: "off",
      "aria-label": `${question.text}: ${question.takes_feet ? "feet" : `total of ${question.dice}`}`,
      placeholder: question.takes_feet ? "other" : `${question.lowest}\u2013${question.highest}`,
      onfocus: () => (active = nth),
      onbeforeinput: () => refusal && startAgain(false),
    }),
  );
  const rows = asked.map((question, nth) =>
    el(
      "label",
      { class: "total" },
      boxes[nth],
      el(
        "span",
        {},
        nth > 0 && el("small", {}, question.text),
        el("b", {}, question.takes_feet ? "ft" : question.dice),
        edgeWords(question),
      ),
      el("small", { class: "cue" }, hasKeypad ? "then OK" : "then Enter"),
    ),
  );
  fill(entry, rows, hasKeypad && asked.length > 0 && keypad(asked[0]));
}

export function focusEntry() {
  boxes[active]?.focus({ preventScroll: true });
}

/** @param {Question} question */
function edgeWords({ edge }) {
  return edge !== 0 && el("em", {}, edge > 0 ? "with advantage" : "with disadvantage");
}

/** @param {Question} question */
function keypad(question) {
  const key = (/** @type {string} */ label, name = label, attributes = {}) =>
    button(label, () => tapKey(name), attributes);
  const digits = (/** @type {string} */ row) => [...row].map((digit) => key(digit));
  const erase = key("\u232b", "Backspace", { "aria-label": "Erase" });
  return el(
    "div",
    { class: "keypad" },
    digits("12345"),
    erase,
    digits("67890"),
    key("OK", "Enter"),
    question.lowest < 0 && key("\u2212", "-"),
  );
}

/** @param {string} key */
function tapKey(key) {
  if (!boxes.length) return;
  if (key !== "Enter") mayRepeat();
  keyInTurn(() => enter(key));
}

/** Whether Enter, the space bar and Backspace belong to a box. */
export function isEntering() {
  return boxes.some((box) => box.value || box === document.activeElement);
}

/** Whether an answer has been begun, so that any key is part of it. */
export function isHalfTyped() {
  return !sent && boxes.some((box) => box.value);
}

/** Call within `keyInTurn`. Returns whether there was a box to take it. @param {string} key */
export function enter(key) {
  if (!boxes.length) return false;
  if (key === "Enter" || key === " ") {
    moveOn();
    return true;
  }
  if (refusal) startAgain(key !== "Backspace");
  const box = boxes[active];
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (key !== "Backspace") box.setRangeText(key, start, end, "end");
  else box.setRangeText("", start < end ? start : Math.max(0, start - 1), end, "end");
  return true;
}

export function wipeEntry() {
  clear();
  focusEntry();
}

/** A refused answer stays in its box until the next is begun. @param {boolean} afresh */
function startAgain(afresh) {
  if (afresh) clear();
  [sent, refusal] = [false, null];
  dismissNotice();
  focusEntry();
}

/** An empty box ends the dice that are entered together. */
function moveOn() {
  if (active === boxes.length - 1 || !boxes[active].value) return submit();
  active += 1;
  return focusEntry();
}

function submit() {
  const typed = boxes.map((box) => box.value.trim());
  if (!typed[0]) return;
  const replies = questions.flatMap(({ id, takes_feet }, nth) => {
    const answer = takes_feet ? { choice: `${typed[nth]} ft` } : { total: typed[nth] };
    return typed[nth] ? [{ question: id, ...answer }] : [];
  });
  const answer = async () => {
    sent = true;
    try {
      await send({ type: "answer", replies });
      if (sent) clear();
    } catch (error) {
      refusal = error;
      throw error;
    }
  };
  // The boxes keep what they hold, though the notice of an earlier try goes.
  refusal = null;
  inTurn(answer, { waits: false });
}

function clear() {
  for (const box of boxes) box.value = "";
  [active, sent, refusal] = [0, false, null];
}

/** Whether the notice is about what was typed here. The boxes are marked to match. */
export function markRefused() {
  if (refusal && refusal !== state.notice) clear();
  for (const box of boxes) {
    box.ariaInvalid = refusal ? "true" : null;
    if (refusal) box.setAttribute("aria-describedby", "notice");
    else box.removeAttribute("aria-describedby");
  }
  return refusal !== null;
}
