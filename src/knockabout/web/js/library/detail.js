// The open creature or map: its name, what can be done with it, and its warnings.

import { byId, el, fill } from "../dom.js";
import { acting, leaveFor } from "../forms.js";
import { get } from "../transport.js";
import { creatureBody } from "./creature.js";
import { Draft } from "./draft.js";
import { mapBody } from "./map.js";
import { accept, exportToFile, remove } from "./moving.js";
import { state } from "./state.js";

export async function drawDetail() {
  const { where, open } = state;
  const detail = byId("detail");
  const item = open && (await get(`/stores/${where}/${open.kind}`, { name: open.name }));
  if (open !== state.open) return; // another has been opened meanwhile
  byId("intake").hidden = Boolean(item);
  detail.hidden = !item;
  if (!item) return fill(detail);

  const draft = new Draft(where, item);
  const header = el("header", { class: "stack" });
  const notices = el("div", { class: "stack notices" });
  const heading = el("h2");
  const buttons = el("div", { class: "row" });
  header.append(el("div", { class: "row" }, heading, buttons));
  const update = () => {
    heading.textContent = draft.item.name;
    fill(buttons, buttonsFor(draft));
    fill(notices, noticesFor(draft));
  };
  draft.addEventListener("saved", update);
  update();
  fill(detail, header, notices, item.kind === "map" ? mapBody(draft) : creatureBody(draft));
  detail.parentElement?.scrollTo(0, 0);
}

/** @param {Draft<any>} draft */
function buttonsFor(draft) {
  const { where, item } = draft;
  const paint = async () => {
    const { name } = where === "inbox" ? (await accept([draft.item]))[0] : draft.item;
    return leaveFor(`prepare.html?${new URLSearchParams({ map: name })}`);
  };
  // An edit that is on its way may rename it.
  const discard = () => draft.answered.then(() => remove(where, [draft.item]));
  const isMap = item.kind === "map";
  const add = item.taken ? "Keep both" : "Add to library";
  return [
    isMap && acting("Paint its heights", paint, { class: "primary" }),
    where === "inbox" &&
      acting(add, () => accept([draft.item]), { class: !isMap && "primary", "data-key": "add" }),
    item.taken && acting("Replace mine", () => accept([draft.item], true)),
    where === "library" && acting("Export", () => exportToFile([draft.item])),
    acting(where === "inbox" ? "Discard" : "Delete", discard, { waits: false }),
  ];
}

/** @param {Draft<any>} draft */
function noticesFor(draft) {
  const { name, taken, hides_srd, warnings } = draft.item;
  const dismiss = () =>
    draft.save(
      () => ({ dismiss_warnings: true }),
      (item) => item.warnings,
    );
  const shadow = `"${name}" is also an SRD monster. Adding it to an encounter ${draft.where === "inbox" ? "will give" : "gives"} yours, unless you rename it. Those that have the SRD's keep it.`;
  return [
    taken && el("p", { class: "notice" }, `Your library already has a "${name}".`),
    hides_srd && el("p", { class: "notice" }, shadow),
    warnings.length > 0 &&
      el(
        "div",
        { class: "notice warnings" },
        el(
          "ul",
          { "aria-label": "Warnings" },
          warnings.map((/** @type {string} */ warning) => el("li", {}, warning)),
        ),
        acting("I have checked these", dismiss),
      ),
  ];
}
