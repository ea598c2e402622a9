// Keeps the screen on, where the browser allows that. It does not on plain HTTP.
/** @import {Visit} from "../lib/visit.js" */

/**
 * @param {Visit} visit
 * @param {() => boolean} isWanted
 */
export function keepAwake(visit, isWanted = () => true) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const release = () => {
    lock?.then((held) => held?.release());
    lock = undefined;
  };
  visit.onRender(() => {
    if (!isWanted()) release();
    else lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  });
  visit.onReturn(release); // hiding the page has ended the lock, so the next render asks again
  visit.signal.addEventListener("abort", release);
}
