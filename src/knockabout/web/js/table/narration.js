// What has happened, with its arithmetic, and the same for a screen reader.

import { byId, el, fill, keepAtItsEnd } from "../dom.js";
import { state } from "./state.js";

let told = "";

keepAtItsEnd(byId("narration"));

export function renderNarration() {
  const { narration, prompt, id, revision } = state.view;
  if (told === `${id} ${revision}`) return;
  told = `${id} ${revision}`;
  const steps = narration.map((lines) =>
    el(
      "p",
      {},
      lines.map(({ text, kind }) => el("span", { class: kind }, `${text} `)),
    ),
  );
  const first =
    "Place the tokens by dragging them, then roll initiative. In a turn, tap a square to move and a foe to attack.";
  fill(
    byId("narration"),
    steps.length
      ? steps
      : el(
          "p",
          { class: "faint" },
          state.view.map ? first : "Roll initiative. In a turn, tap a foe to attack.",
        ),
  );
  byId("narration").scrollTop = byId("narration").scrollHeight;
  const story = (narration.at(-1) ?? []).filter(({ kind }) => kind === "story").slice(-3);
  byId("announcer").textContent = [
    ...story.map(({ text }) => text),
    prompt?.questions[0].text,
  ].join(" ");
}
