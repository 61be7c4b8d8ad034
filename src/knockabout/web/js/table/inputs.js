// Taps and keys are taken in the order made, each on the state that those before it have left.

import { allSaved } from "../forms.js";
import { asRefused } from "../forms/refusals.js";
import { released } from "../taps.js";
import { dismissNotice, painter, state } from "./state.js";

// An input may wait for a field to be saved, so the two cannot share a queue.
let inputs = Promise.resolve();
/** @type {Promise<unknown>} */
let changes = Promise.resolve();
let unfinished = 0;
let refusals = 0;
/** @type {Set<string>} */
const underWay = new Set();
/** @type {(() => Promise<unknown>)[] | null} what the key that is being taken asks for */
let askedByKey = null;

/** @template Result @param {Promise<Result>} work */
function whileBusy(work) {
  unfinished += 1;
  document.body.setAttribute("aria-busy", "true");
  return work.finally(() => --unfinished || document.body.removeAttribute("aria-busy"));
}

export function isBusy() {
  return unfinished > 0;
}

/** Runs alone, after every earlier change to the state, and rejects if it fails. @param {() => unknown} change */
export function inOrder(change) {
  const done = whileBusy(changes.then(change));
  changes = done.catch(() => {});
  return done;
}

/**
 * Takes a tap, once every field is saved. A refusal becomes the notice. An earlier notice goes,
 * since what it offers to do may no longer be what the GM has chosen.
 * @param {() => unknown} task
 * @param {{key?: string, waits?: boolean}} [how] while it is under way, a tap with the same key does nothing
 */
export function inTurn(task, { key, waits = true } = {}) {
  const work = () =>
    inOrder(() => {
      dismissNotice();
      return task();
    });
  const saved = waits ? allSaved(work) : Promise.resolve();
  saved.catch(() => {}); // it is reported in its turn
  return takeInput(() => saved.then(work), key);
}

/**
 * Takes a tap on a square or a creature. One that was meant for a tool is never given another meaning.
 * @param {string} place
 * @param {() => unknown} task
 */
export function tapInTurn(place, task) {
  const key = state.tool?.key;
  inTurn(() => (!key || key === state.tool?.key) && task(), { key: `tap ${place}` });
}

/** Takes a key. Whatever it asks of `inTurn` comes before the next key. @param {() => unknown} handle */
export function keyInTurn(handle) {
  return takeInput(async () => {
    await changes;
    const asked = (askedByKey = /** @type {(() => Promise<unknown>)[]} */ ([]));
    try {
      handle();
    } finally {
      askedByKey = null;
    }
    for (const work of asked) await work();
  });
}

/** For work that calls `inOrder` itself, such as an offer. @param {() => any} work @param {string} [key] */
export function takeInput(work, key) {
  if (askedByKey) return void askedByKey.push(work);
  if (key && underWay.has(key)) return;
  if (key) underWay.add(key);
  const refusalsBefore = refusals;
  // What was tapped or typed ahead of a refusal was meant for a state that has not come.
  const done = inputs.then(() => refusals === refusalsBefore && work()).catch(showRefusal);
  return (inputs = whileBusy(done).then(() => void underWay.delete(key ?? "")));
}

/** @param {unknown} error */
export async function showRefusal(error) {
  await released();
  refusals += 1;
  state.notice = asRefused(error);
  if (state.view) painter.render();
  else painter.cannotOpen(state.notice.message);
}
