// A visit is the player's stay at one screen. It runs what they ask for, and renders the screen afterwards.
// When the visit ends, its timers and its requests stop.
import { getHealth, type Game, type Health, type Request, type Settings } from "./api.ts";
import { Conversation, type Options } from "./conversation.ts";
import { ApiError, FieldError, explain } from "./problems.ts";
import * as queues from "./queues.ts";
import { Retrier, type Environment } from "./retry.ts";

type Action = () => unknown;

/** What one screen hands to the next. */
export type NavigationState = { game?: Game; newGame?: Settings; joinAs?: string };

export type GoOptions = NavigationState & { replace?: boolean };

type Go = (fragment: string, options?: GoOptions) => void;

export type Wait = { text: string; since: number; retrier?: Retrier };

/** What the visit waits for, and what went wrong. */
export type Activity = {
  waits: Wait[]; // those outside of the conversation
  conversation?: Conversation;
  trouble?: { text: string; anchor: string }; // belongs after the element with the id `anchor`
  fieldError?: FieldError;
};

/** Clocks and waits are drawn this often. */
const tickMs = 200;

export class Visit {
  activity: Activity = { waits: [] };
  /** Asks the player, if they would leave something unfinished. */
  mayLeave: (forAnotherGame: boolean) => Promise<boolean> = async () => true;
  /** Starts a new game on this screen. Only the solo game's screen has it. */
  startGame: ((settings: Settings) => unknown) | undefined;
  /** Puts the focus in the board, and says whether there was one to play on. */
  focusBoard = () => false;

  #ended = new AbortController();
  /** This signal is aborted when the visit ends. */
  readonly signal = this.#ended.signal;
  #renderers = new Set<() => void>();
  #busyControls = new Set<string>();

  /** @param go leaves for another screen, and asks nothing */
  constructor(
    readonly environment: Environment,
    readonly go: Go,
  ) {
    this.every(tickMs, () => this.render());
  }

  /** Goes to another screen at the player's wish, unless they would rather stay and finish something. */
  async leaveFor(fragment: string) {
    if (await this.mayLeave(false)) this.go(fragment);
  }

  end() {
    this.#renderers.clear();
    this.#ended.abort();
  }

  /** Starts the screen's conversation. Its queue is kept under a name, and outlasts a reload. */
  converse(name: string, options: Options) {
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

  /** Adds to what a render draws, until the signal is aborted. */
  onRender(draw: () => void, signal?: AbortSignal) {
    if (this.signal.aborted) return; // the elements are another screen's by now
    this.#renderers.add(draw);
    signal?.addEventListener("abort", () => this.#renderers.delete(draw));
    draw();
  }

  render() {
    for (const draw of this.#renderers) draw();
  }

  /** Waits for a state. If the visit ends first, it waits for ever. */
  waitUntil(condition: () => unknown): Promise<void> {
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

  /** Calls back when the player looks at the page again. */
  onReturn(listener: () => unknown) {
    this.environment.onReturn(listener, this.signal);
  }

  /** Calls back at intervals while the page is in view. */
  every(ms: number, tick: () => unknown) {
    this.environment.after(ms, () => {
      if (this.signal.aborted) return;
      this.every(ms, tick);
      if (!this.environment.isHidden()) tick();
    });
  }

  /**
   * Runs an action. If it is refused, the page says why.
   *
   * @param anchor the id of the element after which the page says so
   */
  async run(anchor: string, action: Action) {
    this.clearTrouble();
    try {
      await action();
    } catch (error) {
      if (error instanceof FieldError || error instanceof ApiError) this.report(anchor, error);
      else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    } finally {
      this.render();
    }
  }

  /**
   * Runs the action of a control, as `run` does. Until it has ended, another press of that control does nothing.
   *
   * @param control the control's id
   */
  async press(control: string, anchor: string, action: Action) {
    if (this.#busyControls.has(control)) return;
    this.#busyControls.add(control);
    await this.run(anchor, action).finally(() => this.#busyControls.delete(control));
  }

  /** @param anchor the id of the element after which the page says why, unless it is about a field */
  report(anchor: string, error: FieldError | ApiError) {
    if (error instanceof FieldError) this.activity.fieldError = error;
    else this.activity.trouble = { text: explain(error.problem), anchor };
  }

  clearTrouble() {
    this.activity.trouble = undefined;
    this.activity.fieldError = undefined;
    this.render();
  }

  /**
   * Waits for something, and says so if that takes a while.
   *
   * @param retrier knows why it takes long
   */
  async waitFor<T>(text: string, result: Promise<T>, retrier?: Retrier) {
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
   * Sends a request outside of the conversation until the server answers it, and returns the reply's content.
   * It throws an ApiError for a refusal.
   *
   * @param text what the page says meanwhile; "" if the player need not wait
   * @param options `signal` must be aborted no later than the visit's. `patient` waits for any Retry-After.
   */
  request<Content>(text: string, request: Request<Content>, { signal = this.signal, patient = false } = {}) {
    const retrier = new Retrier(this.environment);
    const answer = async () => {
      for (;;) {
        const reply = await retrier.attempt(request, signal, { patient });
        signal.throwIfAborted();
        if (reply?.problem) throw new ApiError(reply.problem);
        if (reply) return reply.content as Content; // only a poll gets a 304
      }
    };
    return text ? this.waitFor(text, answer(), retrier) : answer();
  }

  /** Asks the server about itself. The page does without that until it answers, and also if it refuses. */
  async readHealth(onAnswer: (health: Health) => void) {
    const health = await this.request("", getHealth()).catch(() => undefined);
    if (health) onAnswer(health);
  }
}
