// What can go wrong, in the page's own words. They can name the page's controls, which the API's `detail` cannot.
import type { Game, Problem } from "./api.ts";
import type { Refusal } from "./conversation.ts";
import * as words from "./words.ts";

const byReason: Record<string, string> = {
  no_answer: "The server does not answer.",
  store_unavailable: "The server cannot reach its games just now.",
  store_full: "The server has no room for more games just now.",
  rate_limited: "Your network has sent too many requests.",
  solver_busy: "The server is too busy to work that out just now.",
  hints_disabled: "There are no hints here.",
  game_not_found: "The server no longer has this game.",
  game_over: "The game has ended.",
  turn_conflict: "The game had moved on, perhaps in another tab.",
  challenge_not_found: "This challenge has expired or been deleted, or the link is wrong.",
  challenge_not_started: "The host has not started yet.",
  challenge_closed: "This challenge has closed.",
  challenge_locked: "The host has locked this challenge. Ask them to let you in.",
  challenge_full: "This challenge is full, but you can watch.",
  player_removed: "The host has removed you from this challenge.",
  player_not_found: "That player is no longer in this challenge.",
  not_host: "Only the host can do that.",
  body_too_large: "That is far too much text.",
};

const byField: Record<string, string> = {
  length: "There are too few digits for a code this long: shorten it, add digits or allow repeats.",
  player: "Use up to 32 characters, with a letter, a digit or a symbol among them.",
  daily: "That day has not begun yet. Check this device's date.",
};

/** Says what a problem means for the player. */
export function explain({ reason, field = "", minimum, maximum }: Problem) {
  if (minimum !== undefined && maximum !== undefined)
    return `Enter a whole number from ${words.number(minimum)} to ${words.number(maximum)}.`;
  if (reason === "invalid_field") return byField[field] ?? "The server does not accept this.";
  return byReason[reason] ?? "Something went wrong on the server.";
}

/**
 * Says which guesses were not played, and why.
 *
 * @param game as it is now
 * @param standing how that stands, in words
 */
export function explainUnplayed({ problem, dropped }: Omit<Refusal, "queued">, game: Game, standing: string) {
  // An earlier attempt may have counted, though the last one was refused.
  const unplayed = dropped.filter(({ turn, digits }) => game.guesses[turn - 1]?.guess !== digits);
  if (unplayed.length === 0) return standing;
  const verb = unplayed.length > 1 ? "were" : "was";
  const which = `${words.list(unplayed.map(({ digits }) => digits))} ${verb} not played`;
  if (game.status !== "in_progress") return `${standing} ${which}.`;
  return `${whyRefused(dropped[0].digits, problem, game)} ${which}, and cost you no turn.`;
}

function whyRefused(digits: string, problem: Problem, game: Game) {
  const clue = game.guesses[(problem.turn ?? 0) - 1];
  if (problem.reason === "guess_ignores_clue" && clue) {
    const inWords = (keys?: string) => (keys ? words.verbatim(keys) : "no keys");
    const turn = `guess ${clue.turn} (${clue.guess})`;
    const instead = `${inWords(problem.would_earn)}, not ${inWords(clue.keys)}`;
    return `If the code were ${digits}, ${turn} would have earned ${instead}.`;
  }
  const byRule: Record<string, string> = {
    length: `A guess needs ${words.count(game.length, "digit", "digits")}.`,
    alphabet: `The digits of this game are ${words.digits(game.alphabet)}.`,
    repeat: "In this game no digit may repeat.",
  };
  return byRule[problem.rule ?? ""] ?? explain(problem);
}

/** A request that the server has refused. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.reason);
  }
}

/** Makes a handler for `catch`, which lets every error through but a refusal for one of some reasons. */
export const ignoring =
  (...reasons: string[]): ((error: unknown) => undefined) =>
  (error) => {
    if (!(error instanceof ApiError && reasons.includes(error.problem.reason))) throw error;
  };

/** A mistake in one field of a form. */
export class FieldError extends Error {
  constructor(
    readonly field: HTMLElement,
    message: string,
  ) {
    super(message);
  }
}
