// The bestiary search, and everyone who is not a PC.

import { capitalised, el, field, fill } from "../dom.js";
import { acting, form, Refusal } from "../forms.js";
import { get } from "../transport.js";
import { report } from "./plan.js";
import { groupRow } from "./roster.js";
import { addCreature } from "./sheet.js";

/** @import { Panel, Plan } from "./plan.js" */
/** @import { AddMonsters, Matches } from "./types.js" */

/** @param {Plan} plan @returns {Panel} */
export function foesPanel(plan) {
  const input = el("input", {
    type: "search",
    name: "name",
    placeholder: "frost giant, or 6 hobgoblin",
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "done",
  });
  const matches = el("ul", { class: "matches", "aria-label": "Matches" });
  const roster = el("ul", { class: "roster" });

  /** @param {string} query @returns {Promise<Matches>} */
  const lookUp = (query) => get("/bestiary", { query, edition: plan.view.edition });

  /** @param {string} query */
  const nothingFor = (query) =>
    el(
      "li",
      { class: "faint" },
      `No monster matches “${query}”. Import it in the `,
      el("a", { href: "library.html" }, "library"),
      ", or enter it by hand.",
    );

  function clear() {
    input.value = "";
    fill(matches);
    input.focus();
  }

  async function suggest() {
    const query = input.value;
    if (!query.trim()) return fill(matches);
    const { count, creatures, library_problem } = await lookUp(query);
    const srd = Boolean(library_problem);
    if (query !== input.value) return;
    const offers = creatures.map(({ name, size, type, cr, hp }) => {
      const facts = [srd && "SRD", `${capitalised(size)} ${type}`, cr && `CR ${cr}`, `HP ${hp}`];
      const label = [
        el("b", {}, count === 1 ? name : `${count} \u00d7 ${name}`),
        el("small", {}, facts.filter(Boolean).join(" · ")),
      ];
      const add = async () => {
        await plan.edit({ type: "monsters", name, count, srd });
        if (input.value === query) clear();
      };
      return el("li", {}, acting(label, add));
    });
    const link = el("a", { href: "library.html" }, "Your library");
    const note =
      srd && el("li", { class: "problem" }, link, " cannot be read, so these are only the SRDs'.");
    fill(matches, note, offers.length ? offers : nothingFor(query));
  }

  /** @param {string} query */
  async function addLikeliest(query) {
    try {
      const { count, creatures, library_problem } = await lookUp(query);
      if (!creatures.length)
        throw new Refusal(library_problem || `No monster matches “${query}”.`, { field: "name" });
      /** @type {AddMonsters} */
      const edit = { type: "monsters", name: creatures[0].name, count };
      // The GM may have meant a monster of their own.
      if (library_problem) {
        const add = () => plan.edit({ ...edit, srd: true }).then(clear);
        const offer = `Add the SRD's ${edit.name}`;
        throw new Refusal(library_problem, { field: "name", offers: [[offer, add]] });
      }
      await plan.edit(edit);
    } catch (error) {
      input.value ||= query;
      throw error;
    }
  }

  /** The field is cleared at once, so that a quick typist can go on to the next. */
  function submit() {
    const query = input.value;
    if (!query.trim()) return;
    clear();
    report(search, plan.waitFor(addLikeliest(query)));
  }

  const search = form({ role: "search" }, submit, field("Add monsters", input));
  input.addEventListener("input", () => report(search, suggest()));
  const element = el(
    "div",
    { class: "stack" },
    search,
    matches,
    roster,
    acting("Enter a creature by hand", () => addCreature(plan, false)),
  );
  const empty = el("li", { class: "faint" }, "Type a name, with a number if you like, then Enter.");
  return {
    element,
    show({ groups }) {
      const rows = groups.filter(({ pc }) => !pc).map((group) => groupRow(plan, group));
      fill(roster, rows.length ? rows : empty);
    },
  };
}
