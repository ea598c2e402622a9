// Putting a guess together, by pointer, keyboard or hint, and playing it.
/** @import {Game} from "../lib/api.js" */
/** @import {Playing} from "./playing.js" */
import * as api from "../lib/api.js";
import { byId, onUse } from "../lib/dom.js";
import * as stats from "../lib/stats.js";
import { digitOf, erase, typeDigit } from "../lib/typing.js";
import * as words from "../lib/words.js";
import { showAlert } from "../parts/dialogs.js";
import * as picker from "../parts/picker.js";

export class Guessing {
  /** @param {Playing} playing */
  constructor(playing) {
    this.playing = playing;
    this.visit = playing.visit;
    this.play = playing.play;
    const hint = () => this.#hint();
    onUse("hint", () => this.visit.attempt("status", hint));
    onUse("guess", () => this.#submit());
    picker.onPick((box, digit) => {
      this.play.boxes = this.#unsentBoxes().with(box, digit);
      this.visit.render();
    });
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: this.visit.signal });
  }

  /** The boxes for the player to change. A guess that is on its way leaves them first. */
  #unsentBoxes() {
    if (this.play.sent) Object.assign(this.play, { boxes: this.play.boxes.map(() => ""), sent: false });
    return this.play.boxes;
  }

  /**
   * Lets digits fill the boxes, Backspace clear them, and Enter guess.
   *
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const forTheBoard =
      document.querySelector("#board:not([hidden]) #picker:enabled") &&
      !target.closest("form") &&
      !document.querySelector("dialog[open]");
    if (!this.play.game || !forTheBoard || event.ctrlKey || event.metaKey || event.altKey) return;

    const { alphabet } = this.play.game;
    const digit = digitOf(event);
    if (digit && !alphabet.includes(digit)) {
      this.playing.say(`There is no ${digit} in this game. Its digits are ${words.digits(alphabet)}.`);
    } else if (digit || event.key === "Backspace") {
      const before = { boxes: this.#unsentBoxes(), focus: picker.boxOf(target) };
      const { boxes, focus } = digit ? typeDigit(before, digit) : erase(before);
      this.play.boxes = boxes;
      this.visit.render();
      picker.focus(focus);
    } else if (event.key === "Enter" && !target.closest("button, summary, a")) {
      this.#submit();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Plays whatever the boxes hold by then, so that Try again does too. */
  #submit() {
    this.visit.attempt("status", () => this.#guess());
  }

  async #guess() {
    const { game, boxes, checking, sent } = this.play;
    const { until } = this.playing;
    const digits = boxes.join("");
    if (game?.status !== "in_progress" || sent) return;
    if (boxes.includes("")) {
      await showAlert("Your guess is not complete", "Choose a digit in every box.", { until });
      if (!until.aborted) picker.focus(boxes.indexOf(""));
      return;
    }
    byId("guess").focus({ preventScroll: true }); // so that the next digit starts a new guess
    if (checking) {
      this.play.queued = digits;
      return;
    }
    const earlier = !game.hard_mode && game.guesses.find((played) => played.guess === digits);
    if (
      earlier &&
      !(await showAlert("Guess that again?", `You already tried ${digits} as guess ${earlier.turn}.`, {
        offer: "Guess again",
        until,
      }))
    )
      return;
    await this.playing.recovering(game, () => this.#send(game, digits));
  }

  /**
   * Sends a guess. It stays in the boxes unless it counts, or the player starts on the next.
   *
   * @param {Game} before
   * @param {string} digits
   */
  async #send(before, digits) {
    Object.assign(this.play, { checking: digits, sent: true, queued: undefined });
    stats.claim(before);
    try {
      const reply = api.playGuess(before.id, digits, before.guesses.length + 1);
      const { turn, guess, keys, p, v, ...progress } = await this.visit.waitFor(`Checking ${digits}…`, reply);
      if (this.play.game?.id !== before.id) return;
      this.#unsentBoxes();
      this.playing.advance({
        ...this.play.game,
        ...progress,
        guesses: [...before.guesses, { turn, guess, keys, p, v }],
      });
      this.playing.say();
    } catch (error) {
      const clue =
        error instanceof api.ApiError &&
        error.problem.reason === "guess_ignores_clue" &&
        before.guesses[(error.problem.turn ?? 0) - 1];
      if (!clue) throw error;
      this.play.markedTurn = clue.turn;
      this.playing.say(words.ruledOut(digits, clue));
    } finally {
      if (this.play.checking === digits) Object.assign(this.play, { checking: undefined, sent: false });
    }
    if (this.play.queued === this.play.boxes.join("")) this.#submit();
  }

  /** Names the best guess, and puts it in the boxes unless the player has changed them meanwhile. */
  async #hint() {
    const { game, boxes, checking } = this.play;
    if (!game || checking) return;
    await this.playing.recovering(game, async () => {
      const { guess, candidates, possible, optimal } = await this.visit.waitFor(
        "Working out a hint…",
        api.getHint(game.id),
      );
      if (this.play.game?.id !== game.id || this.play.game.guesses.length !== game.guesses.length || this.play.checking)
        return;
      const untouched = this.play.boxes === boxes;
      if (untouched) this.play.boxes = [...guess];
      const fit = words.count(candidates, "code still fits", "codes still fit");
      const why = possible ? "" : " It cannot be the code, but its keys will tell you more.";
      this.playing.say(`${fit}. ${optimal ? "The best" : "A strong"} guess is ${guess}.${why}`);
      if (untouched) picker.focus(-1);
    });
  }
}
