// The GM's own spells, feats, manoeuvres and items.

import { byId, capitalised, el, fill } from "../dom.js";
import { acting } from "../forms.js";
import { blankEntry, editInLibrary } from "../own/saving.js";
import { toDefine } from "../own/to-define.js";
import { download, get } from "../transport.js";
import { tell } from "./news.js";

/** @import { OwnContent, OwnRow } from "../own/types.js" */

export async function drawOwn() {
  /** @type {OwnContent} */
  const { entries, to_define, edition } = await get("/own");
  const done = (/** @type {string} */ news) => drawOwn().then(() => tell(news));
  const drawRow = (/** @type {OwnRow} */ { name, entry, version, about }) => {
    const kind = capitalised(entry.kind) + (version ? "" : ", only in this campaign");
    const label = [el("b", {}, name), el("small", {}, `${kind}. ${about}`)];
    const edit = () => editInLibrary(entry, done, { version, edition });
    return el("li", {}, acting(label, edit, { "data-key": `own ${name} ${version}` }));
  };
  const kept = entries.filter(({ version }) => version).length;
  fill(
    byId("own"),
    el("h2", {}, "Your spells, feats and items"),
    el(
      "div",
      { class: "row even" },
      acting("Make one", () => editInLibrary(blankEntry(), done, { edition })),
      kept > 0 && acting("Export them", () => download("/own/file", "own-content.toml")),
    ),
    toDefine(to_define, done, edition),
    entries.length > 0 && el("ul", {}, entries.map(drawRow)),
  );
}
