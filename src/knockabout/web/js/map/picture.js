// The picture under the grid of the fight on the table.

import { objectUrl } from "../transport.js";

/** @type {{digest: string | null, url: Promise<string | null>}} */
const NONE = { digest: null, url: Promise.resolve(null) };
let held = NONE;

/**
 * Null if there is none, or if it has not come. It is then asked for again at the next call.
 * @param {string | null} digest
 * @param {string} [path] the players have their own
 */
export function tablePicture(digest, path = `/pictures/${digest}`) {
  if (digest !== held.digest) {
    held.url.then((url) => url && URL.revokeObjectURL(url));
    const forget = () => {
      if (held.digest === digest) held = NONE;
      return null;
    };
    held = digest ? { digest, url: objectUrl(path).catch(forget) } : NONE;
  }
  return held.url;
}
