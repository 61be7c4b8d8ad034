// Makes every request safe to send again, and ties it to the campaign that the page is showing.

const REQUEST_ID = "Knockabout-Request";
const CAMPAIGN = "Knockabout-Campaign";
const TRIES = 3;
const RETRY_MS = 700;

/** @typedef {(headers: Record<string, string>) => Promise<Response>} Send throws a refusal */

/** @type {string | null} */
let campaign = null;
/** @type {Map<string, string>} the ids of changes not known to have been made, by what each asked */
const unanswered = new Map();

/** Plain HTTP on a LAN has no crypto.randomUUID. */
export function uniqueId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {string} path @param {RequestInit} init @param {Send} send */
export function deliver(path, init, send) {
  return init.method ? change(path, init, send) : read(send);
}

/** Nothing that the page holds is of use in another campaign. @param {Send} send */
function read(send) {
  const shown = campaign;
  return inCampaign(send, {}).catch((error) => {
    if (error.kind === "other-campaign" && shown === campaign) location.reload();
    throw error;
  });
}

/**
 * Every try at one change has the same id, whether the page makes it or the GM presses again.
 * @param {string} path @param {RequestInit} init @param {Send} send
 */
async function change(path, init, send) {
  const asked = inWords(path, init);
  const id = unanswered.get(asked) ?? uniqueId();
  unanswered.delete(asked);
  for (let attempt = 1; ; attempt += 1) {
    try {
      const response = await inCampaign(send, { [REQUEST_ID]: id });
      // The GM has moved on, so asking for one of those again would be a new wish.
      for (const other of unanswered.keys())
        if (subjectOf(other) === subjectOf(asked)) unanswered.delete(other);
      return response;
    } catch (caught) {
      const error = /** @type {Error & {kind?: string}} */ (caught);
      if (error.kind === "other-campaign")
        throw Object.assign(error, { offers: [["Show it as it is now", () => location.reload()]] });
      const mayWork = ["offline", "under-way"].includes(error.kind ?? "") && !init.signal?.aborted;
      if (!mayWork || attempt === TRIES) {
        // Even after a refusal, since a try before that may have been acted on.
        unanswered.set(asked, id);
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * A request that names another campaign is refused, so a reply brings a new name only if it is
 * the first, or if this page has itself restored a backup.
 * @param {Send} send @param {Record<string, string>} headers
 */
async function inCampaign(send, headers) {
  const shown = campaign;
  const response = await send(shown ? { ...headers, [CAMPAIGN]: shown } : headers);
  if (shown === campaign) campaign = response.headers.get(CAMPAIGN) ?? shown;
  return response;
}

/**
 * Without what the page had seen, which it may catch up on between two tries.
 * @param {string} path @param {RequestInit} init
 */
function inWords(path, { method, body }) {
  const content = body instanceof File ? [body.name, body.size, body.lastModified] : body;
  return `${path} ${method} ${content}`.replace(/(revision"?[=:])\d+|[?&]has_map=\w*/g, "$1");
}

/** Such as "/plans/3". @param {string} asked */
function subjectOf(asked) {
  return asked.split(/[/? ]/, 3).join("/");
}
