// The library's page: import, check, correct, search and export.

import { byId } from "../dom.js";
import { act } from "../forms.js";
import { toggleTheme } from "../theme.js";
import { drawDetail } from "./detail.js";
import { listenForImports } from "./intake.js";
import { drawKept } from "./kept.js";
import { drawList } from "./list.js";
import { tell } from "./news.js";
import { drawOwn } from "./own.js";
import { drawDamage } from "./repair.js";
import { refresh, show, state, views } from "./state.js";

async function showIntake() {
  tell("");
  await show(state.where, null);
  byId("pasted").focus();
}

async function start() {
  await Promise.all([refresh(), drawKept(), drawOwn(), drawDamage()]);
  const isUntouched = !state.open && document.activeElement !== byId("pasted");
  if (isUntouched && state.rows.inbox.length) await show("inbox", state.rows.inbox[0]);
}

Object.assign(views, { drawList, drawDetail });
byId("theme").addEventListener("click", toggleTheme);
byId("import").addEventListener("click", () => act(byId("import"), showIntake));
listenForImports();
start().catch((error) => tell("", [], [error.message]));
