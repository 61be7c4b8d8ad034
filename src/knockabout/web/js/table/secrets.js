// What the players can see, and the GM's say in it.

import { button, el, field, select } from "../dom.js";
import { openDialog } from "../forms.js";
import { input } from "./dialogs/form.js";
import { inOrder, showRefusal } from "./inputs.js";
import { send, sendFromForm, sending } from "./requests.js";
import { state } from "./state.js";

/** @import { Creature } from "../types.js" */

/** @type {Record<string, string>} */
const ALLEGIANCES = { party: "a friend", foes: "a foe", unknown: "on no side" };

export function playersButton() {
  const { players_see_it } = state.view;
  return button(players_see_it ? "Hide from players" : "Show players", () =>
    inOrder(() => showPlayers(!players_see_it)).catch(showRefusal),
  );
}

/** No unsaved field, earlier refusal or other tab holds this up. @param {boolean} show_players */
function showPlayers(show_players) {
  const ask = () => send({ ...state.view.preferences, type: "preferences", show_players });
  return ask().catch((error) => (error.kind === "stale" ? ask() : Promise.reject(error)));
}

/** @param {Creature} creature */
export function playersLine(creature) {
  const { concealment, name, allegiance } = creature.players;
  if (creature.gone || (creature.pc && !concealment)) return null;
  const words = concealment
    ? `The players do not see it: ${concealment}.`
    : `The players ${state.view.players_see_it ? "" : "will "}see ${name}, ${ALLEGIANCES[allegiance]}.`;
  return el(
    "div",
    { class: "row players-line" },
    el("small", {}, words),
    creature.players.can_reveal &&
      button("Reveal", sending({ type: "edit", creature: creature.id, hidden: false })),
    !creature.pc && button("Disguise\u2026", () => openDisguiseDialog(creature)),
  );
}

/** @param {Creature} creature */
function openDisguiseDialog({ id, name, players }) {
  /** @type {[string, string][]} */
  const seemings = [["", "as its attacks show"], ...Object.entries(ALLEGIANCES)];
  const content = [
    input("The players know it as", "known_as", { value: players.known_as, placeholder: name }),
    field("It seems", select({ name: "seems" }, seemings, players.seems)),
  ];
  openDialog(`A disguise for ${name}`, content, {
    label: "Save",
    submit: (form) => sendFromForm({ type: "edit", creature: id, ...Object.fromEntries(form) }),
  });
}
