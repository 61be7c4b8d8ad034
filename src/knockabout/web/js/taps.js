// What every page knows of the finger: whether it is down, and whether this tap only repeats the last.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;
// A touch sends its click a little after the finger lifts.
const CLICK_DUE_MS = 100;
// A browser does not always report the end of a press.
const LONGEST_PRESS_MS = 3000;
const PRESSABLE = "button, a, summary, .tick";
// In the session's storage, since the first tap may have opened another page.
const LAST_TAP = "last-tap";

let secondTap = false;
let nearLastTap = false;
/** @type {Element | null} */
let pressed = null;
/** @type {(() => void)[]} */
let waiting = [];
let timer = 0;

/** For code that follows the pointer itself. The second tap's click never reaches the page. */
export function isSecondTap() {
  return secondTap;
}

/** Called by a control that is meant to be tapped several times running, such as a zoom button. */
export function mayRepeat() {
  sessionStorage.removeItem(LAST_TAP);
}

/** @param {Element} region */
export function isPressed(region) {
  return region.contains(pressed);
}

/** Resolves once no control is being pressed, and its click has been handled. @returns {Promise<void>} */
export async function released() {
  if (pressed) await new Promise((resolve) => waiting.push(() => resolve(null)));
}

/** @param {number} ms */
function releaseIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressed = null;
    for (const resume of waiting) resume();
    waiting = [];
  }, ms);
}

/** @param {PointerEvent} event */
function placeAndTime({ clientX, clientY, timeStamp }) {
  return { x: clientX, y: clientY, ms: performance.timeOrigin + timeStamp };
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @template {keyof WindowEventMap} Type @param {Type} type @param {(event: WindowEventMap[Type]) => unknown} handle */
function first(type, handle) {
  addEventListener(type, handle, { capture: true });
}

first("pointerdown", (event) => {
  const now = placeAndTime(event);
  const last = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
  nearLastTap =
    last !== null &&
    Math.abs(now.ms - last.ms) < DOUBLE_TAP_MS &&
    Math.hypot(now.x - last.x, now.y - last.y) < DOUBLE_TAP_PX;
  secondTap = nearLastTap && event.pointerType !== "mouse";
  pressed = event.button === 0 ? /** @type {Element} */ (event.target).closest(PRESSABLE) : null;
  releaseIn(pressed ? LONGEST_PRESS_MS : 0);
});
first("mousedown", (event) => {
  // The system counts a mouse's clicks, but not every system counts a finger's.
  secondTap ||= nearLastTap && event.detail > 1;
  if (secondTap) swallow(event);
});
first("pointerup", (event) => {
  releaseIn(CLICK_DUE_MS);
  if (secondTap) return;
  // Elsewhere, a double click selects a word.
  if (pressed || /** @type {Element} */ (event.target).closest(".map-scroller"))
    sessionStorage.setItem(LAST_TAP, JSON.stringify(placeAndTime(event)));
  else mayRepeat();
});
first("pointercancel", () => releaseIn(0));
first("click", (event) => {
  if (secondTap && event.detail > 0) swallow(event);
  pressed = null;
  releaseIn(0);
});
first("keydown", (event) => {
  secondTap = false;
  mayRepeat();
  const inText = event.target instanceof HTMLTextAreaElement;
  if (event.repeat && event.key === "Enter" && !inText) swallow(event);
});
