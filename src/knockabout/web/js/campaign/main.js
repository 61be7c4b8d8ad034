// The campaign page: what to play next.

import { byId, el, fill } from "../dom.js";
import { act, acting, leaveFor, openDialog, Refusal } from "../forms.js";
import { toggleTheme } from "../theme.js";
import { download, get, post, request } from "../transport.js";
import { backUp, restore } from "./backups.js";
import { chooseFile, encounterFilename } from "./files.js";
import { drawPoster } from "./poster.js";
import {
  changeList,
  rehearsalTick,
  setRehearsal,
  startFight,
  startForReal,
  unsavedNotes,
  wear,
} from "./wounds.js";

/** @import { Child } from "../dom.js" */
/** @import { Poster } from "./poster.js" */
/** @import { DamagedPlan, Fight, FightChanges, Member, Overview, Unfinished } from "./types.js" */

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

/** @param {string} name @param {Child[]} content @param {(entries: FormData) => string} path */
function confirmDelete(name, content, path) {
  const submit = async (/** @type {FormData} */ entries) => {
    await request(path(entries), { method: "DELETE" }).finally(show);
  };
  openDialog(`Delete “${name}”?`, content, { label: "Delete", submit });
}

/** @param {FightChanges} party */
function changesForm({ pcs, rehearsal }) {
  return [changeList(pcs), rehearsalTick("rehearsal", rehearsal)];
}

/** @param {Fight} fight */
function deleteFight({ id, name, party, revision }) {
  const content = [
    el("p", {}, "Its whole story goes, and that cannot be undone."),
    ...(party ? changesForm(party) : []),
  ];
  confirmDelete(
    name,
    content,
    (ticked) => `/fights/${id}?revision=${revision}&rehearsal=${ticked.has("rehearsal")}`,
  );
}

/** @param {Fight} fight @param {FightChanges} party */
function showChanges({ id, name }, party) {
  const submit = (/** @type {FormData} */ ticked) =>
    setRehearsal(id, ticked.has("rehearsal")).then(show);
  openDialog(`Wounds from “${name}”`, changesForm(party), { label: "Save", submit });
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
            party && action("Wounds", () => showChanges(fight, party)),
            action("Copy", () => editCopy({ fight: id })),
            action("Export", () => download(`${path}/encounter`, encounterFilename(name))),
          ],
      action("Delete", () => deleteFight(fight)),
    ),
  );
}

/** @param {Poster | DamagedPlan} plan @param {Unfinished[]} unfinished */
function planPoster(plan, unfinished) {
  const path = `/plans/${plan.id}`;
  const action = actionsOf(path, plan.name);
  const warning = "That cannot be undone. Fights that were started from it stay.";
  const remove = action("Delete", () =>
    confirmDelete(plan.name, [el("p", {}, warning)], () => `${path}?revision=${plan.revision}`),
  );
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

/** @param {Poster} example */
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
  const { on_table, fights, party, unfinished, plans, examples } = await get("/campaign");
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
