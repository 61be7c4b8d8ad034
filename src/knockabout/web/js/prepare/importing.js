// PCs from another tool's files. What would change is shown before anything does.

import { button, capitalised, el, field, select } from "../dom.js";
import { act, openDialog, Refusal } from "../forms.js";
import { request } from "../transport.js";

/** @import { Plan } from "./plan.js" */
/** @import { Arrival, Arrivals } from "./types.js" */

const [UPDATE, ADD, SKIP] = ["update", "add", "skip"];

/** @param {Plan} plan */
export function importButton(plan) {
  const files = el("input", {
    type: "file",
    multiple: true,
    hidden: true,
    accept: ".json,.txt,application/json",
  });
  const choose = button("Import PCs\u2026", () => files.click());
  files.addEventListener("change", () => {
    const chosen = [...(files.files ?? [])];
    files.value = "";
    if (chosen.length) act(choose, () => read(plan, chosen));
  });
  return [choose, files];
}

/** One bad file does not lose the others. @param {Plan} plan @param {File[]} files */
async function read(plan, files) {
  /** @type {Arrivals[]} */
  const readings = [];
  /** @type {string[]} */
  const faults = [];
  for (const file of files) {
    try {
      /** @type {Arrivals} */
      const found = await (
        await request("/uploads/characters", { method: "POST", body: file })
      ).json();
      readings.push(found);
      faults.push(...found.skipped.map((fault) => `${file.name}: ${fault}. It is left out.`));
    } catch (error) {
      faults.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  if (!readings.length) throw new Refusal(faults.join("\n"));
  const pcs = readings.flatMap((reading) => reading.pcs);
  const content = [faults.map((fault) => el("p", { class: "problem" }, fault)), pcs.map(card)];
  const submit = (/** @type {FormData} */ form) => {
    const wanted = pcs.flatMap(({ sheet, wounds, member }, nth) => {
      const way = form.get(`pc ${nth}`);
      return way === SKIP ? [] : [{ sheet, wounds, member: way === UPDATE ? member : null }];
    });
    if (!wanted.length) throw new Refusal("Every one is left out.");
    // The GM has just chosen to add any namesake.
    const anyway = pcs.some(({ member }) => member);
    const { party_revision } = readings[0];
    return plan.edit({ type: "import", pcs: wanted, party_revision, anyway }).catch((error) => {
      if (error.kind !== "stale") throw error;
      throw new Refusal(error.message, { offers: [["Show it again", () => read(plan, files)]] });
    });
  };
  openDialog("Import into the party", content, { label: "Import", submit });
}

/** @param {Arrival} pc @param {number} nth */
function card({ name, about, member, member_name, changes, to_define, warnings }, nth) {
  /** @type {[string, string][]} */
  const ways = [
    [ADD, "Add as a new PC"],
    [SKIP, "Leave out"],
  ];
  if (member) ways.unshift([UPDATE, `Update ${member_name}, who keeps all wounds and spent slots`]);
  const lines = (/** @type {string[]} */ some, /** @type {string} */ kind) =>
    some.length > 0 &&
    el(
      "ul",
      { class: kind },
      some.map((line) => el("li", {}, capitalised(line))),
    );
  return el(
    "section",
    { class: "card stack arrival", "aria-label": name },
    el("h3", {}, name),
    el("small", {}, about),
    field(`What to do with ${name}`, select({ name: `pc ${nth}` }, ways)),
    lines(member && !changes.length ? ["Nothing has changed."] : changes, "changes"),
    lines(warnings, "doubts"),
    to_define.length > 0 &&
      el(
        "small",
        {},
        `Kept by name, for you to define: ${to_define.map((one) => one.name).join(", ")}.`,
      ),
  );
}
