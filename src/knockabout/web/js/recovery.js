// The page for a damaged campaign: repair it, restore it, or start afresh.

import { backUp, replaceCampaign, restore, restoring } from "./campaign/backups.js";
import { button, byId, el, fill } from "./dom.js";
import { acting } from "./forms.js";
import { toggleTheme } from "./theme.js";
import { get } from "./transport.js";

/** @import { Recovery, SafetyCopy } from "./types.js" */

const REPAIRING = {
  title: "Repair the campaign?",
  label: "Repair",
  warning: "All that can be read stays, and the rest goes. The file as it is now is kept first.",
  done: "Repaired",
};
const STARTING_AFRESH = {
  title: "Start afresh?",
  label: "Start afresh",
  warning: "The new campaign has no fights, encounters or party. The damaged file is kept first.",
  done: "A new campaign",
};

/** @param {string} title @param {string} detail @param {HTMLElement} control */
function choice(title, detail, control) {
  const words = el("div", {}, el("h3", {}, title), el("small", {}, detail));
  return el("li", { class: "row" }, words, control);
}

/** @param {SafetyCopy} copy */
function safetyCopy({ name, saved_at }) {
  const saved = new Date(saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const ask = () =>
    replaceCampaign(restoring(name), { path: "/recovery/copy", query: { name } }, show);
  return choice(saved, name, button("Restore", ask, { "aria-label": `Restore: ${name}` }));
}

/** @param {boolean} isDamaged */
function choices(isDamaged) {
  return [
    choice(
      "Go back to a backup",
      "It is checked first.",
      button("Restore a backup", () => restore(show)),
    ),
    choice(
      "Carry on with all that can be read",
      "You are told what is left out.",
      button("Repair", () => replaceCampaign(REPAIRING, { path: "/recovery/repair" }, show)),
    ),
    choice(
      "Save all that can be read as a backup",
      "Nothing here changes.",
      acting("Back up the campaign", backUp),
    ),
    isDamaged &&
      choice(
        "Begin an empty campaign",
        "Your library stays as it is.",
        button("Start afresh", () =>
          replaceCampaign(STARTING_AFRESH, { path: "/recovery/fresh" }, show),
        ),
      ),
  ];
}

async function show() {
  /** @type {Recovery} */
  const { path, damage, copies } = await get("/recovery");
  byId("heading").textContent = damage ? "The campaign is damaged" : "Safety copies and repair";
  byId("state").textContent = damage
    ? `${path} cannot be used: ${damage}. Whatever you choose, that file is kept.`
    : `The campaign is at ${path}`;
  byId("onward").hidden = Boolean(damage);
  fill(byId("choices"), choices(Boolean(damage)));
  byId("safety-copies").hidden = !copies.length;
  fill(byId("copies"), copies.map(safetyCopy));
}

byId("theme").addEventListener("click", toggleTheme);
addEventListener("pageshow", () =>
  show().catch((error) => (byId("trouble").textContent = error.message)),
);
