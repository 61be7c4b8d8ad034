// Hands a finished HTML document, or any other file, to the GM.

import { el } from "../dom.js";
import { request } from "../transport.js";

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
export function postJson(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @param {Blob} content @param {string} filename */
export function saveFile(content, filename) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A blob: address would inherit this page's policy, and lose its styles. /sheet is an empty page
 * whose own policy allows styles and pictures, and no script at all.
 * @param {string} html
 * @returns {Promise<Window>}
 */
export function openInTab(html) {
  const tab = window.open("/sheet");
  if (!tab) throw new Error("The browser blocked the new tab. Allow pop-ups, or save the file.");
  return new Promise((resolve) =>
    tab.addEventListener("load", () => {
      tab.document.documentElement.innerHTML = html;
      resolve(tab);
    }),
  );
}
