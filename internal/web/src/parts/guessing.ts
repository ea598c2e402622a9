// Putting a guess together, by pointer, keyboard or hint, and playing it.
import { getHint } from "../lib/api.ts";
import type { Conversation, Refusal } from "../lib/conversation.ts";
import { ignoring } from "../lib/problems.ts";
import * as stats from "../lib/stats.ts";
import { digitOf, erase, typeDigit, withDigit, type Typing } from "../lib/typing.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import { byId, onUse } from "./dom.ts";
import * as picker from "./picker.ts";

/** What guessing needs of the game on the board. */
export type Table = {
  readonly visit: Visit;
  readonly conversation: Conversation;
  readonly signal: AbortSignal; // is aborted when the game leaves the board
  readonly isPlayable: boolean;
  boxes: string[];
  note?: string;
  refusal?: Refusal;
  say(note?: string): void;
  alertDuringPlay(title: string, text: string, offer?: string): Promise<boolean>;
};

export class Guessing {
  readonly visit: Visit;
  readonly conversation: Conversation;
  /** This note goes with the next digit. Any other, such as a hint, stays. */
  #wrongDigitNote = "";
  /** What the latest key has left. Its run goes on only if nothing else has changed the boxes or the focus. */
  #typed?: Typing;

  constructor(readonly table: Table) {
    this.visit = table.visit;
    this.conversation = table.conversation;
    onUse("hint", () => this.visit.press("hint", "status", () => this.#hint()));
    onUse("guess", () => this.#guess());
    picker.onPick((box, digit) => this.#fill(withDigit(table.boxes, box, digit)));
    this.visit.focusBoard = () => this.#takeFocus();
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: this.visit.signal });
  }

  #takeFocus() {
    if (!this.table.isPlayable) return false;
    for (const id of ["board", "picker"]) byId(id).scrollIntoView({ block: "nearest" });
    // In a box that has a digit, the focus would turn the first key of a new guess into a correction.
    picker.focus(this.table.boxes.some(Boolean) ? -1 : 0);
    return true;
  }

  #fill(boxes: string[]) {
    this.table.boxes = boxes;
    if (this.table.note === this.#wrongDigitNote) this.table.note = undefined;
    this.visit.render();
  }

  /** Lets digits fill the boxes, Backspace clear them, and Enter guess. */
  #onKey(event: KeyboardEvent) {
    const { game } = this.conversation;
    const target = event.target instanceof Element ? event.target : document.body;
    const isForSomethingElse = target.closest("form, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    if (!game || !this.table.isPlayable || isForSomethingElse) return;

    const digit = digitOf(event);
    if (digit && !game.alphabet.includes(digit)) {
      this.#wrongDigitNote = `There is no ${digit} in this game. Its digits are ${words.digits(game.alphabet)}.`;
      this.table.say(this.#wrongDigitNote);
    } else if (digit || event.key === "Backspace") {
      const now = { boxes: this.table.boxes, focus: picker.boxOf(target) };
      const before = this.#typed?.boxes === now.boxes && this.#typed.focus === now.focus ? this.#typed : now;
      this.#typed = digit ? typeDigit(before, digit) : erase(before);
      this.#fill(this.#typed.boxes);
      picker.focus(this.#typed.focus);
    } else if (event.key === "Enter" && !target.closest("button, summary, a")) {
      this.#guess();
    } else {
      return;
    }
    event.preventDefault();
  }

  async #guess() {
    const { game, waitingGuesses } = this.conversation;
    const { boxes, signal } = this.table;
    const digits = boxes.join("");
    const isSecondPress = digits === "" && waitingGuesses.length > 0;
    if (!game || isSecondPress) return;
    this.#typed = undefined;
    if (boxes.includes("")) {
      await this.table.alertDuringPlay("Your guess is not complete", "Choose a digit in every box.");
      if (!signal.aborted) picker.focus(boxes.indexOf(""));
      return;
    }
    byId("guess").focus({ preventScroll: true }); // so that the next digit starts a new guess
    const tried = [...game.guesses.map(({ guess }) => guess), ...waitingGuesses.map((guess) => guess.digits)];
    if (!game.hard_mode && tried.includes(digits)) {
      const text = `You already tried ${digits} as guess ${tried.indexOf(digits) + 1}.`;
      if (!(await this.table.alertDuringPlay("Guess that again?", text, "Guess again"))) return;
    }
    stats.claim(game);
    this.table.boxes = boxes.map(() => "");
    this.table.note = undefined;
    this.table.refusal = undefined;
    this.visit.clearTrouble();
    this.conversation.guess(digits);
  }

  /** Names the best guess after those on their way. It goes in the boxes unless the player has changed them. */
  async #hint() {
    const { boxes, signal } = this.table;
    const text = "Working out a hint…";
    await this.visit.waitFor(text, this.visit.settled());
    const { game } = this.conversation;
    if (!game || !this.table.isPlayable) return;
    const hint = await this.visit
      .request(text, getHint(game.id), { signal })
      .catch(ignoring("game_over", "game_not_found", "challenge_not_found", "player_removed"));
    if (!hint) this.conversation.refresh();
    if (!hint || !this.table.isPlayable || this.conversation.guessesMade !== game.guesses.length) return;

    const untouched = this.table.boxes === boxes;
    if (untouched) this.table.boxes = [...hint.guess];
    const fit = words.count(hint.candidates, "code still fits", "codes still fit");
    const why = hint.possible ? "" : " It cannot be the code, but its keys will tell you more.";
    this.table.say(`${fit}. ${hint.optimal ? "The best" : "A strong"} guess is ${hint.guess}.${why}`);
    if (untouched) picker.focus(-1);
  }
}
