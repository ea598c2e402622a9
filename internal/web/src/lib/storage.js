// What this browser remembers. Where storage is blocked or full, it lasts as long as the page.
import { hasSurelyPassed } from "./clock.js";

/** @typedef {"localStorage" | "sessionStorage"} Area sessionStorage belongs to one tab */

const prefix = "codebreaker.";

/** @type {Map<string, string>} */
const unsaved = new Map();
let changes = 0;

/** Makes every cached function read again. Another tab may have written. */
export function noteChange() {
  changes++;
}

/**
 * Wraps a function that reads storage, so that a render can call it. It runs only when storage or its argument has
 * changed.
 *
 * @template T
 * @param {(argument: string) => T} read
 * @returns {(argument?: string) => T}
 */
export function cached(read) {
  /** @type {{ changes: number; argument: string; value: T } | undefined} */
  let last;
  return (argument = "") => {
    if (last?.changes !== changes || last.argument !== argument) last = { changes, argument, value: read(argument) };
    return last.value;
  };
}

/**
 * Reads a record. One that is missing or damaged reads as empty.
 *
 * @param {string} name
 * @param {Area} area
 * @returns {Record<string, any>}
 */
export function load(name, area = "localStorage") {
  try {
    const record = JSON.parse(unsaved.get(name) ?? globalThis[area].getItem(prefix + name) ?? "");
    return record instanceof Object ? record : {};
  } catch {
    return {};
  }
}

/**
 * Writes a record.
 *
 * @param {string} name
 * @param {object} record
 * @param {Area} area
 */
export function save(name, record, area = "localStorage") {
  noteChange();
  try {
    globalThis[area].setItem(prefix + name, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(record));
  }
}

/**
 * Whether a record will outlast the page.
 *
 * @param {string} [name] without a name, it checks all records
 */
export const isLasting = (name) => (name ? !unsaved.has(name) : unsaved.size === 0);

/** The names of all records. */
export function names() {
  try {
    const saved = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return [...new Set([...saved.map((key) => key.slice(prefix.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/**
 * Leaves out the entries that the server has forgotten by now.
 *
 * @template {{ expires_at: string }} T
 * @param {Record<string, T>} entries
 */
export function unexpired(entries) {
  return Object.fromEntries(
    Object.entries(entries).filter(([, entry]) => entry?.expires_at && !hasSurelyPassed(entry.expires_at)),
  );
}
