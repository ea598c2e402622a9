// The little of a browser that the modules in lib/ need.
import { mock } from "node:test";

export type Items = Record<string, string>;

/** Switches to a browser's storage, a new one by default, and returns it. */
export function useStorage(items: Items = {}) {
  globalThis.localStorage = asStorage(items);
  globalThis.sessionStorage = asStorage({});
  return items;
}

function asStorage(items: Items): Storage {
  return Object.setPrototypeOf(items, {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => void (items[key] = value),
  });
}

/** Stops the device's clock at a local time. */
export function setClock(moment: string) {
  mock.timers.reset();
  mock.timers.enable({ apis: ["Date"], now: new Date(moment) });
}
