// Keeps the screen on, where the browser allows that. It does not on plain HTTP.
/** @import {Visit} from "../lib/visit.js" */

/**
 * @param {Visit} visit
 * @param {() => boolean} isWanted
 */
export function keepAwake(visit, isWanted = () => true) {
  const { signal } = visit;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const release = () => {
    lock?.then((held) => held?.release());
    lock = undefined;
  };
  const update = () => {
    if (!isWanted()) release();
    else lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = undefined));
  };
  let wasWanted = false;
  visit.onRender(() => {
    if (isWanted() !== wasWanted) update();
    wasWanted = isWanted();
  });
  // Safari grants the lock only just after a tap or a key.
  for (const type of ["click", "keydown"]) addEventListener(type, update, { signal });
  // Hiding the page has ended the lock.
  visit.onReturn(() => {
    release();
    update();
  });
  signal.addEventListener("abort", release);
}
