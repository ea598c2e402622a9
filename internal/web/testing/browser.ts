// The little of a browser that the modules in lib/ need, and games for the tests.
import { mock } from "node:test";

/** Switches to a browser's storage, a new one by default, and returns it. */
export function useStorage(items = {}) {
  [globalThis.localStorage, globalThis.sessionStorage] = [asStorage(items), asStorage({})];
  return items;
}

const asStorage = (items) =>
  Object.setPrototypeOf(items, {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => void (items[key] = value),
  });

/** Stops the device's clock at a local time. */
export function setClock(moment) {
  mock.timers.reset();
  mock.timers.enable({ apis: ["Date"], now: new Date(moment) });
}

/** A classic game with so many guesses. */
export function game(status, turns, more = {}) {
  const guesses = Array.from({ length: turns }, (_, i) => ({ turn: i + 1, guess: "1122", keys: "pv", p: 1, v: 1 }));
  return {
    id: crypto.randomUUID(),
    length: 4,
    alphabet: "123456",
    max_guesses: 10,
    allow_repeats: true,
    status,
    guesses,
    remaining_guesses: 10 - turns,
    expires_at: "2999-01-01T00:00:00Z",
    ...more,
  };
}
