// "Test this fight": the lab plays an encounter many times, while the table stays free.

import { el, field, fill, select } from "../dom.js";
import { acting, leaveFor, openDialog, Refusal } from "../forms.js";
import { refusalNote } from "../forms/refusals.js";
import { post } from "../transport.js";
import { openInTab, postJson, saveFile } from "./documents.js";

/** @import { Verdict } from "../types.js" */

/** @type {[string, string][]} */
const TACTICS = [
  ["default", "Sensible"],
  ["naive", "Naive"],
  ["ruthless", "Ruthless"],
];
/** @type {[string, string][]} */
const FIGHTS = [300, 1000, 5000].map((count) => [`${count}`, count.toLocaleString("en")]);

/**
 * @param {Record<string, any>} encounter
 * @param {string | null} [picture] the campaign's picture for its map, if it has one
 */
export function testFight(encounter, picture = null) {
  const tactics = select({ onchange: run }, TACTICS);
  const fights = select({ onchange: run }, FIGHTS);
  const body = el("div", { class: "stack", "aria-live": "polite" });
  const settings = [field("Everyone's tactics", tactics), field("Fights", fights)];
  const dialog = openDialog("Test this fight", [el("div", { class: "fields" }, settings), body]);
  let running = new AbortController();
  dialog.addEventListener("close", () => running.abort());
  run();

  async function run() {
    running.abort();
    const { signal } = (running = new AbortController());
    const bar = el("progress", { "aria-label": "Fights played" });
    const count = el("p", { class: "faint", "aria-live": "off" }, "Starting\u2026");
    fill(body, el("div", { class: "row even" }, bar), count);
    try {
      const trial = { encounter, tactics: tactics.value, fights: Number(fights.value) };
      for await (const news of jsonLines(await postJson("/trials", trial, signal))) {
        if (news.error) throw new Error(news.error);
        if (news.verdict) return show(news.verdict);
        Object.assign(bar, { max: news.of, value: news.done });
        count.textContent = `${news.done} of ${news.of} fights played`;
      }
      throw new Error("The test stopped before it had a result.");
    } catch (error) {
      if (signal.aborted) return;
      const refusal = new Refusal(/** @type {Error} */ (error).message, {
        offers: [["Try again", run]],
      });
      fill(
        body,
        refusalNote(refusal, (offer) => offer()),
      );
    }
  }

  /** @param {Verdict} verdict */
  function show({ answer: [headline, ...rest], ignored, unused, examples, report }) {
    const filename = `${encounter.name ?? "Encounter"} report.html`;
    const watch = async (/** @type {object} */ replay) => {
      await post("/replays", { encounter, picture, ...replay });
      return leaveFor("/");
    };
    fill(
      body,
      el("h3", {}, headline),
      rest.map((line) => el("p", {}, line)),
      ignored.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, `Abilities that were not played: ${ignored.length}`),
          el("p", { class: "faint" }, ignored.join("; ")),
        ),
      unused.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, "What they had and never used"),
          unused.map((line) => el("p", { class: "faint" }, line)),
        ),
      el(
        "div",
        { class: "row" },
        acting("Open the report", () => openInTab(report), { class: "primary" }),
        acting("Save it as a file", () => saveFile(new Blob([report]), filename)),
      ),
      examples.map(({ title, story, replay }) =>
        el(
          "div",
          { class: "card stack" },
          el("p", {}, story),
          el(
            "div",
            { class: "row" },
            // They share a key, so that only one replay is started.
            acting(title, () => watch(replay), { "data-key": "watch" }),
          ),
        ),
      ),
      el(
        "small",
        {},
        "A replay opens at the table, where Redo and Undo step through it. A fight in progress waits under Campaign.",
      ),
    );
  }
}

/** @param {Response} response one JSON value on each line */
async function* jsonLines(response) {
  const stream = /** @type {ReadableStream} */ (response.body);
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
