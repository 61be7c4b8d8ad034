// The encounter editor.

import { encounterFilename } from "../campaign/files.js";
import { startFight, startForReal } from "../campaign/wounds.js";
import { byId, el, fill } from "../dom.js";
import { act, acting, leaveFor, openDialog } from "../forms.js";
import { toggleTheme } from "../theme.js";
import { printCards, testFight } from "../tools.js";
import { download, get } from "../transport.js";
import { Board } from "./board.js";
import { foesPanel } from "./foes.js";
import { forecastPanel } from "./forecast.js";
import { mapPanel } from "./painter.js";
import { partyPanel } from "./party.js";
import { Plan, report } from "./plan.js";
import { rulesPanel } from "./rules.js";

/** @import { Panel } from "./plan.js" */

// Read now, since opening the plan rewrites the address.
const cameWithMap = new URLSearchParams(location.search).has("map");

/** The top bar. Returns what keeps it up to date. @param {Plan} plan */
function furnishBar(plan) {
  /** @param {() => unknown} work */
  const onceSaved = (work) => () => plan.saved().then(work);
  const source = () => get(`${plan.path}/source`);
  const hasParty = () => plan.view.groups.some(({ member }) => member);
  const more = () => {
    /** @param {string} label @param {() => unknown} work */
    const choice = (label, work) =>
      acting(label, async () => {
        await onceSaved(work)();
        dialog.close();
      });
    const choices = [
      choice("Export an encounter file", () =>
        download(`${plan.path}/encounter`, encounterFilename(plan.view.name)),
      ),
      choice("Print cards", async () => void printCards(await source())),
      choice("Test this fight", async () => void testFight(await source(), plan.view.picture)),
      choice("Light or dark", toggleTheme),
    ];
    const dialog = openDialog(plan.view.name, [el("div", { class: "stack" }, choices)]);
  };
  const undo = acting("Undo", () => plan.rewind("undo"));
  const redo = acting("Redo", () => plan.rewind("redo"));
  const rehearse = acting(
    "Rehearse",
    onceSaved(() => startFight(plan.path, true)),
  );
  const start = () => startForReal(plan.path, hasParty() ? plan.view.unfinished : []);
  fill(
    byId("actions"),
    undo,
    redo,
    acting("Export, cards, test…", more),
    rehearse,
    acting("Start the fight", onceSaved(start), { class: "primary" }),
  );

  const showName = plan.bindText(/** @type {HTMLInputElement} */ (byId("name")), "name");
  byId("back").addEventListener("click", (event) => {
    event.preventDefault();
    act(
      byId("back"),
      onceSaved(() => leaveFor("campaign.html")),
    );
  });
  addEventListener("keydown", (event) => {
    const { value = "", type = "" } = /** @type {HTMLInputElement} */ (event.target);
    const isTyping = value && ["text", "search", "number", "textarea"].includes(type);
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    if (isTyping || document.querySelector("dialog")) return;
    event.preventDefault();
    report(byId("saved"), plan.rewind(key === "y" || event.shiftKey ? "redo" : "undo"));
  });
  return () => {
    showName();
    rehearse.hidden = !hasParty();
    document.title = `${plan.view.name} · Knockabout`;
    undo.disabled = !plan.view.can_undo;
    redo.disabled = !plan.view.can_redo;
  };
}

/** @param {Plan} plan */
function furnish(plan) {
  const board = new Board(plan);
  const painter = mapPanel(plan, board);
  const forecast = forecastPanel(plan);
  /** @type {[string, Panel][]} */
  const panels = [
    ["Foes", foesPanel(plan)],
    ["Party", partyPanel(plan)],
    ["Map", painter],
    ["Rules", rulesPanel(plan)],
    ["Forecast", forecast],
  ];
  const showBar = furnishBar(plan);
  let open = 0;

  const show = () => {
    const { view } = plan;
    const [, panel] = panels[open];
    // With no map to show, the forecast has its room.
    byId("board").hidden = view.mapless || panel === forecast;
    byId("forecast").hidden = !byId("board").hidden;
    showBar();
    panel.show(view);
    if (!byId("board").hidden) board.show(view);
    else if (panel !== forecast) forecast.show(view);
  };
  /** @param {number} index */
  const choose = (index) => {
    open = index;
    const [title, panel] = panels[index];
    tabs.forEach((tab, at) => {
      tab.setAttribute("aria-selected", `${at === index}`);
      tab.tabIndex = at === index ? 0 : -1;
    });
    byId("panel").setAttribute("aria-label", title);
    byId("panel").replaceChildren(panel.element);
    board.take(panel === painter ? painter.inHand() : null);
    history.replaceState({ tab: index }, "");
    show();
  };
  // They wait for the open panel's fields, so that a refused entry is never left out of sight.
  const tabs = panels.map(([title], index) =>
    acting(title, () => choose(index), { role: "tab", "aria-controls": "panel" }),
  );
  fill(byId("tabs"), tabs);
  byId("tabs").addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs[(open + step + tabs.length) % tabs.length];
    next.focus();
    next.click();
  });

  plan.onChange = show;
  byId("editor").hidden = false;
  byId("saved").textContent = "Saved";
  choose(history.state?.tab ?? (cameWithMap ? panels.findIndex(([, one]) => one === painter) : 0));
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || report(byId("saved"), plan.reload()),
  );
}

Plan.open()
  .then(furnish)
  .catch((error) => fill(byId("trouble"), error.message));
