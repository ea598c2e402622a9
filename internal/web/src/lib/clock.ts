// The server's time, from the Date headers of its replies. A device's own clock may be wrong.

/** The close of a challenge gets a clock only when it is this near. */
export const closingSoonSeconds = 600;

const maxSamples = 20;
const toleranceMs = 2000;

/** Each reply gives one sample: an estimate of the server's time when this page loaded. The newest is last. */
let samples: number[] = [];

/**
 * Trusts the newest sample that another one confirms, so that one wrong header does no harm. A Date header is cut to
 * the second, so of the samples that agree the highest is the best.
 */
export function bestSample(all: number[]) {
  const agreeing = (sample: number) => all.filter((other) => Math.abs(other - sample) < toleranceMs);
  const confirmed = all.filter((sample) => agreeing(sample).length > 1);
  const trusted = confirmed.at(-1) ?? all[all.length - 1];
  return Math.max(...agreeing(trusted));
}

/** Learns from a reply. */
export function noteServerTime(dateHeader: string | null) {
  const sample = Date.parse(dateHeader ?? "") - performance.now();
  if (Number.isFinite(sample)) samples = [...samples.slice(1 - maxSamples), sample];
}

/** Lets the next reply decide. The page's own clock stops while a phone sleeps. */
export function doubtServerTime() {
  if (samples.length > 0) samples = [bestSample(samples)];
}

/** The server's time in milliseconds. Before the first reply it is the device's. */
export const serverNow = () => (samples.length > 0 ? bestSample(samples) + performance.now() : Date.now());

/** The seconds until a time of the server. */
export const secondsUntil = (time: string) => (Date.parse(time) - serverNow()) / 1000;

/** Whether both clocks are past a time. One alone is not enough to forget something. */
export const hasSurelyPassed = (time: string) =>
  samples.length > 0 && Date.parse(time) < Math.min(serverNow(), Date.now());
