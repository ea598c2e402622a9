// The real browser, for the modules that tests run with a scripted one.
import type { Environment } from "../lib/retry.ts";
import { fetchBesidePage } from "../lib/send.ts";

export const browser: Environment = {
  fetch: fetchBesidePage,
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  random: Math.random,
  isHidden: () => document.hidden,
  onReturn(listener, signal) {
    document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
    addEventListener("focus", listener, { signal });
  },
  reportError: (error) => reportError(error),
};
