// What this fight does to the party's record, and the ways to say otherwise.

import { changeList, setRehearsal } from "../campaign/wounds.js";
import { byId, el, fill } from "../dom.js";
import { acting } from "../forms.js";
import { post } from "../transport.js";
import { inOrder } from "./inputs.js";
import { load, state } from "./state.js";

/** @import { FightChanges, InFight } from "../campaign/types.js" */

export function renderParty() {
  const { id, over, party } = state.view;
  const panel = byId("party");
  // While a fight that counts is under way, there is nothing to say.
  panel.hidden = !party || !(over || party.rehearsal || party.pcs.some(({ since }) => since));
  if (!party || panel.hidden) return fill(panel);
  const { rehearsal, pcs } = party;

  /** @param {string} label @param {() => Promise<unknown>} send @param {string} [spoken] */
  const control = (label, send, spoken) =>
    acting(label, () => send().then(() => inOrder(() => load(id))), { "aria-label": spoken });
  /** @param {InFight} pc */
  const standing = ({ id: member, name, unsaved, since, record }) => {
    if (rehearsal || !since) return null;
    const path = `/fights/${id}/wounds?${new URLSearchParams({ member })}`;
    return el(
      "div",
      { class: "row" },
      el("small", {}, `${unsaved ? "Not saved. " : ""}Now ${record}, after ${since}.`),
      unsaved && control("Save it anyway", () => post(path), `Save it anyway: ${name}`),
    );
  };
  return fill(
    panel,
    el("h2", {}, rehearsal ? "A rehearsal" : "The party"),
    el("small", {}, summary(party)),
    over && changeList(pcs, standing),
    (over || rehearsal) &&
      party.can_switch &&
      control(rehearsal ? "Make it count" : "It was a rehearsal: put it back", () =>
        setRehearsal(id, !rehearsal),
      ),
  );
}

/** @param {FightChanges} party */
function summary({ rehearsal, pcs }) {
  if (rehearsal) return "Nothing that happens here changes the party.";
  const overtaken = pcs.find(({ since }) => since);
  return overtaken
    ? `The party has moved on since this fight began: ${overtaken.since} came later. What happens here now is saved only if you say so, at the end.`
    : "These changes are saved, and the next fight starts with them.";
}
