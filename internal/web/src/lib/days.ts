// The player's daily puzzles, as this browser remembers them. Dates are local, and written as 2026-12-25.
import { newRequestId, type Game } from "./api.ts";
import * as stats from "./stats.ts";
import { load, names, save } from "./storage.ts";

type Day = { request_id?: string; game?: Game };

const prefix = "daily.v1.";
export const firstDate = "1900-01-01";

export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** Counts back in UTC, where no day has 23 or 25 hours. */
export const before = (date: string, days: number) =>
  new Date(Date.parse(date) - days * 86_400_000).toISOString().slice(0, 10);

/** Writes a date for people. */
export const format = (date: string, parts: Intl.DateTimeFormatOptions = { dateStyle: "medium" }) =>
  new Date(date).toLocaleDateString("en", { ...parts, timeZone: "UTC" });

/** Says why a text names no puzzle that can be played, or returns "". */
export function whyNotOpen(date: string) {
  if (!Number.isFinite(Date.parse(date)) || before(date, 0) !== date) return "That is not a date.";
  if (recall(date).game) return "";
  if (date > today()) return `The puzzle of ${format(date)} opens when that day begins where you are.`;
  return date < firstDate ? `The puzzles go back no further than ${format(firstDate)}.` : "";
}

/** The minutes until the next puzzle, rounded up. */
export function minutesToMidnight() {
  const now = new Date();
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  return Math.ceil((midnight.getTime() - now.getTime()) / 60_000);
}

export const recall = (date: string): Day => load(prefix + date);

/** Every day's game, by its date. */
export function games(): Record<string, Game> {
  const found: Record<string, Game> = {};
  for (const name of names().filter((name) => name.startsWith(prefix))) {
    const { game } = load<Day>(name);
    if (game) found[name.slice(prefix.length)] = game;
  }
  return found;
}

const resultOfGame = (game?: Game) => (game && game.status !== "in_progress" ? stats.resultOf(game) : undefined);

/**
 * The one result of a day: the guesses of a win, or 0 for a loss. It is undefined until the day has ended.
 * The statistics may have a result from another device whose game is not here.
 */
export function resultOf(date: string, { results }: stats.Stats = stats.all()): number | undefined {
  const known = [resultOfGame(recall(date).game), results[date]].filter((result) => result !== undefined);
  return known.length > 0 ? known.reduce(stats.betterResult) : undefined;
}

export const hasEnded = (date: string) => resultOf(date) !== undefined;

/** Whether a day has a result that its game here, if there is one, does not show. */
export const hasEndedElsewhere = (date: string) => resultOf(date) !== resultOfGame(recall(date).game);

/** The id that makes every tab and every retry start the same game. */
export function requestId(date: string) {
  const day = { request_id: newRequestId(), ...recall(date) };
  save(prefix + date, day);
  return day.request_id;
}

/** Keeps a day's game. The first result stands, and counts wherever its guesses were made. */
export function remember(date: string, game: Game) {
  const result = resultOf(date);
  const isTheMissingGame = hasEndedElsewhere(date) && result === resultOfGame(game);
  if (result !== undefined && !isTheMissingGame) return;
  save(prefix + date, { ...recall(date), game });
  if (game.status === "in_progress") return;
  stats.claim(game);
  stats.count(game);
}

/** Adds the games of another device, by their dates. */
export function merge(others: Record<string, Game>) {
  for (const [date, other] of Object.entries(others)) {
    const { game, request_id } = recall(date);
    if (!game || givesWay(game, other)) save(prefix + date, { request_id, game: other });
  }
}

/**
 * A game that has ended replaces one in play, or one with a worse result. A game in play replaces only another in
 * play, and only if it has the same guesses and more.
 */
function givesWay(own: Game, other: Game) {
  const ownResult = resultOfGame(own);
  const otherResult = resultOfGame(other);
  if (otherResult === undefined) return ownResult === undefined && goesOnFrom(own, other);
  return ownResult === undefined || stats.betterResult(ownResult, otherResult) !== ownResult;
}

function goesOnFrom(start: Game, longer: Game) {
  if (longer.guesses.length <= start.guesses.length) return false;
  return start.guesses.every(
    ({ guess, keys }, i) => guess === longer.guesses[i].guess && keys === longer.guesses[i].keys,
  );
}

/** Whether yesterday's game has been opened and not finished. */
export function yesterdayIsInPlay() {
  const yesterday = before(today(), 1);
  return Boolean(recall(yesterday).game) && !hasEnded(yesterday);
}

/** The last seven dates, which the calendar shows. Today is the last. */
export const lastWeek = () => [6, 5, 4, 3, 2, 1, 0].map((ago) => before(today(), ago));

/** The run of won dates up to today, or up to yesterday while today's puzzle has not ended. */
export function streak() {
  const record = stats.all();
  const last = hasEnded(today()) ? today() : before(today(), 1);
  let days = 0;
  while (resultOf(before(last, days), record)) days++;
  return days;
}
