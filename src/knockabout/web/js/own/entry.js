// An entry of the GM's own as the form holds it: the tables of a file, reached by paths.

/** @typedef {Record<string, any>} Entry */
/** @typedef {(string | number)[]} Path */

const NOT_OF_THE_ACTION = ["name", "kind", "library_id", "duration", "trait"];

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {Entry} entry @param {Path} path @returns {any} */
export function valueAt(entry, path) {
  return path.reduce((/** @type {any} */ holder, step) => holder?.[step], entry);
}

/** Makes the tables and lists on the way. `undefined` removes it. @param {Entry} entry @param {Path} path @param {unknown} value */
export function setAt(entry, path, value) {
  /** @type {any} */
  let holder = entry;
  for (const [nth, step] of path.slice(0, -1).entries()) {
    if (typeof holder[step] !== "object" || holder[step] === null) {
      if (value === undefined) return;
      holder[step] = typeof path[nth + 1] === "number" ? [] : {};
    }
    holder = holder[step];
  }
  const last = path[path.length - 1];
  if (value !== undefined) holder[last] = value;
  else if (Array.isArray(holder)) holder.splice(Number(last), 1);
  else delete holder[last];
}

/** Less whatever has been left blank. @param {any} value @returns {any} */
export function pruned(value) {
  if (typeof value !== "object" || value === null)
    return value || value === 0 || value === false ? value : undefined;
  const kept = Object.entries(value)
    .map(([key, one]) => [
      key,
      key === "options" && isTable(one) ? prunedOptions(one) : pruned(one),
    ])
    .filter(([, one]) => one !== undefined);
  if (!kept.length) return undefined;
  return Array.isArray(value) ? kept.map(([, one]) => one) : Object.fromEntries(kept);
}

/** An option may be to do nothing. @param {Entry} options */
function prunedOptions(options) {
  const kept = Object.entries(options).map(([name, one]) => [
    name,
    pruned(one) ?? (isTable(one) ? {} : []),
  ]);
  return kept.length ? Object.fromEntries(kept) : undefined;
}

/** A spell is its own action. Anything else has one, or several, of which this is the first. @param {Entry} entry @returns {Path} */
export function actionPath(entry) {
  if (entry.kind === "spell") return [];
  return Array.isArray(entry.action) ? ["action", 0] : ["action"];
}

/** A copy, with a list where a file may give one table for a list of one. @param {Entry} given */
export function editable(given) {
  const entry = structuredClone(given);
  for (const key of ["effect", "steps"]) {
    const path = [...actionPath(entry), key];
    const value = valueAt(entry, path);
    if (isTable(value) && !Object.keys(value).some((one) => one.startsWith("by_")))
      setAt(entry, path, [value]);
  }
  return entry;
}

/** Moves its action to where that kind keeps it. @param {Entry} entry @param {string} kind */
export function changeKind(entry, kind) {
  if (kind === "spell" && entry.kind !== "spell") {
    const [first, ...others] = [entry.action ?? {}].flat();
    Object.assign(entry, first, { name: entry.name, action: others.length ? others : undefined });
    delete entry.short_rest;
  } else if (kind !== "spell" && entry.kind === "spell") {
    const keys = Object.keys(entry).filter((key) => !NOT_OF_THE_ACTION.includes(key));
    const action = Object.fromEntries(keys.map((key) => [key, entry[key]]));
    for (const key of keys) delete entry[key];
    entry.action = { ...action, spell_level: undefined };
  }
  entry.kind = kind;
}

/** What was typed. A whole number is sent as one. @param {string} text */
export function typed(text) {
  return /^\s*[+-]?\d{1,9}\s*$/.test(text) ? Number(text) : text.trim();
}
