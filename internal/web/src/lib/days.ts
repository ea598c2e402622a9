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
  return Math.ceil((new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1).getTime() - now.getTime()) / 60_000);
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

export const hasEnded = (date: string) => ["won", "lost"].includes(recall(date).game?.status ?? "");

/** The id that makes every tab and every retry start the same game. */
export function requestId(date: string) {
  const day = { request_id: newRequestId(), ...recall(date) };
  save(prefix + date, day);
  return day.request_id;
}

/** Keeps a day's game. The first result stands, and counts wherever its guesses were made. */
export function remember(date: string, game: Game) {
  if (hasEnded(date)) return;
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

/** The better game stands. But a game that has been begun here gives way only to itself, further on. */
function givesWay(own: Game, other: Game) {
  const isBegun = own.status === "in_progress" && own.guesses.length > 0;
  if (isBegun && other.id !== own.id) return false;
  return sortKeyOf(other) < sortKeyOf(own);
}

/**
 * Sorts the better game first: a win, in the fewest guesses; then a loss; then a game in play, with the most guesses.
 * The rest only breaks ties, so that all devices agree. "~" sorts after any id.
 */
function sortKeyOf({ status, guesses, end_reason, code, hard_mode, id }: Game) {
  const byStatus = ["won", "lost", "in_progress"].indexOf(status);
  const byGuesses = status === "won" ? 50 + guesses.length : 50 - guesses.length; // always two digits
  const played = guesses.map(({ guess, keys }) => guess + keys);
  return [byStatus, byGuesses, played.join(), end_reason, code, Boolean(hard_mode), id || "~"].join(" ");
}

/** Whether yesterday's game has been opened and not finished. */
export const yesterdayIsInPlay = () => recall(before(today(), 1)).game?.status === "in_progress";

/** The guesses in which a date was won, or 0. Another device's win may be only in the statistics. */
export function guessesOfWin(date: string, { results } = stats.all()) {
  const { game } = recall(date);
  return game?.status === "won" ? game.guesses.length : (results[date] ?? 0);
}

/** The run of won dates up to today, or up to yesterday while today's puzzle has not ended. */
export function streak() {
  const record = stats.all();
  const last = hasEnded(today()) || guessesOfWin(today(), record) ? today() : before(today(), 1);
  let days = 0;
  while (guessesOfWin(before(last, days), record)) days++;
  return days;
}
