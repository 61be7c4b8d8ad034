// The open item, and its edits on their way to the server.

import { post } from "../transport.js";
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
   */
  save(change) {
    const saved = this.answered.then(() => this.#send(change(this.item)));
    this.answered = saved.catch(() => {});
    return saved;
  }

  /** @param {Record<string, unknown>} change */
  async #send(change) {
    const { kind, name, version } = this.item;
    const path = `/shelves/${this.where}/${kind}?${new URLSearchParams({ name })}`;
    const item = await post(path, { version, ...change }, "PATCH");
    if (same(this.item, state.open)) state.open = { kind, name: item.name };
    this.item = item;
    this.dispatchEvent(new Event("saved"));
    await refresh();
  }
}
