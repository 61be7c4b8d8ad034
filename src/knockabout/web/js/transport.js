// All talk with the server. The key comes in the address's fragment, and is kept for reloads.

import { deliver } from "./requests.js";

/** @import { MapView } from "./types.js" */

const POLL_MS = 300;
const RETRY_MS = 1000;
// A phone that has slept may hold a dead connection and never be told.
const SILENCE_MS = 10_000;
const RECOVERY_PAGE = "/recovery.html";
const NOT_MODIFIED = 304;
const KEY_NAME = location.pathname.endsWith("/players.html") ? "players-key" : "gm-token";

export class ServerError extends Error {
  /** @param {string} message @param {string} kind @param {string | null} [field] the one at fault */
  constructor(message, kind, field = null) {
    super(message);
    this.kind = kind;
    this.field = field;
  }
}

function adoptKey() {
  if (location.hash.length < 2) return;
  localStorage.setItem(KEY_NAME, location.hash.slice(1));
  // The GM's screen is often in view of the players.
  if (KEY_NAME === "gm-token") history.replaceState(null, "", location.pathname + location.search);
}
adoptKey();
addEventListener("hashchange", () => {
  adoptKey();
  location.reload();
});

/**
 * @param {string} path under /api
 * @param {RequestInit} [init]
 */
export function request(path, init = {}) {
  return deliver(path, init, (more) =>
    send(path, { ...init, headers: { ...init.headers, ...more } }),
  );
}

/** A reply that breaks off is as good as lost. @param {Response} response */
async function whole(response) {
  if (response.headers.get("Content-Type") === "application/json") await response.clone().blob();
  return response;
}

/** @param {string} path @param {RequestInit} init */
async function send(path, init) {
  const headers = { ...init.headers, Authorization: `Bearer ${localStorage.getItem(KEY_NAME)}` };
  const response = await fetch(`/api${path}`, { ...init, headers })
    .then(whole)
    .catch(() => {
      throw new ServerError("The server does not answer. Is Knockabout still running?", "offline");
    });
  if (response.ok || response.status === NOT_MODIFIED) return response;
  const body = await response.json().catch(() => ({}));
  if (body.kind === "damaged-file" && KEY_NAME === "gm-token") location.replace(RECOVERY_PAGE);
  throw new ServerError(
    body.error ?? `The server failed (${response.status}).`,
    body.kind ?? "bug",
    body.field,
  );
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query = {}) {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value == null ? [] : [[key, `${value}`]],
  );
  return (await request(given.length ? `${path}?${new URLSearchParams(given)}` : path)).json();
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function post(path, body = {}, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

/**
 * The server leaves out of a view the map that the page says it has.
 * @param {string} path @param {MapView | null | undefined} map
 */
export function havingMap(path, map) {
  return map ? `${path}?has_map=${map.key}` : path;
}

/**
 * @template {{map: MapView | null, map_key: string | null}} View
 * @param {View} view @param {MapView | null | undefined} map the one given to `havingMap`
 * @returns {View}
 */
export function withMap(view, map) {
  return map?.key === view.map_key ? { ...view, map } : view;
}

/** An address that an image can use, since an image cannot send the key. @param {string} path */
export async function objectUrl(path) {
  return URL.createObjectURL(await (await request(path)).blob());
}

/** Saves what the server gives as a file. @param {string} path @param {string} filename */
export async function download(path, filename) {
  const response = await request(path);
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: filename,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return response.headers;
}

/**
 * Follows what the server has at a path, for good. It asks again and again, since a stream for
 * each tab would use up the six connections that a browser allows to one server.
 * @param {string | (() => string)} path
 * @param {(data: any) => void} onData called at once, on each change, and after any trouble
 * @param {(trouble: string) => void} onTrouble called with "" once all is well
 */
export async function subscribe(path, onData, onTrouble) {
  let [text, tag, trouble] = ["", "", ""];
  for (;;) {
    const connection = new AbortController();
    const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    try {
      const headers = { "If-None-Match": tag };
      const address = typeof path === "string" ? path : path();
      const reply = await request(address, {
        headers,
        cache: "no-store",
        signal: connection.signal,
      });
      const latest = reply.status === NOT_MODIFIED ? text : await reply.text();
      tag = reply.headers.get("ETag") ?? "";
      if (trouble) onTrouble("");
      if (trouble || latest !== text) onData(JSON.parse(latest));
      [text, trouble] = [latest, ""];
    } catch (error) {
      const now =
        error instanceof ServerError ? error.message : "The connection was lost. Trying again.";
      if (now !== trouble) onTrouble((trouble = now));
    }
    clearTimeout(watchdog);
    await new Promise((resolve) => setTimeout(resolve, trouble ? RETRY_MS : POLL_MS));
  }
}
