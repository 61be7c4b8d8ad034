// How the action in hand is used: its manner, slot, option and form, and any edge that the GM gives it.

import { button, capitalised, el, select } from "../dom.js";
import { released } from "../taps.js";
import { get } from "../transport.js";
import { inTurn, showRefusal } from "./inputs.js";
import { redeclare } from "./intent.js";
import { keyed } from "./keys.js";
import { painter, state } from "./state.js";

/** @import { Child } from "../dom.js" */
/** @import { Declared, How } from "./state.js" */

const MOST_OPTION_BUTTONS = 6;

/** The forms that the action in hand may take, the default first. */
let forms = { of: /** @type {unknown} */ (null), list: [{ name: "", summary: "" }] };

export function declarationToggles() {
  const { declared, view } = state;
  if (!declared) return null;
  const { action, how } = declared;
  const eitherOr = (/** @type {"manner" | "edge"} */ key, /** @type {string[]} */ words) =>
    words.map((word) => {
      const on = how[key] === word;
      return toggle(capitalised(word), on, { [key]: on ? undefined : word });
    });
  const toggles = [
    ...eitherOr("edge", action.rolls_to_hit ? ["advantage", "disadvantage"] : []),
    ...eitherOr("manner", action.manners),
    !view.map &&
      !action.several &&
      toggle("From over 5 ft", Boolean(how.from_afar), { from_afar: !how.from_afar }),
  ].filter(Boolean);
  return [
    slotRow(declared),
    optionList(declared),
    row(changeToggles(declared)),
    amountList(declared),
    action.takes_form && formList(declared),
    row(toggles),
  ];
}

/** @param {Declared} declared */
function slotRow({ action: { slots }, how }) {
  const chosen = slots.indexOf(Number(how.slot || slots[0]));
  const buttons = slots.map((slot, nth) =>
    keyed(
      slot || "Free",
      nth === (chosen + 1) % slots.length ? "L" : "",
      () => inTurn(() => redeclare({ slot })),
      {
        "aria-label": slot ? `Level ${slot}` : "Free",
        "aria-pressed": nth === chosen,
      },
    ),
  );
  return slots.length > 1 && row([el("small", {}, "Slot"), ...buttons]);
}

/** @param {Declared} declared */
function optionList({ action: { options }, how }) {
  const chosen = how.option || options[0];
  if (options.length <= MOST_OPTION_BUTTONS)
    return row(options.map((option) => toggle(capitalised(option), option === chosen, { option })));
  const named = options.map(
    (option) => /** @type {[string, string]} */ ([option, capitalised(option)]),
  );
  return select({ "aria-label": "Option", onchange: choosing("option") }, named, chosen);
}

/** A list's handler. @param {"option" | "form" | "amount"} key */
function choosing(key) {
  return (/** @type {{target: HTMLSelectElement}} */ { target: { value } }) =>
    inTurn(() => redeclare({ [key]: value }));
}

/** Such as metamagic. @param {Declared} declared */
function changeToggles({ action, how }) {
  const chosen = how.changes ?? [];
  return action.changes.map((name) => {
    const on = chosen.includes(name);
    const changes = on ? chosen.filter((one) => one !== name) : [...chosen, name];
    return toggle(capitalised(name.replace(/ spell\b/i, "")), on, { changes });
  });
}

/** Never a field, since a tablet's keyboard would cover the map. @param {Declared} declared */
function amountList({ action: { amounts }, how }) {
  if (!amounts) return null;
  const { least, most, unit } = amounts;
  const all = Array.from({ length: Math.max(0, most - least + 1) }, (_, nth) => least + nth);
  if (all.length <= MOST_OPTION_BUTTONS) {
    const toggles = all.map((amount) =>
      toggle(`${amount}`, amount === Number(how.amount), { amount }),
    );
    return row([
      el("small", {}, capitalised(unit)),
      toggle("As fits", !Number(how.amount), { amount: 0 }),
      ...toggles,
    ]);
  }
  const named = all.map(
    (amount) => /** @type {[string, string]} */ ([`${amount}`, `${amount} ${unit}`]),
  );
  const attributes = { "aria-label": "Amount", onchange: choosing("amount") };
  return select(
    attributes,
    [["0", `As fits, up to ${most} ${unit}`], ...named],
    `${how.amount ?? 0}`,
  );
}

/** @param {Child[]} toggles */
function row(toggles) {
  return toggles.length > 0 && el("div", { class: "row even toggles" }, toggles);
}

/** @param {Declared} declared */
function formList(declared) {
  loadForms(declared);
  /** @type {[string, string][]} */
  const options = forms.list.map(({ name, summary }) => [name, `${name}: ${summary}`]);
  const onchange = choosing("form");
  const attributes = { "aria-label": "Form", "aria-busy": !options.length, onchange };
  return select(
    attributes,
    options.length ? options : [["", "Listing the forms\u2026"]],
    declared.how.form,
  );
}

/** A GM who wants the default does not wait for them. @param {Declared} declared */
async function loadForms({ action, how: { slot, option } }) {
  const how = { slot: slot || null, option: option || null };
  const query = { creature: state.selectedId, action: action.name, ...how };
  const of = JSON.stringify([state.view.id, query]);
  if (forms.of === of) return;
  forms = { of, list: [] };
  try {
    const list = await get(`/fights/${state.view.id}/forms`, query);
    await released();
    if (forms.of === of) forms.list = list;
    painter.render();
  } catch (error) {
    await showRefusal(error);
    forms.of = null;
  }
}

/** @param {string} label @param {boolean} on @param {How} change */
function toggle(label, on, change) {
  return button(label, () => inTurn(() => redeclare(change)), { "aria-pressed": on });
}
