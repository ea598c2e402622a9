// Draws a game as the API describes it.
import type { Game } from "../lib/api.ts";
import { closingSoonSeconds, secondsUntil } from "../lib/clock.ts";
import { classic } from "../lib/settings.ts";
import * as words from "../lib/words.ts";
import { byId, elementOfType, enable, input, setText, show, showText, styled, whenChanged } from "./dom.ts";
import * as picker from "./picker.ts";

export type BoardView = {
  game?: Game;
  boxes: string[];
  waiting: string[]; // the guesses that are on their way
  playable: boolean;
  hints: boolean;
  status: string;
  markedTurn?: number; // the row that rules out the last guess
  caption?: string; // what the game is part of
  race?: string;
  cover?: string; // covers the boxes until the start
  shareable?: boolean; // the result takes the place of Guess, Hint and Give up
  hasReview: boolean; // and so does the way to the review
};

export const urgentSeconds = 10;

export function draw(view: BoardView) {
  const { game, waiting, markedTurn } = view;
  if (game) whenChanged(byId("board"), [game, markedTurn, ...waiting], () => drawGame(game, waiting, markedTurn));
  picker.draw(game ?? classic, view.boxes);
  for (const control of ["picker", "guess", "hint", "give-up"]) enable(control, view.playable);
  show("hint", view.hints && (game?.allow_hints ?? true));
  show("board-actions", !view.shareable && !view.hasReview);
  show("afterwards", view.shareable || view.hasReview);
  show("to-review", view.hasReview);
  showText("caption", words.line(view.caption, game?.hard_mode && "Hard mode"));
  showText("race", view.race);
  showText("cover", view.cover);
  drawCountdown(game);
  setText("status", view.status);
}

function drawGame(game: Game, waiting: string[], markedTurn?: number) {
  const { style } = byId("board");
  style.setProperty("--length", String(game.length));
  style.setProperty("--digits", String(game.alphabet.length));
  style.setProperty("--figures", String(String(game.max_guesses).length));
  drawSecret(game);
  const nextTurn = Math.min(game.guesses.length + waiting.length + 1, game.max_guesses);
  input("turn").value = String(game.status === "in_progress" ? nextTurn : game.guesses.length);
  setText("limit", `of ${game.max_guesses}`);

  const history = elementOfType("history", HTMLTextAreaElement);
  history.value = game.guesses
    .map(({ turn, guess, keys }) => `${guess}${turn === markedTurn ? "◂ " : "  "}${words.keysOrDash(keys)}`)
    .concat(waiting.map((digits) => `${digits}  …`))
    .join("\n");
  const lines = game.guesses.length + waiting.length;
  history.scrollTop = history.scrollHeight * (markedTurn ? (markedTurn - 1) / lines : 1);
  history.classList.toggle("marked", Boolean(markedTurn));
  history.style.setProperty("--marked", String(markedTurn ?? 0));
}

/** Draws a peg for each digit of the code, face down until the server reveals it. */
function drawSecret({ code, length }: Game) {
  const secret = byId("secret");
  secret.setAttribute("aria-label", code ? `The code is ${code}` : "The code is hidden");
  secret.replaceChildren();
  for (const face of code ?? "?".repeat(length)) {
    const peg = secret.appendChild(styled("span", "peg", face));
    if (code) peg.dataset.digit = face;
  }
}

/** The seconds that a game has left; Infinity if its clock does not matter. */
function secondsLeft(game?: Game) {
  const left = game?.status === "in_progress" && game.deadline ? secondsUntil(game.deadline) : Infinity;
  return game?.time_limit_seconds || left <= closingSoonSeconds ? left : Infinity;
}

function drawCountdown(game?: Game) {
  const left = secondsLeft(game);
  show("countdown", left < Infinity);
  byId("vault").classList.toggle("timed", left < Infinity);
  setText("time-warning", Math.floor(left) <= urgentSeconds ? "Ten seconds left." : ""); // for screen readers
  if (left === Infinity) return;
  document.documentElement.style.setProperty("--vault-height", `${byId("vault").offsetHeight}px`);
  // The deadline is rounded up, but a limit of a minute should start at 1:00.
  const seconds = Math.max(0, Math.min(Math.floor(left), game?.time_limit_seconds ?? Infinity));
  byId("time").style.minWidth = `${words.onAClock(game?.time_limit_seconds ?? closingSoonSeconds).length}ch`;
  setText("time", words.onAClock(seconds));
  byId("countdown").classList.toggle("urgent", seconds <= urgentSeconds);
}
