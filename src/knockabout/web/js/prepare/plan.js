// The plan being edited. The server saves each edit, and answers with all that the page shows.

import { byId } from "../dom.js";
import { act, Refusal, saving, showValue, submitWith } from "../forms.js";
import { get, post, ServerError } from "../transport.js";

/** @import { Edit, Group, PlanView, Vocabulary } from "./types.js" */
/** @typedef {{element: HTMLElement, show: (view: PlanView) => void}} Panel */

export class Plan {
  /** @type {(view: PlanView) => void} */
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #unsaved = 0;
  /** @type {Set<Promise<unknown>>} */
  #coming = new Set();

  /** @param {PlanView} view @param {Vocabulary} words */
  constructor(view, words) {
    this.view = view;
    this.words = words;
    this.path = `/plans/${view.id}`;
  }

  /** The one that the address names, or else a new one. */
  static async open() {
    const query = new URLSearchParams(location.search);
    const id = query.get("id") ?? (await post("/plans", { map: query.get("map") })).id;
    history.replaceState(history.state, "", `?${new URLSearchParams({ id })}`);
    return new Plan(await get(`/plans/${encodeURIComponent(id)}`), await get("/vocabulary"));
  }

  /** Rejects if the edit is refused. @param {Edit} edit @returns {Promise<void>} */
  edit(edit) {
    const seen = this.view;
    return this.#inTurn(() =>
      post(`${this.path}/edits`, {
        ...renumbered(edit, seen, this.view),
        revision: this.view.revision,
      }).catch(dropKey),
    ).catch((error) => {
      if (error.kind !== "illegal") throw error;
      const insist = () => this.edit({ ...edit, anyway: true });
      throw new Refusal(error.message, { field: error.field, offers: [["Keep both", insist]] });
    });
  }

  /**
   * For a form, of which only what differs from `shown` is saved. The GM settles any clash.
   * @param {Extract<Edit, {type: "heading" | "describe" | "wounds"}>} edit @param {Record<string, string>} shown
   * @returns {Promise<void>}
   */
  merge(edit, shown) {
    return this.edit({ ...edit, shown }).catch((error) => {
      if (error.kind !== "stale" || !error.field) throw error;
      const others = Object.entries(shown).filter(([key]) => key !== error.field);
      const insist = () => this.merge(edit, Object.fromEntries(others));
      throw new Refusal(error.message, { field: error.field, offers: [["Use mine", insist]] });
    });
  }

  /** @param {"undo" | "redo"} way */
  rewind(way) {
    const send = () => post(`${this.path}/history/${way}?revision=${this.view.revision}`);
    return this.#inTurn(async () => {
      // Asked afresh, since a fight in another tab changes the party and not this revision.
      if (!(await get(this.path)).leaves_party.includes(way)) return send();
      throw new Refusal("That step changed the party, which has moved on and stays as it is.", {
        offers: [["Go past it", () => this.#inTurn(send)]],
      });
    });
  }

  /** Another tab may have changed the party, by playing a fight. */
  reload() {
    return this.#inTurn(() => get(this.path));
  }

  /** Settles once every edit so far has been answered. */
  saved() {
    return Promise.allSettled([this.#queue, ...this.#coming]);
  }

  /** Makes `saved` wait for work that has yet to send its edit. @param {Promise<unknown>} work */
  waitFor(work) {
    this.#coming.add(work);
    return work.finally(() => this.#coming.delete(work));
  }

  /**
   * Makes a text field save itself. Returns what keeps it up to date.
   * @param {HTMLInputElement | HTMLTextAreaElement} input @param {"name" | "description"} key
   */
  bindText(input, key) {
    let shown = "";
    const save = async (/** @type {string} */ text) => {
      // It is on its way to being another name.
      if (!text && key === "name") return showValue(input, shown);
      await this.merge({ type: "heading", [key]: text }, { [key]: shown });
      shown = text;
    };
    saving(input, save, { whileTyping: true });
    input.addEventListener("beforeinput", () => {
      if (!input.hasAttribute("data-unsaved")) shown = input.value.trim();
    });
    return () => showValue(input, this.view[key]);
  }

  /** @param {() => Promise<PlanView>} send */
  #inTurn(send) {
    this.#unsaved += 1;
    byId("saved").textContent = "Saving…";
    const done = this.#queue.then(async () => {
      let status = "Saved";
      try {
        this.view = await send();
      } catch (error) {
        if (error instanceof ServerError && ["invalid", "stale", "illegal"].includes(error.kind))
          this.view = await get(this.path).catch(() => this.view);
        else if (!(error instanceof Refusal)) status = "Not saved";
        throw error;
      } finally {
        // Until the last answer, an earlier one would undo on screen what the GM has since done.
        if (--this.#unsaved === 0) {
          byId("saved").textContent = status;
          this.onChange(this.view);
        }
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}

/**
 * An edit that went before it may have moved its group up the list.
 * @param {Edit} edit @param {PlanView} seen @param {PlanView} now
 */
function renumbered(edit, seen, now) {
  if (!("label" in edit)) return edit;
  const [was, is] = [seen, now].map(({ groups }) =>
    groups.filter(({ label }) => label === edit.label),
  );
  return was.length === 1 && is.length === 1 ? { ...edit, group: is[0].group } : edit;
}

/** Beside its field, "min_drop_ft: must be…" needs no key. @param {ServerError} error @returns {never} */
function dropKey(error) {
  const [place, ...cause] = error.message.split(": ");
  const letters = (/** @type {string} */ text) => text.toLowerCase().replace(/[^a-z]/g, "");
  if (error.field && cause.length && letters(place) === letters(error.field))
    error.message = cause.join(": ");
  throw error;
}

/**
 * Shows how an edit went that could not wait for the one before it, such as a stroke or a key.
 * @param {Element} place a form, or whatever else a refusal should stand beside
 * @param {Promise<unknown>} sent
 */
export async function report(place, sent) {
  await sent.catch(() => {});
  return place.matches("form")
    ? submitWith(place, () => sent)
    : act(place, () => sent, { waits: false });
}

/** How an edit names a group. @param {Group} group */
export function naming({ group, label }) {
  return { group, label };
}
