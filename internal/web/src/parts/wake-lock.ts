// Keeps the screen on, where the browser allows that. It does not on plain HTTP.
import type { Visit } from "../lib/visit.ts";

export function keepAwake(visit: Visit, isWanted: () => boolean = () => true) {
  const { signal } = visit;
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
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
