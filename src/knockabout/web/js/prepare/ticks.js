// Lists of things to tick. A text field holds their names, so any other can be typed beside them.

import { capitalised, el } from "../dom.js";

/** @import { Pickable, PickList } from "./types.js" */

/** @type {Record<string, string>} */
const NOTES = { partly: "in part", marker: "marker", none: "not in a fight" };

/** @param {HTMLInputElement} input */
function namesIn(input) {
  return input.value
    .split(/[,;]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** @param {string} name */
function squeezed(name) {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export class TickList {
  /** @param {PickList} list @param {HTMLInputElement} input */
  constructor(list, input) {
    this.list = list;
    this.input = input;
    this.count = el("small");
    this.boxes = list.options.map(({ name, given }) =>
      el("input", {
        type: "checkbox",
        disabled: given,
        oninput: ({ target }) => this.#set(name, target.checked),
      }),
    );
    const ticks = list.options.map((option, index) => tick(option, this.boxes[index]));
    this.element = el(
      "details",
      {},
      el("summary", {}, capitalised(list.title), " ", this.count),
      el("div", { class: "tick-list" }, ticks),
    );
    this.show();
  }

  /** Ticks what the text field names. */
  show() {
    const names = new Set(namesIn(this.input).map(squeezed));
    const { options, most } = this.list;
    options.forEach(({ name, given }, index) => {
      this.boxes[index].checked = given || names.has(squeezed(name));
    });
    const picked = this.boxes.filter((box) => box.checked && !(most && box.disabled)).length;
    this.count.textContent = most ? `${picked} of ${most}` : `${picked || ""}`;
  }

  /** @param {string} name @param {boolean} on */
  #set(name, on) {
    const others = namesIn(this.input).filter((one) => squeezed(one) !== squeezed(name));
    this.input.value = (on ? [...others, name] : others).join(", ");
  }
}

/** @param {Pickable} option @param {HTMLInputElement} box */
function tick({ name, support }, box) {
  const note = support in NOTES && el("small", {}, ` ${NOTES[support]}`);
  return el("label", { class: "tick" }, box, el("span", {}, capitalised(name), note));
}
