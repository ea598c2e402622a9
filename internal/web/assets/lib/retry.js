// Decides when a request has timed out, whether to send it again, and how long to pause before that.
/** @import {Problem, Reply, Request} from "./api.js" */
import { send } from "./api.js";

/**
 * All that requests need from the browser. A simulation gives its own.
 *
 * @typedef {object} Environment
 * @property {typeof fetch} fetch
 * @property {() => number} now in milliseconds
 * @property {(ms: number, callback: () => void) => () => void} after sets a timer, and returns what cancels it
 * @property {() => number} random
 * @property {() => boolean} isHidden
 * @property {(error: unknown) => void} reportError
 */

const timeoutMs = { least: 4000, most: 30_000 };
const pauseMs = { first: 250, most: 3000 };

/** A player is told of a longer Retry-After, and is not kept waiting. */
const longestRetryAfterMs = 10_000;

/** The solver may never finish some positions in time. */
const mostSolverAttempts = 10;

/**
 * Waits for a time, or until the signal is aborted.
 *
 * @param {Environment} environment
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export const sleep = (environment, ms, signal) => new Promise((wake) => setAlarm(environment, ms, signal, wake));

/**
 * Calls back after a time, or when the signal is aborted. It returns a function that does so at once.
 *
 * @param {Environment} environment
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => void} callback
 */
function setAlarm(environment, ms, signal, callback) {
  const ring = () => {
    cancel();
    signal.removeEventListener("abort", ring);
    callback();
  };
  const cancel = environment.after(signal.aborted ? 0 : ms, ring);
  signal.addEventListener("abort", ring);
  return ring;
}

/** Makes one attempt after another, and learns from each how long the next may take. */
export class Retrier {
  /**
   * Since when the server has not answered, and why the latest attempt failed.
   *
   * @type {{ since: number; problem?: Problem } | undefined}
   */
  outage;
  #failures = 0;
  #lastDurationMs = 0;

  /** @param {Environment} environment */
  constructor(environment) {
    this.environment = environment;
  }

  /**
   * Returns the server's answer. Without one it pauses, and returns undefined: the request is to be sent again.
   *
   * @param {Request} request
   * @param {AbortSignal} signal ends the attempt or the pause
   * @param {{ patient?: boolean }} options whether to wait for any Retry-After
   */
  async attempt(request, signal, { patient = false } = {}) {
    const { environment } = this;
    const started = environment.now();
    const outage = (this.outage ??= { since: started });
    const limitMs = request.slow ? Infinity : Math.max(2 * this.#lastDurationMs, timeoutMs.least);
    const timeout = new AbortController();
    const finish = setAlarm(environment, Math.min(limitMs, timeoutMs.most), signal, () => timeout.abort());
    const reply = await send(request, timeout.signal, environment.fetch);
    finish();
    if (signal.aborted) return undefined;

    this.#lastDurationMs = environment.now() - started;
    if (!this.#isWorthRepeating(reply, patient)) {
      [this.outage, this.#failures] = [undefined, 0];
      return reply;
    }
    outage.problem = reply.problem;
    const backoffMs = Math.min(pauseMs.first * 2 ** this.#failures++, pauseMs.most);
    await sleep(environment, Math.max(backoffMs * (1 - environment.random() / 4), reply.retryAfterMs ?? 0), signal);
    return undefined;
  }

  /**
   * A 5xx is no refusal, since the request may have counted.
   *
   * @param {Reply} reply
   * @param {boolean} patient
   */
  #isWorthRepeating({ status, problem, retryAfterMs = 0 }, patient) {
    if (retryAfterMs > longestRetryAfterMs && !patient) return false;
    if (problem?.reason === "solver_busy") return this.#failures + 1 < mostSolverAttempts;
    return status === 0 || status === 429 || status >= 500 || problem?.reason === "challenge_not_started";
  }
}
