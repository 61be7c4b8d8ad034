// The open question, in words to say aloud, with every way to answer it.

import { button, byId, capitalised, el, fill, percent } from "../dom.js";
import { isBeingTyped } from "../forms.js";
import { declarationToggles } from "./declaration.js";
import { entry, focusEntry, showEntry } from "./entry.js";
import { keyed } from "./keys.js";
import { sending } from "./requests.js";
import { painter, state } from "./state.js";

/** @import { Prompt, Question } from "../types.js" */

/** @type {Record<string, string>} */
const KEYS = { pass: "P", fail: "F", "natural 20": "C", "natural 1": "O", yes: "Y", no: "N" };
const MOST_SQUARES_LISTED = 8;
const TOGETHER = "dice-together";

const above = el("div", { class: "stack" });
const below = el("div", { class: "stack" });
byId("prompt").append(above, entry, below);

let pickedId = "";
let rememberedId = "";
let asked = "";

export function renderPrompt() {
  const { prompt } = state.view;
  const hadFocus = byId("prompt").contains(document.activeElement);
  byId("prompt").hidden = !prompt;
  if (!prompt) {
    showEntry([]);
    fill(below);
    // Not the map or the button that began it, where one Enter too many would do it all again.
    if (asked && hadFocus) byId("panel").focus({ preventScroll: true });
    asked = rememberedId = "";
    return;
  }
  const question = prompt.questions.find(({ id }) => id === pickedId) ?? prompt.questions[0];
  const together = localStorage.getItem(TOGETHER) === "yes";
  const isChoice = question.kind === "choice";
  const isTyped = !isChoice || question.takes_feet;
  fill(
    above,
    context(),
    el("h2", { tabindex: -1 }, question.text),
    question.secret && el("small", {}, "For the GM alone"),
    odds(),
  );
  showEntry(isTyped ? [question, ...(together && !isChoice ? prompt.ahead : [])] : []);
  fill(
    below,
    isChoice ? options(question) : rolls(prompt, question),
    !prompt.has_begun &&
      // Beside another creature's choice, they would be taken for its own.
      (!isChoice || question.who === prompt.command.actor) &&
      state.declared?.action.name === prompt.command.action &&
      declarationToggles(),
    others(prompt, question),
    footer(prompt, together),
  );
  if (asked === `${question.id} ${state.view.revision}`) return;
  asked = `${question.id} ${state.view.revision}`;
  if (isBeingTyped(document.activeElement)) return;
  byId("panel").scrollTo(0, 0);
  if (isTyped) focusEntry();
  else above.querySelector("h2")?.focus({ preventScroll: true });
}

/** The reasons and the arithmetic since the last roll, such as why it has advantage. */
function context() {
  const lines = state.view.narration.at(-1) ?? [];
  const recent = lines.slice(lines.findLastIndex(({ kind }) => kind === "roll") + 1).slice(-3);
  return (
    state.view.prompt?.has_narration &&
    el("p", { class: "faint" }, recent.map(({ text }) => text).join(" "))
  );
}

function odds() {
  const { preview, view } = state;
  const expected =
    view.prompt && !view.prompt.has_begun && view.map && view.prompt.command.targets?.length === 1;
  const chances = (preview?.chances ?? []).map(({ label, chance }) =>
    el("li", {}, el("b", {}, `${preview?.exact ? "" : "~"}${percent(chance)}`), ` ${label}`),
  );
  // Its room is kept while the odds are on their way, so that no button moves under a finger.
  return expected && el("ul", { class: "odds", "aria-label": "Odds" }, chances);
}

/** @param {Question} question @param {object} [answer] */
function replying(question, answer = {}) {
  return sending({ type: "answer", replies: [{ question: question.id, ...answer }] });
}

/** @param {Question} question */
function options(question) {
  const { options, squares, can_remember } = question;
  const remember = can_remember && rememberedId === question.id;
  // A long list of squares is for the map, where the keyboard's cursor reaches them too.
  // The first is the rules' suggestion.
  const onlyOnMap = state.view.map && Object.keys(squares).length > MOST_SQUARES_LISTED;
  const choices = options
    .filter((choice, nth) => !(nth && onlyOnMap && Object.hasOwn(squares, choice)))
    .map((choice) =>
      keyed(capitalised(choice), KEYS[choice], replying(question, { choice, remember }), {
        class: choice === "yes" && "primary",
      }),
    );
  return [
    Object.keys(squares).length > 0 &&
      el("small", {}, "Tap a marked square. For a large creature, it is the top left one."),
    el("div", { class: "row even options" }, choices),
    can_remember && el("div", { class: "row even quiet" }, standing(question)),
  ];
}

/** Of several ways to say yes, the GM says which is meant by always. @param {Question} question */
function standing(question) {
  const [first, ...others] = question.options;
  const isChoosing = rememberedId === question.id;
  const choose = () => {
    rememberedId = isChoosing ? "" : question.id;
    painter.render();
  };
  return [
    others.length > 1
      ? button("Always\u2026", choose, { "aria-pressed": isChoosing })
      : button("Always", replying(question, { choice: first, remember: true })),
    button("Never", replying(question, { choice: others.at(-1), remember: true })),
    isChoosing && el("small", { role: "status" }, "Tap the answer to give each time."),
  ];
}

/** @param {Prompt} prompt @param {Question} question */
function rolls(prompt, question) {
  const all = prompt.questions.filter(({ kind }) => kind !== "choice");
  const roll = sending({ type: "answer", replies: all.map(({ id }) => ({ question: id })) });
  const rulings = question.rulings.map(({ key, title }) =>
    keyed(capitalised(title), KEYS[key], replying(question, { ruling: key })),
  );
  return [
    el(
      "div",
      { class: "row even" },
      keyed(all.length > 1 ? `Roll all ${all.length}` : "Roll for me", "R", roll, {
        class: prompt.app_rolls && "primary",
      }),
      keyed("Roll the rest", "A", sending({ type: "answer", roll_the_rest: true })),
    ),
    rulings.length > 0 && el("div", { class: "row even rulings" }, rulings),
  ];
}

/** The rest of a batch, which can be answered in any order. @param {Prompt} prompt @param {Question} open */
function others(prompt, open) {
  const rows = prompt.questions
    .filter((question) => question !== open)
    .map((question) => {
      const pick = () => {
        pickedId = question.id;
        painter.render();
      };
      const verdicts = (question.rulings ?? []).filter(
        ({ key }) => key === "pass" || key === "fail",
      );
      const buttons = verdicts.map(({ key, title }) =>
        button(capitalised(title), replying(question, { ruling: key }), {
          "aria-label": `${question.text}: ${title}`,
        }),
      );
      return el("li", {}, button(question.text, pick), buttons);
    });
  return rows.length > 0 && el("ul", { class: "batch" }, rows);
}

/** @param {Prompt} prompt @param {boolean} together */
function footer(prompt, together) {
  const toggle = () => {
    localStorage.setItem(TOGETHER, together ? "no" : "yes");
    painter.render();
    focusEntry();
  };
  return el(
    "div",
    { class: "row even quiet" },
    prompt.ahead.length > 0 && button("Dice together", toggle, { "aria-pressed": together }),
    prompt.can_go_back && keyed("Back", "B", sending({ type: "back" })),
    button("Cancel", sending({ type: "undo" })),
    prompt.waiting > 0 && el("small", {}, `Edits waiting: ${prompt.waiting}`),
  );
}
