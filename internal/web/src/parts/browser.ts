// The real browser, for the modules that tests run with a scripted one.

export const browser: import("../lib/retry.js").Environment = {
  fetch: (path, options) => fetch(path, options),
  now: () => performance.now(),
  after: (ms, callback) => clearTimeout.bind(globalThis, setTimeout(callback, ms)),
  random: Math.random,
  isHidden: () => document.hidden,
  onReturn(listener, signal) {
    document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
    addEventListener("focus", listener, { signal });
  },
  reportError: (error) => reportError(error),
};
