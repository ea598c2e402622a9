// A visit is the player's stay at one screen. It runs what they ask for, and renders the screen afterwards.
// When the visit ends, its timers and its requests stop.
/** @import {Game, Request, Settings} from "./api.js" */
/** @import {Options} from "./conversation.js" */
/** @import {Environment} from "./retry.js" */
import { Conversation } from "./conversation.js";
import { ApiError, FieldError, explain } from "./problems.js";
import * as queues from "./queues.js";
import { Retrier } from "./retry.js";

/** @typedef {() => unknown} Action */

/**
 * What one screen hands to the next.
 *
 * @typedef {{ game?: Game; newGame?: Settings; joinAs?: string }} NavigationState
 *
 * @typedef {(fragment: string, options?: NavigationState & { replace?: boolean }) => void} Go
 *
 * @typedef {{ text: string; since: number; retrier?: Retrier }} Wait
 *
 * @typedef {object} Activity what the visit waits for, and what went wrong
 * @property {Wait[]} waits those outside of the conversation
 * @property {Conversation} [conversation]
 * @property {{ text: string; anchor: string }} [trouble] belongs after the element with the id `anchor`
 * @property {FieldError} [fieldError]
 */

/** Clocks and waits are drawn this often. */
const tickMs = 200;

export class Visit {
  /** @type {Activity} */
  activity = { waits: [] };
  /**
   * Asks the player, if they would leave something unfinished.
   *
   * @type {(forNewGame: boolean) => Promise<boolean>}
   */
  mayLeave = async () => true;
  /**
   * Starts a new game on this screen. Only the solo game's screen has it.
   *
   * @type {((settings: Settings) => unknown) | undefined}
   */
  startGame;
  /** Puts the focus in the board, and says whether there was one to play on. */
  focusBoard = () => false;

  #ended = new AbortController();
  /** @type {Set<() => void>} */
  #renderers = new Set();
  /** @type {Set<Action>} */
  #running = new Set();

  /**
   * @param {Environment} environment
   * @param {Go} go leaves for another screen, and asks nothing
   */
  constructor(environment, go) {
    this.environment = environment;
    this.go = go;
    /** This signal is aborted when the visit ends. */
    this.signal = this.#ended.signal;
    this.every(tickMs, () => this.render());
  }

  /**
   * Goes to another screen at the player's wish, unless they would rather stay and finish something.
   *
   * @param {string} fragment
   */
  async leaveFor(fragment) {
    if (await this.mayLeave(false)) this.go(fragment);
  }

  end() {
    this.#renderers.clear();
    this.#ended.abort();
  }

  /**
   * Starts the screen's conversation. Its queue is kept under a name, and outlasts a reload.
   *
   * @param {string} name
   * @param {Options} options
   */
  converse(name, options) {
    const onChange = () => {
      queues.remember(name, conversation.queue);
      options.onChange?.();
      this.render();
    };
    // A player who has gone elsewhere may come back for another game, which a stored New Game must not replace.
    this.signal.addEventListener("abort", () => queues.remember(name, conversation.queuedGuesses));
    const conversation = new Conversation(this.environment, queues.recall(name), { ...options, onChange });
    this.activity.conversation = conversation;
    this.onReturn(() => conversation.refresh());
    queueMicrotask(() => conversation.run(this.signal)); // once the screen has said what comes first
    return conversation;
  }

  /**
   * Adds to what a render draws, until the signal is aborted.
   *
   * @param {() => void} draw
   * @param {AbortSignal} [signal]
   */
  onRender(draw, signal) {
    if (this.signal.aborted) return; // the elements are another screen's by now
    this.#renderers.add(draw);
    signal?.addEventListener("abort", () => this.#renderers.delete(draw));
    draw();
  }

  render() {
    for (const draw of this.#renderers) draw();
  }

  /**
   * Waits for a state. If the visit ends first, it waits for ever.
   *
   * @param {() => unknown} condition
   * @returns {Promise<void>}
   */
  waitUntil(condition) {
    const met = new AbortController();
    return new Promise((resolve) => {
      met.signal.addEventListener("abort", () => resolve());
      this.onRender(() => condition() && met.abort(), met.signal);
    });
  }

  /** Waits until the server has answered all that is queued. */
  settled() {
    return this.waitUntil(() => !this.activity.conversation?.queue.length);
  }

  /** Waits for the first answer about the conversation's challenge. */
  challengeLoaded() {
    const { conversation } = this.activity;
    return this.waitFor(
      "Loading…",
      this.waitUntil(() => conversation?.challenge || conversation?.challengeIsGone),
    );
  }

  /**
   * Calls back when the player looks at the page again.
   *
   * @param {() => unknown} listener
   */
  onReturn(listener) {
    this.environment.onReturn(listener, this.signal);
  }

  /**
   * Calls back at intervals while the page is in view.
   *
   * @param {number} ms
   * @param {() => unknown} tick
   */
  every(ms, tick) {
    this.environment.after(ms, () => {
      if (this.signal.aborted) return;
      this.every(ms, tick);
      if (!this.environment.isHidden()) tick();
    });
  }

  /**
   * Runs an action, unless it is running already. If it is refused, the page says why.
   *
   * @param {string} anchor the id of the element after which the page says so
   * @param {Action} action
   */
  async run(anchor, action) {
    if (this.#running.has(action)) return;
    this.#running.add(action);
    this.clearTrouble();
    try {
      await action();
    } catch (error) {
      if (error instanceof FieldError || error instanceof ApiError) this.report(anchor, error);
      else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    } finally {
      this.#running.delete(action);
      this.render();
    }
  }

  /**
   * @param {string} anchor the id of the element after which the page says why, unless it is about a field
   * @param {FieldError | ApiError} error
   */
  report(anchor, error) {
    if (error instanceof FieldError) this.activity.fieldError = error;
    else this.activity.trouble = { text: explain(error.problem), anchor };
  }

  clearTrouble() {
    this.activity.trouble = this.activity.fieldError = undefined;
    this.render();
  }

  /**
   * Waits for something, and says so if that takes a while.
   *
   * @template T
   * @param {string} text
   * @param {Promise<T>} result
   * @param {Retrier} [retrier] knows why it takes long
   */
  async waitFor(text, result, retrier) {
    const wait = { text, since: this.environment.now(), retrier };
    this.activity.waits.push(wait);
    this.render();
    try {
      return await result.finally(() => this.signal.throwIfAborted());
    } finally {
      this.activity.waits = this.activity.waits.filter((other) => other !== wait);
      this.render();
    }
  }

  /**
   * Sends a request outside of the conversation, until the server answers it. It throws an ApiError for a refusal.
   *
   * @param {string} text what the page says meanwhile; "" if the player need not wait
   * @param {Request} request
   * @param {{ signal?: AbortSignal; patient?: boolean }} options `signal` must be aborted no later than the visit's.
   *   `patient` waits for any Retry-After.
   * @returns {Promise<any>} the reply's content
   */
  request(text, request, { signal = this.signal, patient = false } = {}) {
    const retrier = new Retrier(this.environment);
    const answer = async () => {
      for (;;) {
        const reply = await retrier.attempt(request, signal, { patient });
        signal.throwIfAborted();
        if (reply?.problem) throw new ApiError(reply.problem);
        if (reply) return reply.content;
      }
    };
    return text ? this.waitFor(text, answer(), retrier) : answer();
  }
}
