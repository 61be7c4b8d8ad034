// Fields that save themselves. An entry stays in its field, through any redraw, until it is accepted.

import { listen, savedValues, showValue, valueOf } from "../redraw.js";
import { released } from "../taps.js";
import { asRefused, goToField, placeBeside, Refusal, refusalNote, unmark } from "./refusals.js";

/** @import { Control } from "../redraw.js" */
/** @typedef {(value: any) => unknown} Save is given the trimmed text, or a tick's true or false */

const TYPING_PAUSE_MS = 500;

/** @type {Map<Control, Entry>} */
const entries = new Map();

/** What has been put in a field since it last showed the saved value. */
class Entry {
  save = /** @type {Save} */ (() => {});
  /** @type {string | boolean | null} */
  sent = null;
  answered = Promise.resolve();
  typing = false;
  timer = 0;
  /** @type {{message: string, note: HTMLElement} | null} */
  refusal = null;
  #settle = () => {};
  /** @type {Promise<void>} once it is saved or put back */
  settled = new Promise((resolve) => (this.#settle = resolve));

  /** @param {Control} control */
  constructor(control) {
    this.control = control;
    control.toggleAttribute("data-unsaved", true);
    entries.set(control, this);
  }

  /** Sends what is in the field, unless that has been done. */
  commit() {
    clearTimeout(this.timer);
    const value = valueOf(this.control);
    const { validationMessage } = this.control;
    if (value === this.sent) return this.#then(() => {});
    this.sent = value;
    return this.#attempt(() => {
      if (validationMessage) throw new Refusal(validationMessage);
      return this.save(typeof value === "string" ? value.trim() : value);
    });
  }

  /** Shows the saved value again. */
  drop() {
    if (entries.get(this.control) !== this) return;
    clearTimeout(this.timer);
    this.#clearRefusal();
    entries.delete(this.control);
    this.control.removeAttribute("data-unsaved");
    showValue(this.control, savedValues.get(this.control));
    this.#settle();
  }

  /** @param {() => unknown} work */
  #attempt(work) {
    const { control, sent } = this;
    return this.#then(async () => {
      const before = savedValues.get(control);
      showValue(control, sent);
      try {
        await work();
        await released();
        this.#clearRefusal();
      } catch (error) {
        showValue(control, before);
        await released();
        this.#refuse(asRefused(error));
      }
    });
  }

  /** @param {() => unknown} step */
  #then(step) {
    const answered = this.answered.then(step).then(() => {
      if (this.answered === answered && !this.typing && !this.refusal) this.drop();
    });
    return (this.answered = answered);
  }

  /** @param {import("./refusals.js").Refused} refused */
  #refuse({ message, offers = [] }) {
    if (entries.get(this.control) !== this) return;
    this.#clearRefusal();
    const putBack = () => this.drop();
    const note = refusalNote(
      new Refusal(message, { offers: [...offers, ["Put it back", putBack]] }),
      (act) => (act === putBack ? act() : this.#attempt(act)),
    );
    this.refusal = { message, note };
    placeBeside(this.control, note);
  }

  #clearRefusal() {
    this.refusal?.note.remove();
    this.refusal = null;
    unmark(this.control);
  }
}

/**
 * Makes a control save itself when it is changed. Give it a `data-key` if `fill` draws it again.
 * @template {Control} Made
 * @param {Made} control
 * @param {Save} save throws to refuse
 * @param {{whileTyping?: boolean}} [how] to save at each pause in the typing as well
 */
export function saving(control, save, { whileTyping = false } = {}) {
  savedValues.set(control, valueOf(control));
  /** A redraw may have kept an earlier control in this one's place. @param {string} type @param {(entry: Entry, event: any) => unknown} handle */
  const on = (type, handle, begins = false) =>
    listen(control, type, (event) => {
      const entry = entries.get(event.target) ?? (begins && new Entry(event.target));
      if (entry) handle(Object.assign(entry, { save }), event);
    });
  const finish = (/** @type {Entry} */ entry) => {
    entry.typing = false;
    return entry.commit();
  };
  const typed = (/** @type {Entry} */ entry) => {
    entry.typing = true;
    clearTimeout(entry.timer);
    if (whileTyping) entry.timer = setTimeout(() => entry.commit(), TYPING_PAUSE_MS);
  };
  on("input", typed, true);
  listen(control, "change", ({ target }) => {
    // Leaving a field reports a change that was saved, or put back, before.
    if (!entries.has(target) && valueOf(target) === savedValues.get(target)) return;
    finish(Object.assign(entries.get(target) ?? new Entry(target), { save }));
  });
  on("blur", finish);
  on("keydown", (entry, { key }) => key === "Escape" && entry.drop());
  on("redrawn", (entry) => {
    if (!entry.control.isConnected) finish(entry).then(() => entry.drop());
    else if (entry.refusal) placeBeside(entry.control, entry.refusal.note);
  });
  return control;
}

/** @param {Element | null} control */
export function isBeingTyped(control) {
  return entries.get(/** @type {Control} */ (control))?.typing ?? false;
}

/**
 * Resolves once every entry on the page has been saved, and throws if one is refused.
 * @param {() => unknown} goOn is offered, with the refused entries put back
 */
export async function allSaved(goOn) {
  const answers = [...entries.values()].map((entry) => {
    // What stood in its way may have gone.
    if (entry.refusal) entry.sent = null;
    entry.typing = false;
    return entry.commit();
  });
  await Promise.all(answers);
  const refused = [...entries.values()].filter(({ refusal }) => refusal);
  if (!refused.length) return;
  const [{ control, refusal, settled }] = refused;
  goToField(control);
  const label = control.labels?.[0]?.querySelector("span")?.textContent ?? control.ariaLabel;
  const without = () => {
    for (const entry of refused) entry.drop();
    return goOn();
  };
  const reason = `${refusal?.message}`.replace(`${label}: `, "");
  throw new Refusal(`${label ? `“${label}”` : "An entry"} is not saved: ${reason}`, {
    offers: [["Go on without it", without]],
    unsaved: { control, settled },
  });
}
