// A browser tab in the simulation: a conversation, and a record of what its player did and was told.
import { Conversation } from "../src/lib/conversation.ts";

const drawingFault = new Error("a fault in drawing");

export class Tab {
  isHidden = false;
  /** The guesses that the page took, in order. */
  entered = [];
  /** Why each guess was not played, by its game and its digits. */
  told = new Map();
  /** What went wrong while it ran. */
  violations = [];

  #storedQueue = "[]";
  #askedForNext = new Set();
  #inFlight = [];
  #lastGame;
  #linkedGameId;
  #page;

  constructor(network, challengeId, linkedGameId) {
    this.#linkedGameId = linkedGameId;
    this.network = network;
    this.challengeId = challengeId;
    this.reload();
  }

  reload() {
    const gameId = this.#lastGame?.id ?? this.#linkedGameId;
    this.close();
    this.#page = new AbortController();
    this.#askedForNext.clear();
    const { clock, random } = this.network;
    const environment = {
      fetch: (path, options) => this.#fetch(path, options),
      now: () => clock.now,
      after: (ms, callback) => clock.after(ms, callback),
      random,
      isHidden: () => this.isHidden,
      reportError: (error) => error === drawingFault || this.violations.push(error.stack),
    };
    this.conversation = new Conversation(environment, JSON.parse(this.#storedQueue), {
      challengeId: this.challengeId,
      onChange: () => this.#draw(),
      onRefusal: ({ queued, problem, dropped }) => {
        for (const { digits } of dropped) this.told.set(`${queued.gameId} ${digits}`, problem.reason);
      },
    });
    if (gameId) this.conversation.open(gameId);
    this.conversation.run(this.#page.signal).catch(environment.reportError);
  }

  close() {
    this.#page?.abort();
  }

  guess(digits) {
    const { game, queue } = this.conversation;
    this.conversation.guess(digits);
    if (this.conversation.queue.length === queue.length) return;
    this.entered.push({ gameId: game.id, digits });
    const blocking = queue.find((queued) => queued.kind !== "guess");
    if (blocking) this.violations.push(`a guess was taken behind ${blocking.kind}`);
  }

  nextRound() {
    this.#askedForNext.add(`games/${this.conversation.game.id}/next`);
    this.conversation.nextRound();
  }

  lookAt() {
    this.isHidden = false;
    this.conversation.refresh();
  }

  #draw() {
    const [{ game, queue }, last] = [this.conversation, this.#lastGame];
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
  #noteLeaving(game) {
    for (const { gameId, digits } of this.entered) {
      const isSettled = this.told.has(`${gameId} ${digits}`) || game.guesses.some(({ guess }) => guess === digits);
      if (gameId === game.id && !isSettled) this.told.set(`${gameId} ${digits}`, "left");
    }
  }

  #fetch(path, options) {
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
