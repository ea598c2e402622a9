// A visit is the player's stay at one place. It runs what they ask for, and renders the place afterwards.
// When it ends, its timers stop, and replies that come late are dropped.
/** @import {Game} from "./api.js" */
import { ApiError } from "./api.js";
import { FieldError, explain, isRetryable } from "./problems.js";

/** @typedef {() => unknown} Action */

/**
 * What one place hands to the next.
 *
 * @typedef {{ game?: Game | Promise<Game | undefined>; joinAs?: string }} NavigationState
 *
 * @typedef {(fragment: string, options?: NavigationState & { replace?: boolean }) => void} Go
 *
 * @typedef {object} Activity what the visit waits for, and what went wrong
 * @property {{ text: string; since: number }[]} waits
 * @property {{ text: string; anchor: string; retry?: Action }} [trouble] belongs after the element with the id `anchor`
 * @property {FieldError} [fieldError]
 * @property {boolean} offline a request in the background has failed, or takes long
 */

/** A wait shorter than `patience` gets no sign. After `slow`, the page says that the server is the cause. */
export const waitMs = { patience: 400, slow: 3000 };
const retryMs = 3000;

export class Visit {
  /** @type {Activity} */
  activity = { waits: [], offline: false };
  /**
   * Asks the player, if they would leave something unfinished.
   *
   * @type {(forNewGame: boolean) => Promise<boolean>}
   */
  mayLeave = async () => true;

  #ended = new AbortController();
  /** @type {Set<() => void>} */
  #renderers = new Set();
  /** @type {Set<Action>} */
  #running = new Set();

  /** @param {Go} go leaves for another place */
  constructor(go) {
    this.go = go;
    /** Is aborted when the visit ends. */
    this.signal = this.#ended.signal;
  }

  end() {
    this.#renderers.clear();
    this.#ended.abort();
  }

  /**
   * Adds to what a render draws, until the signal is aborted.
   *
   * @param {() => void} draw
   * @param {AbortSignal} [until]
   */
  onRender(draw, until) {
    this.#renderers.add(draw);
    until?.addEventListener("abort", () => this.#renderers.delete(draw));
    draw();
  }

  render() {
    for (const draw of this.#renderers) draw();
  }

  /**
   * Calls back when the player looks at the page again.
   *
   * @param {() => unknown} listener
   */
  onReturn(listener) {
    document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal: this.signal });
    addEventListener("focus", listener, { signal: this.signal });
  }

  /**
   * Calls back at intervals while the page is in view.
   *
   * @param {number} ms
   * @param {() => unknown} tick
   * @param {AbortSignal} until
   */
  every(ms, tick, until = this.signal) {
    const timer = setInterval(() => document.hidden || tick(), ms);
    until.addEventListener("abort", () => clearInterval(timer));
  }

  /**
   * Runs an action, unless it is running already. If a request fails, the page says why.
   *
   * @param {string} anchor the id of the element after which it says so
   * @param {Action} action
   */
  async attempt(anchor, action) {
    if (this.#running.has(action)) return;
    this.#running.add(action);
    this.clearTrouble();
    try {
      await action();
    } catch (error) {
      if (error instanceof FieldError) {
        this.activity.fieldError = error;
      } else if (error instanceof ApiError) {
        const retry = isRetryable(error.problem) ? () => this.attempt(anchor, action) : undefined;
        this.activity.trouble = { text: explain(error.problem), anchor, retry };
      } else if (error !== this.signal.reason) {
        throw error;
      }
    } finally {
      this.#running.delete(action);
      this.render();
    }
  }

  /**
   * Attempts what a place cannot do without, and goes on trying by itself.
   *
   * @param {string} anchor
   * @param {Action} action
   */
  async attemptWithRetry(anchor, action) {
    await this.attempt(anchor, action);
    const trouble = this.activity.trouble;
    if (trouble?.retry)
      setTimeout(
        () => this.signal.aborted || this.activity.trouble !== trouble || this.attemptWithRetry(anchor, action),
        retryMs,
      );
  }

  clearTrouble() {
    this.activity.trouble = this.activity.fieldError = undefined;
    this.render();
  }

  /**
   * Waits for the server, and says so if that takes a while.
   *
   * @template T
   * @param {string} text
   * @param {Promise<T>} reply
   */
  async waitFor(text, reply) {
    const wait = { text, since: performance.now() };
    this.activity.waits.push(wait);
    this.render();
    const timers = Object.values(waitMs).map((ms) => setTimeout(() => this.render(), ms + 10));
    try {
      return await reply.finally(() => this.signal.throwIfAborted());
    } finally {
      timers.forEach(clearTimeout);
      this.activity.waits = this.activity.waits.filter((other) => other !== wait);
      this.render();
    }
  }

  /**
   * Runs work that the player did not ask for, and that is tried again anyway. If a request fails or takes long, the
   * page says so.
   *
   * @param {(ask: <T>(reply: Promise<T>) => Promise<T>) => Promise<unknown>} work passes each request to `ask`
   * @returns {Promise<boolean>} whether it succeeded
   */
  async inBackground(work) {
    const timer = setTimeout(() => this.#setOffline(true), waitMs.slow);
    try {
      await work((reply) => reply.finally(() => this.signal.throwIfAborted()));
      this.#setOffline(false);
      return true;
    } catch (error) {
      if (error instanceof ApiError) this.#setOffline(true);
      else if (error !== this.signal.reason) throw error;
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {boolean} offline */
  #setOffline(offline) {
    this.activity.offline = offline;
    this.render();
  }
}
