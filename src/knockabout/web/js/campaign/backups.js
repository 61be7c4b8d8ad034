// Backing the whole campaign up, and restoring it.

import { el } from "../dom.js";
import { openDialog } from "../forms.js";
import { download, request } from "../transport.js";
import { chooseFile } from "./files.js";

/** @typedef {{title: string, label: string, warning: string, done: string}} Wording */

/** @param {string[]} damage */
function damageList(damage) {
  return el("p", { class: "problem" }, damage.join("\n"));
}

export async function backUp() {
  const today = new Date().toLocaleDateString("sv");
  const headers = await download("/backup", `knockabout-${today}.sqlite`);
  const damage = JSON.parse(headers.get("Knockabout-Damage") ?? "[]");
  if (!damage.length) return;
  openDialog("The campaign is damaged", [
    el("p", {}, "The backup holds all that can be read, and can be restored. Keep older ones too."),
    damageList(damage),
    el("p", {}, el("a", { class: "button", href: "recovery.html" }, "Safety copies and repair")),
  ]);
}

/**
 * Asks first, then replaces the campaign, and says where the old one is kept.
 * @param {Wording} wording
 * @param {{path: string, query?: Record<string, string>, body?: File}} replacement
 * @param {() => Promise<unknown>} onReplaced
 */
export function replaceCampaign(wording, { path, query, body }, onReplaced) {
  const address = `${path}?${new URLSearchParams(query)}`;
  const submit = async () => {
    const { kept_at, damage } = await (await request(address, { method: "POST", body })).json();
    await onReplaced();
    openDialog(wording.done, [
      damage.length > 0 && [el("p", {}, "This damage was found:"), damageList(damage)],
      el("p", {}, `The campaign as it was is kept at ${kept_at}`),
    ]);
  };
  const warning = el("p", {}, wording.warning);
  openDialog(wording.title, [warning], { label: wording.label, submit });
}

/** @param {string} name a file's @returns {Wording} */
export function restoring(name) {
  return {
    title: "Restore this backup?",
    label: "Restore",
    warning: `“${name}” replaces the party, and every fight and encounter here. A copy of them is kept first.`,
    done: "Restored",
  };
}

/** @param {() => Promise<unknown>} onRestored */
export function restore(onRestored) {
  chooseFile("", (file) =>
    replaceCampaign(restoring(file.name), { path: "/uploads/backup", body: file }, onRestored),
  );
}
