// A browser tab in the simulation: a conversation, and a record of what its player did and was told.
import type { Game } from "../src/lib/api.ts";
import { Conversation } from "../src/lib/conversation.ts";
import type { Environment } from "../src/lib/retry.ts";
import type { Fetch } from "../src/lib/send.ts";
import type { Network } from "./network.ts";

export type Entered = { gameId: string; digits: string };

const drawingFault = new Error("a fault in drawing");

export class Tab {
  conversation: Conversation;
  isHidden = false;
  /** The guesses that the page took, in order. */
  entered: Entered[] = [];
  /** Why each guess was not played, by its game and its digits. */
  told = new Map<string, string>();
  /** What went wrong while it ran. */
  violations: unknown[] = [];

  #storedQueue = "[]";
  #askedForNext = new Set<string>();
  #inFlight: { request: string; signal: AbortSignal }[] = [];
  #lastGame?: Game;
  #page?: AbortController;

  constructor(
    readonly network: Network,
    readonly challengeId?: string,
    readonly linkedGameId?: string,
  ) {
    this.conversation = this.reload();
  }

  reload() {
    const gameId = this.#lastGame?.id ?? this.linkedGameId;
    this.close();
    this.#page = new AbortController();
    this.#askedForNext.clear();
    const { clock, random } = this.network;
    const environment: Environment = {
      fetch: (path, options) => this.#fetch(path, options),
      now: () => clock.now,
      after: (ms, callback) => clock.after(ms, callback),
      random,
      isHidden: () => this.isHidden,
      onReturn: () => {}, // only a visit listens
      reportError: (error) => error === drawingFault || this.violations.push(error),
    };
    const conversation = new Conversation(environment, JSON.parse(this.#storedQueue), {
      challengeId: this.challengeId,
      onChange: () => this.#draw(),
      onRefusal: ({ queued, problem, dropped }) => {
        for (const { digits } of dropped) this.told.set(`${queued.gameId} ${digits}`, problem.reason);
      },
    });
    this.conversation = conversation; // which #draw reads
    if (gameId) conversation.open(gameId);
    conversation.run(this.#page.signal).catch(environment.reportError);
    return conversation;
  }

  close() {
    this.#page?.abort();
  }

  guess(digits: string) {
    const { game, queue } = this.conversation;
    this.conversation.guess(digits);
    if (!game || this.conversation.queue.length === queue.length) return;
    this.entered.push({ gameId: game.id, digits });
    const blocking = queue.find((queued) => queued.kind !== "guess");
    if (blocking) this.violations.push(`a guess was taken behind ${blocking.kind}`);
  }

  nextRound() {
    this.#askedForNext.add(`games/${this.conversation.game?.id}/next`);
    this.conversation.nextRound();
  }

  lookAt() {
    this.isHidden = false;
    this.conversation.refresh();
  }

  #draw() {
    const { game, queue } = this.conversation;
    const last = this.#lastGame;
    this.#storedQueue = JSON.stringify(queue);
    this.#lastGame = game ?? last;
    if (!this.challengeId && game && last && game.id !== last.id) this.#noteLeaving(last);
    const wentBack =
      game &&
      game.id === last?.id &&
      (game.guesses.length < last.guesses.length || (last.status !== "in_progress" && game.status !== last.status));
    if (wentBack || game?.guesses.some(({ turn }, i) => turn !== i + 1)) this.violations.push("the board is wrong");
    if (this.network.random() < 0.05) throw drawingFault;
  }

  /** The page has asked, so the player knows that guesses which were still waiting go with the game. */
  #noteLeaving(game: Game) {
    for (const { gameId, digits } of this.entered) {
      const isSettled = this.told.has(`${gameId} ${digits}`) || game.guesses.some(({ guess }) => guess === digits);
      if (gameId === game.id && !isSettled) this.told.set(`${gameId} ${digits}`, "left");
    }
  }

  #fetch(path: string, options: Parameters<Fetch>[1]) {
    const startsAClock = /^games\/.*\/next$|^challenges\/.*\/games$/.test(path);
    const hasBegun = this.network.carriedOut.some((done) => done.path === path);
    if (startsAClock && this.isHidden) this.violations.push(`${path} was sent while hidden`);
    if (path.endsWith("/next") && !hasBegun && !this.#askedForNext.has(path)) this.violations.push("an unasked round");
    // The page aborts each copy of a request once it is done, too.
    const request = path + options.body;
    const others = this.#inFlight.filter(({ signal }) => !signal.aborted);
    if (others.length > 1 || others.some((other) => other.request !== request))
      this.violations.push("more than a request and its spare are in flight");
    this.#inFlight = [...others, { request, signal: options.signal }];
    return this.network.fetch(path, options);
  }
}
