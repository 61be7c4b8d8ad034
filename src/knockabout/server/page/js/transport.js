// All talk with the server. The key comes in the address's fragment, and is kept for reloads.

const RETRY_MS = 1000;
// The server speaks every 10 s. A phone that has slept may hold a dead connection and never be told.
const SILENCE_MS = 30_000;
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
export async function request(path, init = {}) {
  const headers = { ...init.headers, Authorization: `Bearer ${localStorage.getItem(KEY_NAME)}` };
  const response = await fetch(`/api${path}`, { ...init, headers }).catch(() => {
    throw new ServerError("The server does not answer. Is Knockabout still running?", "offline");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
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

/** An address that an image can use, since an image cannot send the key. @param {string} path */
export async function objectUrl(path) {
  return URL.createObjectURL(await (await request(path)).blob());
}

/** Saves what the server gives as a file. @param {string} path @param {string} filename */
export async function download(path, filename) {
  const link = Object.assign(document.createElement("a"), {
    href: await objectUrl(path),
    download: filename,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Plain HTTP on a LAN has no crypto.randomUUID. */
export function uniqueId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Follows server-sent events for good. EventSource cannot send the key, so this reads the stream.
 * @param {string} path
 * @param {(data: any) => void} onData
 * @param {(trouble: string) => void} onTrouble called with "" once all is well
 */
export async function subscribe(path, onData, onTrouble) {
  for (;;) {
    const connection = new AbortController();
    let watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    try {
      const { body } = await request(path, { signal: connection.signal });
      const reader = /** @type {ReadableStream} */ (body)
        .pipeThrough(new TextDecoderStream())
        .getReader();
      onTrouble("");
      let unfinished = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
        const events = (unfinished + chunk.value).split("\n\n");
        unfinished = events.pop() ?? "";
        for (const event of events)
          if (event.startsWith("data: ")) onData(JSON.parse(event.slice(6)));
      }
    } catch (error) {
      onTrouble(
        error instanceof ServerError ? error.message : "The connection was lost. Trying again.",
      );
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
