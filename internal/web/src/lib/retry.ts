// Decides when a request has timed out, whether to send it again, and how long to pause before that.
import type { Problem, Request } from "./api.ts";
import { send, type Fetch, type Reply } from "./send.ts";

/** All that visits and requests need from the browser. Tests give their own. */
export type Environment = {
  fetch: Fetch;
  now: () => number; // in milliseconds
  after: (ms: number, callback: () => void) => () => void; // sets a timer, and returns what cancels it
  random: () => number;
  isHidden: () => boolean;
  onReturn: (listener: () => void, signal: AbortSignal) => void; // when the player looks at the page again
  reportError: (error: unknown) => void;
};

const timeoutMs = 30_000;
const spareMs = 4000;
const pauseMs = { first: 250, most: 3000 };

/** A player is told of a longer Retry-After, and is not kept waiting. */
const longestRetryAfterMs = 10_000;

/** The solver may never finish some positions in time. */
const mostSolverAttempts = 10;

/** Waits for a time, or until the signal is aborted. */
export const sleep = (environment: Environment, ms: number, signal: AbortSignal): Promise<void> =>
  new Promise((wake) => setAlarm(environment, ms, signal, wake));

/** Calls back after a time, or when the signal is aborted. It returns a function that does so at once. */
function setAlarm(environment: Environment, ms: number, signal: AbortSignal, callback: () => void) {
  const ring = () => {
    cancel();
    signal.removeEventListener("abort", ring);
    callback();
  };
  const cancel = environment.after(signal.aborted ? 0 : ms, ring);
  signal.addEventListener("abort", ring);
  return ring;
}

/**
 * A long timeout keeps a guess waiting after the network is back, and a short one never finishes on a slow line. So the
 * first copy of a request gets a long one, and a request that hangs also gets a spare copy. The first reply wins.
 */
async function sendWithSpare<Content>(
  environment: Environment,
  request: Request<Content>,
  signal: AbortSignal,
  allowsSpare: () => boolean,
) {
  const done = new AbortController();
  const finish = setAlarm(environment, timeoutMs, signal, () => done.abort());
  const first = send(request, done.signal, environment.fetch);
  const sendSpares = async () => {
    await sleep(environment, spareMs, done.signal);
    while (!done.signal.aborted) {
      const spare = new AbortController();
      setAlarm(environment, spareMs, done.signal, () => spare.abort());
      const replaced = sleep(environment, spareMs, done.signal);
      const reply = allowsSpare() ? await send(request, spare.signal, environment.fetch) : undefined;
      if (reply?.status) return reply;
      await replaced;
    }
    return first;
  };
  return Promise.race([first, sendSpares()]).finally(finish);
}

type AttemptOptions = {
  patient?: boolean; // waits for any Retry-After
  allowsSpare?: () => boolean;
};

/** Makes one attempt after another, with longer pauses between them. */
export class Retrier {
  /** Since when the server has not answered, and why the latest attempt failed. */
  outage: { since: number; problem?: Problem } | undefined;
  #failures = 0;

  constructor(readonly environment: Environment) {}

  /**
   * Returns the server's answer. Without one it pauses, and returns undefined: the request is to be sent again.
   *
   * @param signal ends the attempt or the pause
   */
  async attempt<Content>(
    request: Request<Content>,
    signal: AbortSignal,
    { patient = false, allowsSpare = () => !request.slow }: AttemptOptions = {},
  ) {
    const { environment } = this;
    this.outage ??= { since: environment.now() };
    const { outage } = this;
    const reply = await sendWithSpare(environment, request, signal, allowsSpare);
    if (signal.aborted) return undefined;

    if (!this.#isWorthRepeating(reply, patient)) {
      this.outage = undefined;
      this.#failures = 0;
      return reply;
    }
    outage.problem = reply.problem;
    const backoffMs = Math.min(pauseMs.first * 2 ** this.#failures, pauseMs.most);
    const jitter = 1 - environment.random() / 4;
    this.#failures++;
    await sleep(environment, Math.max(backoffMs * jitter, reply.retryAfterMs ?? 0), signal);
    return undefined;
  }

  /** A 5xx is no refusal, since the request may have counted. */
  #isWorthRepeating({ status, problem, retryAfterMs = 0 }: Reply<unknown>, patient: boolean) {
    if (retryAfterMs > longestRetryAfterMs && !patient) return false;
    if (problem?.reason === "solver_busy") return this.#failures + 1 < mostSolverAttempts;
    return status === 0 || status === 429 || status >= 500 || problem?.reason === "challenge_not_started";
  }
}
