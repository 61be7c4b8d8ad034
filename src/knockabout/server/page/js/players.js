// The players' view: the map, the order and the narration. It can change nothing.

import { chipClass, chipContent, progress } from "./chip.js";
import { button, byId, el, fill } from "./dom.js";
import { tablePicture } from "./map/picture.js";
import { Viewport } from "./map/viewport.js";
import { toggleTheme } from "./theme.js";
import { subscribe } from "./transport.js";

/** @import { PlayerView } from "./types.js" */

const SMALLEST_SQUARE_PX = 28;

const viewport = new Viewport(byId("map"), SMALLEST_SQUARE_PX);
const title = el("div", { class: "title" });
fill(byId("top-bar"), title, viewport.zoomControls, button("Theme", toggleTheme));

/** @type {PlayerView | null} */
let shown = null;

/** @param {PlayerView | null} view */
async function show(view) {
  shown = view;
  fill(title, el("h1", {}, view ? progress(view) : "Waiting for a fight"));
  const { creatures = [], current = null, narration = [], map = null } = view ?? {};
  const chips = creatures.map((one) =>
    el(
      "li",
      { class: chipClass(creatures, one, current), "aria-current": one.id === current },
      chipContent(one),
    ),
  );
  fill(byId("order"), el("ol", {}, chips));
  byId("order").querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
  fill(
    byId("narration"),
    narration.map((line) => el("p", {}, line)),
  );
  byId("announcer").textContent = narration.at(-1) ?? "";
  byId("map").hidden = viewport.zoomControls.hidden = !map;
  byId("narration").scrollTop = byId("narration").scrollHeight;
  if (!view || !map) return;
  const picture = await tablePicture(view.picture);
  if (shown !== view) return;
  viewport.show(map, view.zones, picture);
  viewport.tokens.draw(creatures, { current: [current] });
  const acting = creatures.find(({ id }) => id === current);
  if (acting?.at) viewport.reveal(acting.at, acting.width);
}

subscribe("/players/view", show, (trouble) => (byId("trouble").textContent = trouble));
