// The course of the game on the board, for every place that has one.
// Holds the last state of the game from the server.
/** @import {Game} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {BoardView} from "../parts/board.js" */
/** @import {Review} from "../parts/review.js" */
import * as api from "../lib/api.js";
import { byId, onUse } from "../lib/dom.js";
import * as stats from "../lib/stats.js";
import * as words from "../lib/words.js";
import * as board from "../parts/board.js";
import { showAlert } from "../parts/dialogs.js";
import * as review from "../parts/review.js";
import { Guessing } from "./guessing.js";

/**
 * The part of a place's state that is about its game.
 *
 * @typedef {object} Play
 * @property {Game} [game]
 * @property {string[]} boxes the digit in each, or ""
 * @property {boolean} hints the server gives them, as far as the page knows
 * @property {string} [checking] the guess that is on its way
 * @property {boolean} [sent] the boxes still hold that guess, so the next digit starts a new one
 * @property {string} [queued] the guess to play once that one is answered
 * @property {string} [note] is shown in place of how the game stands
 * @property {number} [markedTurn] rules out the guess that hard mode has just refused
 * @property {boolean} [stopped] the server no longer lets the game be played
 * @property {Review} [review]
 */

/**
 * What a place adds.
 *
 * @typedef {object} Hooks
 * @property {(game: Game) => unknown} onChange the end of a game is announced once this is done
 * @property {(game: Game, removed: boolean) => unknown} onStop the server has lost the game, or the host has removed
 *   its player
 * @property {(game: Game) => string} [describe]
 */

/** @returns {Play} */
export const newPlay = () => ({ boxes: [], hints: true });

/**
 * What the board shows, before a place adds its own.
 *
 * @param {Play} play
 * @param {Hooks["describe"]} describe
 * @returns {BoardView}
 */
export function viewOf({ game, boxes, sent, hints, note, markedTurn, stopped }, describe = words.standing) {
  const playable = game?.status === "in_progress" && !stopped;
  return {
    game,
    boxes,
    sent: Boolean(sent),
    hints,
    playable,
    markedTurn,
    status: note ?? (game ? describe(game) : ""),
  };
}

/**
 * The digits that were picked in each game, which outlast a look at another place.
 *
 * @type {Map<string, string[]>}
 */
const drafts = new Map();

const tickMs = 200;
const refreshMs = { overdue: 500, usual: 4000 };

export class Playing {
  /** Is aborted when the game leaves the board, and takes its alerts along. */
  #onBoard = new AbortController();
  #refreshing = false;

  /**
   * @param {Visit} visit
   * @param {Play} play
   * @param {Hooks} hooks
   */
  constructor(visit, play, hooks) {
    this.visit = visit;
    this.play = play;
    this.hooks = hooks;
    new Guessing(this);
    const giveUp = () => this.#giveUp();
    onUse("give-up", () => visit.attempt("status", giveUp));
    onUse("review-retry", () => play.game && this.#review(play.game));
    visit.signal.addEventListener("abort", () => this.#takeOffBoard());

    const secondsLeft = () => board.secondsLeft(play.game);
    visit.every(tickMs, () => secondsLeft() < Infinity && visit.render());
    visit.every(refreshMs.overdue, () => secondsLeft() <= 0 && this.refresh());
    // This also sets the clock right.
    visit.every(refreshMs.usual, () => (secondsLeft() < Infinity || visit.activity.offline) && this.refresh());
    visit.onReturn(() => play.game?.status === "in_progress" && this.refresh());
    api.getHealth().then(({ hints = true }) => {
      play.hints = hints;
      visit.render();
    });
  }

  /** Is aborted when the game leaves the board. */
  get until() {
    return this.#onBoard.signal;
  }

  /**
   * Puts a game on the board.
   *
   * @param {Game} game
   * @param {Partial<Play>} [news]
   */
  open(game, news) {
    this.#takeOffBoard();
    const boxes = drafts.get(game.id) ?? Array(game.length).fill("");
    Object.assign(this.play, {
      boxes,
      checking: undefined,
      sent: false,
      queued: undefined,
      stopped: false,
      review: undefined,
      note: undefined,
    });
    this.#keep(game, news);
  }

  #takeOffBoard() {
    const { game, boxes, sent } = this.play;
    if (game) drafts.set(game.id, sent ? boxes.map(() => "") : boxes);
    this.#onBoard.abort();
    this.#onBoard = new AbortController();
  }

  /**
   * @param {Game} game
   * @param {Partial<Play>} [news]
   */
  #keep(game, news) {
    Object.assign(this.play, { game, markedTurn: undefined, ...news });
    if (game.status !== "in_progress") {
      stats.count(game);
      if (game.id && game.guesses.length > 0) this.#review(game);
    }
    const changed = this.hooks.onChange(game);
    this.visit.render();
    return changed;
  }

  /**
   * Shows a newer state of the game, and announces its end.
   *
   * @param {Game} latest
   */
  async advance(latest) {
    const { game } = this.play;
    if (latest.id !== game?.id || game.status !== "in_progress" || JSON.stringify(latest) === JSON.stringify(game))
      return;
    const hasMoved = latest.guesses.length !== game.guesses.length;
    if (hasMoved && this.visit.activity.trouble && latest.guesses.at(-1)?.guess === this.play.boxes.join("")) {
      // The guess did count, and only its reply was lost.
      this.play.boxes = this.play.boxes.map(() => "");
      this.visit.clearTrouble();
    }
    if (latest.status === "in_progress") {
      return void this.#keep(latest, hasMoved ? { note: undefined } : { markedTurn: this.play.markedTurn });
    }
    const { until } = this;
    await this.#keep(latest, { note: undefined });
    showAlert(latest.status === "won" ? "You won!" : "You lost", (this.hooks.describe ?? words.standing)(latest), {
      until,
    });
  }

  /**
   * Writes in the status line, and makes sure that it is seen.
   *
   * @param {string} [note] without one, it says how the game stands
   */
  say(note) {
    this.play.note = note;
    this.visit.render();
    byId("status").scrollIntoView({ block: "nearest" });
  }

  /** Asks in the background how the game stands. It may have moved on in another tab, or by the clock. */
  async refresh() {
    const asked = this.play.game;
    if (!asked?.id || this.play.stopped || this.#refreshing) return;
    this.#refreshing = true;
    await this.visit.inBackground(async (ask) => {
      const latest = await ask(api.getGame(asked.id)).catch((error) => this.#stopIfGone(error, asked));
      // A reply that a move of this page has overtaken is out of date.
      if (latest && this.play.game === asked && !this.play.checking) this.advance(latest);
    });
    this.#refreshing = false;
  }

  /**
   * Runs a step of a game, and copes with one that has moved on or gone meanwhile.
   *
   * @param {Game} game
   * @param {() => Promise<unknown>} step
   */
  async recovering(game, step) {
    try {
      await step().catch(async (error) => {
        if (!api.failedWith(error, "turn_conflict", "game_over")) throw error;
        const latest = await this.visit.waitFor("Catching up…", api.getGame(game.id));
        this.advance(latest);
        if (latest.status === "in_progress")
          this.say(
            `The game had moved on, perhaps in another tab, so this guess was not played. ${words.standing(latest)}`,
          );
      });
    } catch (error) {
      this.#stopIfGone(error, game);
    }
  }

  /**
   * Stops a game that the server no longer lets the player see. It throws any other error.
   *
   * @param {unknown} error
   * @param {Game} game
   * @returns {undefined}
   */
  #stopIfGone(error, game) {
    if (!api.failedWith(error, "game_not_found", "challenge_not_found", "player_removed")) throw error;
    if (this.play.game?.id !== game.id || this.play.game.status !== "in_progress" || this.play.stopped) return;
    this.play.stopped = true;
    this.hooks.onStop(game, api.failedWith(error, "player_removed"));
  }

  /**
   * Ends the game and shows the code. It asks first if there is anything to lose, which only the server knows for sure.
   */
  async #giveUp() {
    const { game } = this.play;
    if (!game) return;
    await this.recovering(game, async () => {
      const latest = await this.visit.waitFor("Giving up…", api.getGame(game.id));
      this.advance(latest);
      if (latest.status !== "in_progress") return;
      const matters = latest.guesses.length > 0 || latest.daily || latest.challenge;
      if (
        matters &&
        !(await showAlert("Give up?", "You will see the code, and the game counts as lost.", {
          offer: "Give up",
          until: this.until,
        }))
      )
        return;
      stats.claim(game);
      this.advance(await this.visit.waitFor("Giving up…", api.resign(game.id)));
    });
  }

  /**
   * Loads the review, while the player is free to go on.
   *
   * @param {Game} game
   */
  async #review(game) {
    if (!this.play.hints) return;
    this.play.review = { game };
    this.visit.render();
    const loaded = await review.load(game);
    if (this.play.game === game) this.play.review = loaded;
    this.visit.render();
  }

  /**
   * Asks before the player leaves a game that they have begun.
   *
   * @param {string} consequence
   */
  async mayLeave(consequence) {
    const { game, stopped } = this.play;
    if (game?.status !== "in_progress" || stopped || game.guesses.length === 0) return true;
    const clock = game.time_limit_seconds ? " Its clock keeps running." : "";
    const text = `You have played ${words.guesses(game.guesses.length)}. ${consequence}${clock}`;
    return showAlert("Leave this game?", text, { offer: "Leave", until: this.until });
  }
}
