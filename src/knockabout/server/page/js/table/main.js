// The GM's table.

import { byId, el, fill } from "../dom.js";
import "../theme.js";
import { get, subscribe } from "../transport.js";
import { renderAftermath } from "./aftermath.js";
import { drawTokens, renderMarks, viewport } from "./battlefield.js";
import { renderCreature } from "./creature.js";
import { openKeys } from "./dialogs/menu.js";
import { takeKeys } from "./entry.js";
import { putDown } from "./intent.js";
import { listenForKeys } from "./keys.js";
import { renderNarration } from "./narration.js";
import { renderOrder } from "./order.js";
import { renderNotice, renderPrompt } from "./prompt.js";
import { renderReminders } from "./reminders.js";
import { inTurn, load, painter, state } from "./state.js";
import { renderTopBar } from "./top-bar.js";

painter.draw = drawTokens;
painter.idle = takeKeys;
painter.cannotOpen = (reason) =>
  fill(
    byId("creature"),
    el("p", { class: "problem" }, `This fight cannot be opened: ${reason}`),
    el("a", { class: "button", href: "campaign.html" }, "Campaign"),
  );
painter.render = () => {
  for (const render of [
    renderTopBar,
    renderOrder,
    renderMarks,
    renderNarration,
    renderNotice,
    renderPrompt,
    renderReminders,
    renderAftermath,
    renderCreature,
  ])
    render();
};
byId("zoom").append(viewport.zoomControls);

/** Keeps up with another tab, and with a server that has been restarted. @param {{fight: number | null, revision: number}} onTable */
function follow({ fight, revision }) {
  inTurn(async () => {
    if (fight === null) return location.replace("campaign.html");
    if (!state.view) {
      state.words = await get("/table");
      listenForKeys({
        M: () => viewport.scroller.focus(),
        Escape: () => inTurn(putDown),
        "?": openKeys,
      });
    }
    return fight !== state.view?.id || revision > state.view.revision ? load(fight) : null;
  });
}

subscribe("/table", follow, (trouble) => (byId("trouble").textContent = trouble));
