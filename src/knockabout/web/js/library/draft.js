// The open item, and its edits on their way to the server.

import { Refusal } from "../forms.js";
import { get, post, ServerError } from "../transport.js";
import { refresh, same, state } from "./state.js";

/** @import { Item, Where } from "./types.js" */

/** @template {Item} Shown */
export class Draft extends EventTarget {
  /** Resolves once every edit so far has had its answer. @type {Promise<unknown>} */
  answered = Promise.resolve();

  /** @param {Where} where @param {Shown} item */
  constructor(where, item) {
    super();
    this.where = where;
    this.item = this.asOpened = item;
  }

  /**
   * Edits go one at a time, each made on what the one before it left. Fires "saved", or throws.
   * @param {(item: Shown) => Record<string, unknown>} change
   * @param {(item: Shown) => unknown} [replaces] what it overwrites. The GM is asked if another tab has changed that
   * @returns {Promise<void>}
   */
  save(change, replaces = () => null) {
    const saved = this.answered.then(() => this.#send(change, replaces));
    this.answered = saved.catch(() => {});
    return saved;
  }

  /** @param {(item: Shown) => Record<string, unknown>} change @param {(item: Shown) => unknown} replaces @returns {Promise<void>} */
  async #send(change, replaces) {
    const seen = this.item;
    const { kind, name, version } = seen;
    const path = `/stores/${this.where}/${kind}?${new URLSearchParams({ name })}`;
    try {
      this.#show(await post(path, { version, ...change(seen) }, "PATCH"));
    } catch (error) {
      if (!(error instanceof ServerError) || !(await this.#catchUp())) throw error;
      const [was, now] = [seen, this.item].map(replaces);
      if (JSON.stringify(was) === JSON.stringify(now)) return this.#send(change, replaces);
      const to = ["string", "number"].includes(typeof now) ? ` to "${now}"` : "";
      throw new Refusal(`This has been changed${to}, perhaps in another tab.`, {
        offers: [["Use mine", () => this.save(change, replaces)]],
      });
    }
    await refresh();
  }

  /** Fetches it again, under whatever name it now has. Says whether it had changed. */
  async #catchUp() {
    await refresh();
    const row = state.rows[this.where].find(({ id }) => id === this.item.id);
    if (!row)
      throw new Refusal(`"${this.item.name}" is no longer here. Another tab may have moved it.`);
    const item = await get(`/stores/${this.where}/${row.kind}`, { name: row.name });
    if (item.version === this.item.version) return false;
    this.asOpened = item; // so that undoing this tab's changes leaves the other's
    this.#show(item);
    return true;
  }

  /** @param {Shown} item */
  #show(item) {
    if (same(this.item, state.open)) state.open = { kind: item.kind, name: item.name };
    this.item = item;
    this.dispatchEvent(new Event("saved"));
  }
}
