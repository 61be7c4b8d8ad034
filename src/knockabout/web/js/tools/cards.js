// The dialog that prints an encounter's cards.

import { el } from "../dom.js";
import { acting, openDialog } from "../forms.js";
import { openInTab, postJson, saveFile } from "./documents.js";

/** @param {Record<string, any>} encounter */
export function printCards(encounter) {
  const make = async () => (await postJson("/cards", encounter)).text();
  // They are made at once, since a browser blocks a tab that opens long after its tap.
  let made = make().catch(() => null);
  const cards = async () => {
    const html = (await made) ?? (await make());
    made = Promise.resolve(html);
    return html;
  };
  const filename = `${encounter.name ?? "Encounter"} cards.html`;
  const print = acting("Print", async () => (await openInTab(await cards())).print(), {
    class: "primary",
  });
  openDialog("Cards", [
    el("p", {}, "A card for each creature, and a page for each rule. They fit A4 and Letter."),
    el(
      "div",
      { class: "row" },
      print,
      acting("Open in a tab", async () => openInTab(await cards())),
      acting("Save as a file", async () => saveFile(new Blob([await cards()]), filename)),
    ),
  ]);
  print.focus();
}
