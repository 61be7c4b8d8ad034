// Pasted text and dropped or chosen files go to the inbox.

import { byId } from "../dom.js";
import { act, Refusal, submitWith } from "../forms.js";
import { request } from "../transport.js";
import { amounts, tell } from "./news.js";
import { drawOwn } from "./own.js";
import { refresh, show } from "./state.js";

/** @import { Outcome } from "./types.js" */
/** @typedef {{saved: Outcome[], own?: string[], faults: string[]}} Reading */

// The server refuses more too, but a browser that is still sending shows no reason.
const LARGEST_UPLOAD_MB = 200;

const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
const files = /** @type {HTMLInputElement} */ (byId("files"));

export function listenForImports() {
  pasted.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    submitWith(pasted, readPasted);
  });
  byId("choose").addEventListener("click", () => files.click());
  files.addEventListener("change", () => {
    readFiles(files.files);
    files.value = "";
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (/** @type {Element} */ (target).closest("input, textarea, dialog")) return;
    if (clipboardData?.files.length) return readFiles(clipboardData.files);
    const text = clipboardData?.getData("text/plain");
    if (text) readFiles([new File([text], "")]);
  });
  const carriesFiles = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.includes("Files");
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") readFiles(event.dataTransfer?.files);
    });
  }
}

async function readPasted() {
  const text = pasted.value;
  if (!text.trim()) throw new Refusal("Paste a stat block first.", { field: pasted.name });
  const reading = await upload(new File([text], "")).catch(({ message }) => {
    throw new Refusal(message, { field: pasted.name });
  });
  await showRead([reading]);
  if (!reading.faults.length && pasted.value === text) pasted.value = "";
}

let earlierFiles = Promise.resolve();

/** One bad file does not lose the others, nor one drop another. @param {Iterable<File> | null | undefined} chosen */
function readFiles(chosen) {
  const sources = [...(chosen ?? [])];
  const read = async () => {
    const readings = [];
    for (const file of sources) {
      tell(`Reading ${file.name || "the pasted text"}\u2026`);
      const failed = (/** @type {Error} */ { message }) => ({
        saved: [],
        faults: [`${placeOf(file)}: ${message}`],
      });
      readings.push(await upload(file).catch(failed));
    }
    await showRead(readings);
  };
  if (sources.length) earlierFiles = earlierFiles.then(() => act(byId("news"), read));
}

/** @param {File} file */
function placeOf(file) {
  return file.name || "The pasted text";
}

/** @param {File} file @returns {Promise<Reading>} */
async function upload(file) {
  if (file.size > LARGEST_UPLOAD_MB * 1e6)
    throw new Error(`is larger than the limit of ${LARGEST_UPLOAD_MB} MB`);
  const path = `/uploads/library?${new URLSearchParams({ filename: file.name })}`;
  /** @type {{saved: Outcome[], own: string[], skipped: string[]}} */
  const { saved, own, skipped } = await (
    await request(path, { method: "POST", body: file })
  ).json();
  return {
    saved,
    own,
    faults: skipped.map((fault) => `${placeOf(file)}: ${fault}. It is left out.`),
  };
}

/** @param {Reading[]} readings */
async function showRead(readings) {
  const saved = readings.flatMap((reading) => reading.saved);
  const faults = readings.flatMap((reading) => reading.faults);
  const namesakes = saved
    .filter(({ was, name }) => was !== name)
    .map(({ was, name }) => `Another "${was}" is waiting to be checked, so this one is "${name}".`);
  const own = readings.flatMap((reading) => reading.own ?? []);
  const news = [
    saved.length > 0 && `Read ${amounts(saved)}.`,
    own.length > 0 && `Your library now has ${own.map((name) => `"${name}"`).join(", ")}.`,
  ];
  tell(news.filter(Boolean).join(" "), namesakes, faults);
  if (own.length) await drawOwn();
  if (!saved.length) return;
  await refresh();
  /** @type {HTMLInputElement} */ (byId("search")).value = "";
  await show("inbox", saved[0]);
}
