// The game on the board, for every screen that has one: its status line, its end and its review.
import type { Game } from "../lib/api.ts";
import type { Conversation, Options, Refusal } from "../lib/conversation.ts";
import { questionOnLeaving } from "../lib/leaving.ts";
import { explainUnplayed } from "../lib/problems.ts";
import { describe, titleOfEnd } from "../lib/round-text.ts";
import { isClassic } from "../lib/settings.ts";
import * as stats from "../lib/stats.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import type { BoardView } from "./board.ts";
import { byId, onUse, setText, show, styled } from "./dom.ts";
import { Guessing, type Table } from "./guessing.ts";
import { showAlert } from "./modal.ts";
import * as review from "./review.ts";
import type { Review } from "./review.ts";

/** What a screen adds. Its onRefusal gets every refusal but that of a guess. */
type Hooks = {
  onGame: (game: Game, previous?: Game) => void; // the game has changed, or has replaced another
  isCovered?: () => boolean; // whether play has not started
  isReplacedByNewGame?: boolean; // or else the game goes on beside a new one
};

/** The digits that were picked in each game, which outlast a look at another screen. */
const drafts = new Map<string, string[]>();

export class Playing implements Table {
  readonly conversation: Conversation;
  /** The digit in each box, or "". */
  boxes: string[] = [];
  /** A message for the status line, in place of how the game stands. */
  note?: string;
  /** A sentence before how the game stands, until the game changes. */
  preface?: string;
  /** Why the server refused the player's latest guess, if it did. */
  refusal?: Refusal;

  #review?: Review;
  /** Whether the server gives hints, as far as the page knows. */
  #hints = true;
  #lastSeen?: Game;
  #onBoard = new AbortController();

  /** @param name under which the screen's queue is stored */
  constructor(
    readonly visit: Visit,
    name: string,
    readonly hooks: Hooks & Options,
  ) {
    this.conversation = visit.converse(name, {
      ...hooks,
      onChange: () => {
        this.#followGame();
        hooks.onChange?.();
      },
      onRefusal: (refusal) => (refusal.queued.guess ? this.#takeBack(refusal) : hooks.onRefusal?.(refusal)),
    });
    new Guessing(this);
    visit.mayLeave = (forAnotherGame) => this.#mayLeave(forAnotherGame);
    onUse("to-review", review.bringIntoView);
    show("after-review", true);
    onUse("new-game-after-review", () => byId("new-game").click());
    onUse("give-up", () => this.#giveUp());
    visit.signal.addEventListener("abort", () => this.#takeOffBoard());
    visit.onRender(() => review.draw(this.conversation.stop ? undefined : this.#review));
    visit.readHealth((health) => (this.#hints = health.hints));
  }

  /** This signal ends the game's alerts and requests when the game leaves the board. */
  get signal() {
    return this.#onBoard.signal;
  }

  get isPlayable() {
    return this.conversation.takesGuesses && !this.hooks.isCovered?.();
  }

  /** What the board shows, before a screen adds its own. */
  get view(): BoardView {
    const { game, challenge, waitingGuesses } = this.conversation;
    const { boxes, refusal, note } = this;
    const standing = game ? words.sentences(this.preface, describe(game, challenge)) : "";
    return {
      game,
      boxes,
      waiting: waitingGuesses.map(({ digits }) => digits),
      hints: this.#hints,
      playable: this.isPlayable,
      hasReview: Boolean(this.#review && !this.conversation.stop),
      markedTurn: game?.status === "in_progress" ? refusal?.problem.turn : undefined,
      status: note ?? (game && refusal ? explainUnplayed(refusal, game, standing) : standing),
    };
  }

  /** Brings the status line into view, with a note or else with how the game stands. */
  say(note?: string) {
    this.note = note;
    this.visit.render();
    byId("status").scrollIntoView({ block: "nearest" });
  }

  /** Shows an alert, or with an offer a question, that closes by itself once the game takes no more guesses. */
  async alertDuringPlay(title: string, text: string, offer?: string) {
    const over = new AbortController();
    const close = () => over.abort();
    this.signal.addEventListener("abort", close, { signal: over.signal });
    this.visit.onRender(() => this.isPlayable || close(), over.signal);
    return showAlert(title, text, { offer, signal: over.signal }).finally(close);
  }

  #followGame() {
    const { game } = this.conversation;
    const previous = this.#lastSeen;
    if (!game || game === previous) return;
    const isSameGame = game.id === previous?.id;
    if (!isSameGame) this.#putOnBoard(game);
    this.#lastSeen = game;
    this.preface = undefined;
    this.#review = undefined; // after a restore from a backup, even a game that had ended is in play again
    if (game.status !== "in_progress") {
      this.note = undefined;
      stats.count(game);
      if (game.id && game.guesses.length > 0) this.#loadReview(game);
      if (isSameGame && previous.status === "in_progress" && !this.hooks.isCovered?.()) this.#announceEnd(game);
    }
    if (isSameGame && game.guesses.length !== previous.guesses.length) this.note = undefined;
    this.hooks.onGame(game, previous);
  }

  #putOnBoard(game: Game) {
    this.#takeOffBoard();
    this.#onBoard = new AbortController();
    this.boxes = drafts.get(game.id) ?? Array(game.length).fill("");
    this.note = undefined;
    this.refusal = undefined;
  }

  #takeOffBoard() {
    if (this.#lastSeen) drafts.set(this.#lastSeen.id, this.boxes);
    this.#onBoard.abort();
  }

  /** Puts a refused guess back in the boxes, unless the player has begun another. */
  #takeBack(refusal: Refusal) {
    if (refusal.queued.gameId !== this.conversation.game?.id) return;
    this.refusal = refusal;
    if (this.boxes.join("") === "") this.boxes = [...refusal.dropped[0].digits];
    this.say();
  }

  /** Shows an alert for the game's end. Its text stays current, since the standings come a moment later. */
  async #announceEnd(game: Game) {
    const text = styled("span", "ending");
    const closed = new AbortController();
    this.visit.onRender(() => setText(text, describe(game, this.conversation.challenge)), closed.signal);
    await showAlert(titleOfEnd(game), text, { signal: this.signal });
    closed.abort();
  }

  async #giveUp() {
    const { game } = this.conversation;
    if (!game) return;
    const text = `You will see the code, and the game ${isClassic(game) ? "counts as lost" : "ends"}.`;
    if (!(await this.alertDuringPlay("Give up?", text, "Give up"))) return;
    stats.claim(game);
    this.conversation.resign();
  }

  /** Loads the review in the background. */
  async #loadReview(game: Game) {
    if (!this.#hints) return;
    this.#review = { game };
    const loaded = await review.load(this.visit, game, this.signal);
    if (this.#review?.game === game) this.#review = loaded;
    this.visit.render();
  }

  async #mayLeave(forAnotherGame: boolean) {
    const purposeOfAnotherGame = this.hooks.isReplacedByNewGame ? "replace" : "play";
    const question = questionOnLeaving(this.conversation, forAnotherGame ? purposeOfAnotherGame : "look");
    return !question || showAlert(question.title, question.text, { offer: "Leave", signal: this.signal });
  }
}
