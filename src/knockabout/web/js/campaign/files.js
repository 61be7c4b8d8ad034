// Files in and out of the campaign.

import { el } from "../dom.js";

/** Asks the user for a file. @param {string} accept @param {(file: File) => unknown} onChosen */
export function chooseFile(accept, onChosen) {
  const input = el("input", { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && onChosen(input.files[0]));
  input.click();
}

/** @param {string} name an encounter's */
export function encounterFilename(name) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["encounter"];
  return `${words.join("-")}.toml`;
}
