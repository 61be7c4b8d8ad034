// The controls of the editor's forms, whose values are the text that was typed.

import { capitalised, el, field, select } from "../dom.js";
import { openDialog } from "../forms.js";

/** @import { Attributes } from "../dom.js" */

const OTHER = "\n"; // which no name can be

export class Fields {
  /** @param {Record<string, string>} values */
  constructor(values) {
    this.values = values;
  }

  /** @param {string} name @param {Attributes} attributes */
  input(name, attributes) {
    return el("input", { name, value: this.values[name], autocomplete: "off", ...attributes });
  }

  /** @param {string} label @param {string} name @param {Attributes} [attributes] */
  text(label, name, attributes = {}) {
    return field(label, this.input(name, attributes));
  }

  /** @param {string} label @param {string} name @param {string | number} [placeholder] @param {Attributes} [attributes] */
  number(label, name, placeholder = "", attributes = {}) {
    return this.text(label, name, { inputmode: "numeric", placeholder, ...attributes });
  }

  /** @param {string} label @param {string} name */
  tick(label, name) {
    return field(label, el("input", { name, type: "checkbox", checked: !!this.values[name] }));
  }

  /** Names with commas between, typed or picked. @param {string} label @param {string} name @param {string[]} offered @param {string} placeholder */
  list(label, name, offered, placeholder) {
    const input = this.input(name, { placeholder, autocapitalize: "none" });
    const picker = select({ "aria-label": `Add to ${label}` }, [["", "Add…"], ...offered]);
    picker.addEventListener("change", () => {
      if (picker.value)
        input.value = [input.value.replace(/[,\s]+$/, ""), picker.value].filter(Boolean).join(", ");
      picker.value = "";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    // The keyboard types into the field itself: on a closed list, each arrow key would add a name.
    picker.tabIndex = -1;
    return el("div", { class: "list-field" }, field(label, input), picker);
  }

  /**
   * One of a few names, or any other that is typed.
   * @param {string} label @param {string} name @param {string[]} offered @param {string} value @param {string} [example] of another
   */
  pick(label, name, offered, value, example = "") {
    const typed = this.input(name, { value, placeholder: example, autocapitalize: "none" });
    if (value && !offered.includes(value)) return field(label, typed);
    const options = offered.map((one) => pair(one, capitalised(one)));
    const picker = select({ name }, [pair("", "None"), ...options, pair(OTHER, "Other…")], value);
    picker.addEventListener("input", () => {
      if (picker.value !== OTHER) return;
      picker.replaceWith(typed);
      typed.select();
    });
    return field(label, picker);
  }
}

/** @param {string} value @param {string} label @returns {[string, string]} */
export function pair(value, label) {
  return [value, label];
}

/** With "" for each box that is not ticked. @param {HTMLFormElement} form @returns {Record<string, string>} */
export function valuesOf(form) {
  const named = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[name]")]);
  return Object.fromEntries([...named.map(({ name }) => [name, ""]), ...new FormData(form)]);
}

/** @param {string} title @param {Parameters<typeof openDialog>[1]} content @param {string} label @param {(form: Record<string, string>) => unknown} send */
export function openForm(title, content, label, send) {
  const dialog = openDialog(title, content, { label, submit: () => send(valuesOf(form)) });
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  dialog.classList.add("sheet");
  return dialog;
}
