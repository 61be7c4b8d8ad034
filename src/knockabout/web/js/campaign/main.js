// The campaign page: what to play next.

import { byId, el, fill } from "../dom.js";
import { act, acting, leaveFor, openDialog, Refusal } from "../forms.js";
import { toggleTheme } from "../theme.js";
import { download, get, post, request } from "../transport.js";
import { backUp, restore } from "./backups.js";
import { chooseFile, encounterFilename } from "./files.js";
import { drawPoster } from "./poster.js";
import {
  RehearsalChoice,
  setRehearsal,
  startFight,
  startForReal,
  unsavedNotes,
  wear,
} from "./wounds.js";

/** @import { Child } from "../dom.js" */
/** @import { DamagedPlan, ExamplePoster, Fight, Member, Overview, PlanPoster, Unfinished } from "./types.js" */

/** Makes the buttons of one row or poster. @param {string} path @param {string} name */
function actionsOf(path, name) {
  /** @param {string} label @param {() => unknown} work @param {boolean} [primary] */
  return (label, work, primary = false) =>
    acting(label, work, {
      class: primary && "primary",
      "aria-label": `${label}: ${name}`,
      "data-key": `${label} ${path}`,
    });
}

/** @param {string} path which puts a fight on the table */
async function play(path) {
  await post(path);
  return leaveFor("./");
}

/** @param {object} origin */
async function editCopy(origin) {
  return leaveFor(`prepare.html?id=${(await post("/plans", origin)).id}`);
}

/**
 * A dialog about one fight or encounter. If that has changed meanwhile, it is shown as it now is.
 * @template {{id: number | string}} Subject
 * @param {Subject} subject
 * @param {(overview: Overview) => Subject[]} among
 * @param {{title: string, label: string, draw: (now: Subject) => Child[], send: (now: Subject) => Promise<unknown>}} how
 */
function openAbout(subject, among, { title, label, draw, send }) {
  const content = el("div", { class: "stack" }, draw(subject));
  const submit = async () => {
    try {
      await send(subject);
    } catch (error) {
      const now = among(await show()).find(({ id }) => id === subject.id);
      if (!now) return;
      fill(content, draw((subject = now)));
      throw error;
    }
    await show();
  };
  openDialog(title, [content], { label, submit });
}

/** @param {Fight} fight */
function deleteFight(fight) {
  const choice = new RehearsalChoice();
  openAbout(fight, ({ fights }) => fights, {
    title: `Delete “${fight.name}”?`,
    label: "Delete",
    draw: ({ party }) => [
      el("p", {}, "Its whole story goes, and that cannot be undone."),
      ...choice.draw(party),
    ],
    send({ id, revision }) {
      const rehearsal = choice.chosen === null ? "" : `&rehearsal=${choice.chosen}`;
      return request(`/fights/${id}?revision=${revision}${rehearsal}`, { method: "DELETE" });
    },
  });
}

/** @param {Fight} fight */
function showChanges(fight) {
  const [choice, title] = [new RehearsalChoice(), `Wounds from “${fight.name}”`];
  if (!fight.party?.can_switch) return void openDialog(title, choice.draw(fight.party));
  openAbout(fight, ({ fights }) => fights, {
    title,
    label: "Save",
    draw: ({ party }) => choice.draw(party),
    send: async ({ id, revision }) =>
      choice.chosen === null || setRehearsal(id, choice.chosen, revision),
  });
}

/** @param {PlanPoster | DamagedPlan} plan */
function deletePlan(plan) {
  openAbout(plan, ({ plans }) => plans, {
    title: `Delete “${plan.name}”?`,
    label: "Delete",
    draw: () => [el("p", {}, "That cannot be undone. Fights that were started from it stay.")],
    send: ({ id, revision }) => request(`/plans/${id}?revision=${revision}`, { method: "DELETE" }),
  });
}

/** @param {Fight} fight @param {boolean} onTable */
function fightRow(fight, onTable) {
  const { id, name, over, party } = fight;
  const path = `/fights/${id}`;
  const action = actionsOf(path, name);
  const played = new Date(`${fight.played_at.replace(" ", "T")}Z`);
  const facts = [
    onTable && "On the table",
    party?.rehearsal && "Rehearsal",
    over ? "Over" : fight.round ? `Round ${fight.round}` : "Not begun",
    fight.has_question && "A question is open",
    played.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  const about = fight.damaged
    ? el(
        "p",
        { class: "problem" },
        "Damaged. ",
        el("a", { href: "recovery.html" }, "Repair it"),
        ", or restore a backup.",
      )
    : el("small", {}, facts.filter(Boolean).join(" · "));
  return el(
    "li",
    { class: "row" },
    el("div", {}, el("h3", {}, name), about),
    el(
      "div",
      { class: "row" },
      fight.damaged
        ? []
        : [
            action(over ? "Open" : "Resume", () => play(`${path}/resume`), !over),
            party && action("Wounds", () => showChanges(fight)),
            action("Copy", () => editCopy({ fight: id })),
            action("Export", () => download(`${path}/encounter`, encounterFilename(name))),
          ],
      action("Delete", () => deleteFight(fight)),
    ),
  );
}

/** @param {PlanPoster | DamagedPlan} plan @param {Unfinished[]} unfinished */
function planPoster(plan, unfinished) {
  const path = `/plans/${plan.id}`;
  const action = actionsOf(path, plan.name);
  const remove = action("Delete", () => deletePlan(plan));
  if ("damage" in plan) {
    const damage = el("p", { class: "problem" }, plan.damage);
    return el("li", { class: "poster card" }, el("h3", {}, plan.name), damage, remove);
  }
  const edit = { class: "button", href: `prepare.html?id=${plan.id}` };
  return drawPoster(plan, [
    action("Start", () => startForReal(path, plan.has_party ? unfinished : []), true),
    plan.has_party && action("Rehearse", () => startFight(path, true)),
    el("a", { ...edit, "aria-label": `Edit: ${plan.name}` }, "Edit"),
    action("Copy", () => editCopy({ plan: plan.id })),
    remove,
  ]);
}

/** @param {ExamplePoster} example */
function examplePoster(example) {
  const path = `/examples/${example.id}`;
  const action = actionsOf(path, example.name);
  return drawPoster(example, [
    action("Play", () => play(`${path}/fights`), true),
    action("Copy and edit", () => editCopy({ example: example.id })),
  ]);
}

/** @param {Member} member @param {Unfinished[]} unfinished */
function memberCard(member, unfinished) {
  const { name, dead, hp, max_hp } = member;
  return el(
    "li",
    { class: "card" },
    el("p", {}, el("b", {}, name), " ", dead ? "Dead" : `HP ${hp}/${max_hp}`),
    !dead && el("small", {}, wear(member)),
    unsavedNotes(member, unfinished),
  );
}

/** @param {string} id @param {string} title @param {string} listClass @param {HTMLElement[]} items */
function showSection(id, title, listClass, items) {
  byId(id).hidden = !items.length;
  fill(byId(id), el("h2", {}, title), el("ul", { class: listClass }, items));
}

async function show() {
  /** @type {Overview} */
  const overview = await get("/campaign");
  const { on_table, fights, party, unfinished, plans, examples } = overview;
  const isNew = !fights.length && !plans.length;
  byId("greeting").textContent = isNew ? "Blows that move people" : "Your campaign";
  byId("advice").textContent = isNew
    ? "Knockdowns, knockback and ledges for D&D 5e. Play an example now, or prepare a fight of your own."
    : "Every fight is saved as you play. Starting one leaves the others just as they were.";
  const rows = fights.map((fight) => fightRow(fight, fight.id === on_table));
  showSection(
    "party",
    "The party",
    "members",
    party.map((one) => memberCard(one, unfinished)),
  );
  showSection("fights", "Fights", "fights card", rows);
  showSection(
    "plans",
    "Prepared encounters",
    "posters",
    plans.map((plan) => planPoster(plan, unfinished)),
  );
  showSection("examples", "Examples", "posters", examples.map(examplePoster));
  return overview;
}

/** @param {File} file */
async function load(file) {
  const path = `/plans/file?${new URLSearchParams({ name: file.name })}`;
  const reply = await request(path, { method: "POST", body: file }).catch(({ message }) => {
    throw new Refusal(`Not loaded. ${message}`);
  });
  const { id } = await reply.json();
  return leaveFor(`prepare.html?id=${id}`);
}

byId("theme").addEventListener("click", toggleTheme);
byId("back-up").addEventListener("click", () => act(byId("back-up"), backUp));
byId("restore").addEventListener("click", () => restore(show));
byId("load").addEventListener("click", () =>
  chooseFile(".toml,.txt", (file) => act(byId("load"), () => load(file))),
);
function refresh() {
  show().then(
    () => fill(byId("trouble")),
    (error) => fill(byId("trouble"), error.message),
  );
}
// Also when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
