// The party's wounds, in the words that the campaign page, the editor and the table share.

import { capitalised, el, field } from "../dom.js";
import { leaveFor, openDialog } from "../forms.js";
import { post } from "../transport.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Changed, FightChanges, Member, Unfinished } from "./types.js" */

const NO_LONGER_MATTERS = "The party has moved on, and nothing of this fight is left to put back.";

/** All but its HP. @param {Member} member */
export function wear({ temp_hp, exhaustion, pools }) {
  return [
    temp_hp && `${temp_hp} temporary HP`,
    exhaustion && `exhaustion ${exhaustion}`,
    ...pools.map(({ name, left, most }) => left < most && `${name} ${left}/${most}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Member} member @param {Unfinished[]} unfinished */
export function unsavedNotes(member, unfinished) {
  return unfinished.flatMap(({ name, pcs }) =>
    pcs
      .filter(({ id }) => id === member.id)
      .map(({ changes }) => el("small", {}, `When “${name}” ends: ${changes.join(" · ")}`)),
  );
}

/** @template {Changed} Pc @param {Pc[]} pcs @param {(pc: Pc) => Child} [more] */
export function changeList(pcs, more) {
  const lines = pcs
    .filter(({ changes }) => changes.length)
    .map((pc) =>
      el(
        "li",
        {},
        el("p", {}, el("b", {}, pc.name), " ", capitalised(pc.changes.join(" · "))),
        more?.(pc),
      ),
    );
  return el("ul", { class: "stack" }, lines.length ? lines : el("li", {}, "Nobody has changed."));
}

/** @param {number} fightId @param {boolean} on @param {number} [revision] the fight's, as it was shown */
export function setRehearsal(fightId, on, revision) {
  const seen = revision === undefined ? "" : `&revision=${revision}`;
  return post(`/fights/${fightId}/rehearsal?on=${on}${seen}`);
}

/** @param {Attributes} attributes */
function rehearsalTick(attributes) {
  const tick = el("input", { type: "checkbox", ...attributes });
  return field("It was a rehearsal: the party does not keep these wounds", tick);
}

/** A fight's changes with the tick that makes it a rehearsal, and what the GM has done with that. */
export class RehearsalChoice {
  /** @type {boolean | null} null leaves the fight as it is, whatever another tab has made it */
  chosen = null;

  /** @param {FightChanges | null} party @returns {Child[]} */
  draw(party) {
    if (!party?.can_switch || this.chosen === party.rehearsal) this.chosen = null;
    if (!party) return [];
    const { pcs, rehearsal, can_switch } = party;
    if (!can_switch) return [changeList(pcs), el("small", {}, NO_LONGER_MATTERS)];
    const otherwise = rehearsal ? "If it counts" : "As a rehearsal";
    const onchange = (/** @type {any} */ { target }) => {
      this.chosen = target.checked === rehearsal ? null : target.checked;
    };
    const checked = this.chosen ?? rehearsal;
    return [
      changeList(pcs),
      rehearsalTick({ checked, onchange, "data-key": `rehearsal ${rehearsal}` }),
      ...pcs
        .filter(({ if_switched }) => if_switched.length)
        .map(({ name, if_switched: changes }) =>
          el("small", {}, `${otherwise}, ${name}: ${changes.join(" · ")}`),
        ),
    ];
  }
}

/** @param {string} planPath @param {boolean} [rehearsal] */
export async function startFight(planPath, rehearsal = false) {
  await post(`${planPath}/fights?rehearsal=${rehearsal}`);
  return leaveFor("./");
}

/** First shows any wounds that would come from a fight that was never ended. @param {string} planPath @param {Unfinished[]} unfinished */
export function startForReal(planPath, unfinished) {
  if (!unfinished.length) return startFight(planPath);
  const content = unfinished.flatMap(({ id, name, pcs }) => [
    el("p", {}, `“${name}” has not ended. The party takes its wounds into this fight.`),
    changeList(pcs),
    rehearsalTick({ name: `${id}` }),
  ]);
  const submit = async (/** @type {FormData} */ ticked) => {
    for (const id of ticked.keys()) await setRehearsal(Number(id), true);
    return startFight(planPath);
  };
  openDialog("Start with these wounds?", content, { label: "Start", submit })
    .querySelector(/** @type {"button"} */ (".primary"))
    ?.focus();
  return null;
}
