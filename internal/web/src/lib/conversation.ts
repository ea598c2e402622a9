// A screen's conversation with the server. It owns the queue of the player's requests, the game and the standings.
//
// One loop sends the head of the queue, or else a poll. So only one request is in flight, and every reply is the
// newest. Every request is safe to repeat, and is repeated until the server answers it. There is no DOM here.
import * as api from "./api.ts";
import type { Challenge, Changes, Game, GuessResult, NewGame, Problem, Request } from "./api.ts";
import { secondsUntil } from "./clock.ts";
import { pollToCatchUp } from "./own-row.ts";
import { Retrier, sleep, type Environment } from "./retry.ts";
import type { Reply } from "./send.ts";

type Content = Game | GuessResult | Challenge;

/** A queued request is plain data, so that the queue can be stored. */
export type QueuedRequest = {
  kind: "open" | "create" | "join" | "next" | "guess" | "resign" | "change" | Poll;
  request: Request<Content>;
  gameId?: string; // the game that it is about
  guess?: { turn: number; digits: string };
};

type Poll = "standings" | "game" | "later round"; // what the page asks for by itself

export type Refusal = { queued: QueuedRequest; problem: Problem; dropped: { turn: number; digits: string }[] };

/** A game cannot go on, for a reason that the server has given. */
export type Stop = { gameId: string; reason: string };

export type Options = {
  challengeId?: string; // the challenge whose standings to follow
  onChange?: () => void;
  onRefusal?: (refusal: Refusal) => void; // `dropped` has the guesses that will not be played
  onStop?: (stop: Stop) => void;
};

/** Polls are not whole seconds apart, so that their Date headers together tell the time to a tenth of a second. */
const pollMs = 1100;
const pollsPerGameRead = 4;

/** After a reload the player may no longer want to give up, or to start a round's clock. */
const resumedKinds = ["guess", "join", "create"];
/** A hidden page polls nothing, and starts no round whose clock the player would not see. */
const kindsSentWhileHidden = ["open", "create", "guess", "resign", "change"];
const stoppingReasons = ["game_not_found", "challenge_not_found", "player_removed"];

export class Conversation {
  queue: QueuedRequest[];
  game?: Game;
  stop?: Stop;
  challenge?: Challenge;
  challengeIsGone = false;

  #duePolls = new Set<QueuedRequest["kind"] | "own row">(["standings"]);
  #etag?: string;
  #step: { queued?: QueuedRequest; interruption: AbortController } | undefined;
  #rests = 0;
  #retriers;

  constructor(
    readonly environment: Environment,
    storedQueue: QueuedRequest[],
    readonly options: Options,
  ) {
    // The standings have a retrier of their own, so that their success does not hide a game's failure.
    this.#retriers = { game: new Retrier(environment), standings: new Retrier(environment) };
    this.queue = storedQueue.filter((queued) => resumedKinds.includes(queued.kind));
  }

  get outage() {
    return this.#retriers.game.outage ?? this.#retriers.standings.outage;
  }

  get queuedGuesses() {
    return this.queue.filter((queued) => queued.guess);
  }

  /** The guesses that the game does not show yet. */
  get waitingGuesses() {
    const { id, guesses = [] } = this.game ?? {};
    const ofThisGame = this.queue.filter(({ gameId }) => gameId === id).flatMap(({ guess }) => guess ?? []);
    return ofThisGame.filter(({ turn }) => turn > guesses.length);
  }

  /** How many guesses the player has made, with those that wait. */
  get guessesMade() {
    return (this.game?.guesses.length ?? 0) + this.waitingGuesses.length;
  }

  /** Whether a request that replaces or ends the game is on its way. */
  get hasPendingAction() {
    return this.queue.some((queued) => queued.kind !== "guess");
  }

  get takesGuesses() {
    return this.game?.status === "in_progress" && !this.stop && !this.hasPendingAction;
  }

  /** Takes a game from elsewhere. Unless it has just come from the server, it is read again. */
  show(game: Game, { isCurrent = false } = {}) {
    this.game = game;
    this.stop = undefined;
    if (!isCurrent) this.refresh();
    this.#notify(this.options.onChange);
  }

  /** Fetches a game, ahead of any stored guesses for it. */
  open(gameId: string) {
    this.#setQueue([{ kind: "open", request: api.getGame(gameId), gameId }, ...this.queue]);
  }

  /** Starts a game ahead of all else, so that no request traps the player. Waiting guesses stay until it begins. */
  create(settings: NewGame) {
    const request = api.createGame({ request_id: api.newRequestId(), ...settings });
    this.#setQueue([{ kind: "create", request }, ...this.queuedGuesses]);
  }

  join(entry: { player: string; request_id: string }, hostKey?: string) {
    if (this.hasPendingAction) return;
    this.#add({ kind: "join", request: api.join(this.#challengeId, entry, hostKey) });
  }

  guess(digits: string) {
    if (!this.game || !this.takesGuesses) return;
    const gameId = this.game.id;
    const turn = (this.waitingGuesses.at(-1)?.turn ?? this.game.guesses.length) + 1;
    this.#add({ kind: "guess", request: api.playGuess(gameId, digits, turn), gameId, guess: { turn, digits } });
  }

  resign() {
    const gameId = this.game?.id;
    if (gameId && this.takesGuesses) this.#add({ kind: "resign", request: api.resign(gameId), gameId });
  }

  nextRound() {
    const gameId = this.game?.id;
    if (gameId && !this.hasPendingAction) this.#add({ kind: "next", request: api.nextRound(gameId), gameId });
  }

  /** @param key the host's key */
  change(key: string, changes: Changes) {
    this.#add({ kind: "change", request: api.changeChallenge({ id: this.#challengeId, key }, changes) });
  }

  /** Reads the game and the standings again. They may have moved on in another tab. */
  refresh() {
    this.#duePolls.add("standings").add("game");
    if (!this.#step?.queued) this.#step?.interruption.abort();
  }

  /** Runs the loop until the signal is aborted. */
  async run(stopped: AbortSignal) {
    stopped.addEventListener("abort", () => this.#step?.interruption.abort());
    while (!stopped.aborted) {
      const next = this.queue.at(0) ?? this.#duePoll();
      const queued = next && this.#maySend(next) ? next : undefined;
      this.#step = { queued, interruption: new AbortController() };
      const { signal } = this.#step.interruption;
      await (queued ? this.#send(queued, signal) : this.#rest(signal));
    }
  }

  /** Waits until the next polls are due. */
  async #rest(signal: AbortSignal) {
    for (const retrier of Object.values(this.#retriers)) retrier.outage = undefined;
    await sleep(this.environment, pollMs, signal);
    this.#duePolls.add("standings");
    const deadline = this.game?.deadline;
    if (!deadline) return;
    this.#rests++;
    if (this.#rests % pollsPerGameRead === 0 || secondsUntil(deadline) <= 0) this.#duePolls.add("game");
  }

  get #challengeId() {
    return this.options.challengeId ?? "";
  }

  #add(queued: QueuedRequest) {
    this.#setQueue([...this.queue, queued]);
  }

  /** Interrupts whatever the loop does, unless it is sending the head of the new queue. */
  #setQueue(queue: QueuedRequest[]) {
    this.queue = queue;
    if (this.#step?.queued !== queue[0]) this.#step?.interruption.abort();
    this.#notify(this.options.onChange);
  }

  #maySend({ kind }: QueuedRequest) {
    return !this.environment.isHidden() || kindsSentWhileHidden.includes(kind);
  }

  #standingsPoll(): QueuedRequest | undefined {
    if (!this.#challengeId || this.challengeIsGone) return undefined;
    return { kind: "standings", request: api.getChallenge(this.#challengeId, this.#etag) };
  }

  #duePoll(): QueuedRequest | undefined {
    const game = this.stop ? undefined : this.game;
    if (this.#duePolls.has("game") && game?.status === "in_progress")
      return { kind: "game", request: api.getGame(game.id), gameId: game.id };
    const standings = this.#duePolls.has("standings") && this.#standingsPoll();
    if (standings) return standings;
    if (!game || !this.challenge || !this.#duePolls.has("own row")) return undefined;
    const kind = pollToCatchUp(game, this.challenge);
    if (!kind) return undefined;
    // A later round has begun already, so `next` only fetches it.
    const request = kind === "later round" ? api.nextRound(game.id) : api.getGame(game.id);
    return { kind, request, gameId: game.id };
  }

  async #send(queued: QueuedRequest, signal: AbortSignal) {
    const isPoll = !this.queue.includes(queued);
    const retrier = queued.kind === "standings" ? this.#retriers.standings : this.#retriers.game;
    const reply = await retrier.attempt(queued.request, signal, {
      patient: isPoll || queued.kind === "open",
      allowsSpare: () => this.#maySend(queued),
    });
    if (!reply) {
      if (queued.guess) this.#duePolls.add("game"); // a repeat gets the first answer, which may be stale by then
      // A game that the server cannot read must not hold up the standings.
      const isBroken = retrier === this.#retriers.game && retrier.outage?.problem?.reason === "internal";
      const standings = isBroken && !signal.aborted && this.#standingsPoll();
      if (standings && this.#maySend(standings)) await this.#send(standings, signal);
      return;
    }
    if (signal.aborted) return;
    this.queue = this.queue.filter((other) => other !== queued);
    this.#duePolls.delete(queued.kind);
    this.#duePolls.delete("own row"); // the standings are no longer the latest reply
    const gameBefore = this.game;
    if (reply.problem) this.#takeProblem(queued, reply.problem, isPoll);
    else this.#takeAnswer(queued, reply);
    if (!isPoll || this.game !== gameBefore) this.#duePolls.add("standings");
    this.#notify(this.options.onChange);
  }

  #takeAnswer(queued: QueuedRequest, { content, etag }: Reply<Content>) {
    // With a new game, the player has left the one that the waiting guesses were for.
    if (queued.kind === "create") this.queue = [];
    if (!content || "standings" in content) this.#takeStandings(content, etag);
    else if ("turn" in content) this.#takeGuess(queued, content);
    else this.#takeGame(content);
  }

  /** Without a challenge, the standings have not changed. */
  #takeStandings(challenge?: Challenge, etag?: string) {
    this.#duePolls.add("own row");
    if (!challenge) return;
    this.challenge = challenge;
    this.#etag = etag;
  }

  #takeGuess({ gameId }: QueuedRequest, { turn, guess, keys, p, v, ...progress }: GuessResult) {
    const { game } = this;
    if (!game || game.id !== gameId || turn !== game.guesses.length + 1) return;
    this.game = { ...game, ...progress, guesses: [...game.guesses, { turn, guess, keys, p, v }] };
  }

  /** A game that has not changed keeps its identity, by which the screen knows that there is nothing to draw. */
  #takeGame(game: Game) {
    if (!this.stop && JSON.stringify(game) === JSON.stringify(this.game)) return;
    this.game = game;
    this.stop = undefined;
  }

  #takeProblem(queued: QueuedRequest, problem: Problem, isPoll: boolean) {
    const { kind, gameId } = queued;
    const { reason } = problem;
    const isLost = stoppingReasons.includes(reason);
    if (kind === "standings" && isLost) {
      this.challenge = undefined;
      this.challengeIsGone = true;
    }
    if (!isPoll) {
      const behind = this.queue.filter((other) => queued.guess && other.guess && other.gameId === gameId);
      this.queue = this.queue.filter((other) => !behind.includes(other));
      this.#duePolls.add("game");
      const dropped = [queued, ...behind].flatMap(({ guess }) => guess ?? []);
      const hadEndedAnyway = kind === "resign" && reason === "game_over";
      const isToldByTheStop = isLost && gameId && !queued.guess;
      if (!hadEndedAnyway && !isToldByTheStop)
        this.#notify(() => this.options.onRefusal?.({ queued, problem, dropped }));
    }
    if (isLost && gameId && (kind === "open" || gameId === this.game?.id)) this.#stopGame({ gameId, reason });
  }

  #stopGame(stop: Stop) {
    if (this.stop?.gameId === stop.gameId) return;
    this.stop = stop;
    this.#notify(() => this.options.onStop?.(stop));
  }

  /** A fault in drawing must not stop the loop. */
  #notify(listener?: () => void) {
    try {
      listener?.();
    } catch (error) {
      this.environment.reportError(error);
    }
  }
}
