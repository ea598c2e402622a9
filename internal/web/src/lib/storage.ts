// What this browser remembers. Where storage is blocked or full, it lasts as long as the page.
import { hasSurelyPassed } from "./clock.ts";

type Area = "localStorage" | "sessionStorage"; // sessionStorage belongs to one tab

const prefix = "codebreaker.";

const unsaved = new Map<string, string>();
let changes = 0;

/** Makes every cached function read again. Another tab may have written. */
export function noteChange() {
  changes++;
}

/** Wraps a read of storage for a render. It runs only when storage or its argument has changed. */
export function cached<T>(read: (argument: string) => T): (argument?: string) => T {
  let last: { changes: number; argument: string; value: T } | undefined;
  return (argument = "") => {
    if (last?.changes === changes && last.argument === argument) return last.value;
    last = { changes, argument, value: read(argument) };
    return last.value;
  };
}

/** Reads a record. One that is missing or damaged reads as empty. */
export function load<Stored>(name: string, area: Area = "localStorage"): Partial<Stored> {
  try {
    const record: unknown = JSON.parse(unsaved.get(name) ?? globalThis[area].getItem(prefix + name) ?? "");
    return record instanceof Object ? (record as Partial<Stored>) : {};
  } catch {
    return {};
  }
}

/** Writes a record. */
export function save(name: string, record: object, area: Area = "localStorage") {
  noteChange();
  try {
    globalThis[area].setItem(prefix + name, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(record));
  }
}

/** Whether a record will outlast the page. Without a name, it checks all records. */
export const isLasting = (name?: string) => (name ? !unsaved.has(name) : unsaved.size === 0);

/** The names of all records. */
export function names() {
  try {
    const saved = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return [...new Set([...saved.map((key) => key.slice(prefix.length)), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/** Leaves out the entries that the server has forgotten by now. */
export function unexpired<T extends { expires_at: string }>(entries: Partial<Record<string, T>>) {
  const kept: Record<string, T> = {};
  for (const [key, entry] of Object.entries(entries)) {
    if (entry?.expires_at && !hasSurelyPassed(entry.expires_at)) kept[key] = entry;
  }
  return kept;
}
