// The player's daily puzzles, as this browser remembers them. Dates are local, and written as 2026-12-25.
/** @import {Game} from "./api.js" */
import { newRequestId } from "./api.js";
import { load, names, save } from "./storage.js";

/** @typedef {{ request_id?: string; game?: Game }} Day */

const prefix = "daily.v1.";
export const firstDate = "1900-01-01";

export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/**
 * Counts back in UTC, where no day has 23 or 25 hours.
 *
 * @param {string} date
 * @param {number} days
 */
export const before = (date, days) => new Date(Date.parse(date) - days * 86_400_000).toISOString().slice(0, 10);

/**
 * Writes a date for people.
 *
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const format = (date, parts = { dateStyle: "medium" }) =>
  new Date(date).toLocaleDateString("en", { ...parts, timeZone: "UTC" });

/**
 * Says why a text names no puzzle that can be played, or returns "".
 *
 * @param {string} date
 */
export function whyNotOpen(date) {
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

/**
 * @param {string} date
 * @returns {Day}
 */
export const recall = (date) => load(prefix + date);

/**
 * Every day's game, by its date.
 *
 * @returns {Record<string, Game>}
 */
export function games() {
  const dates = names().flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  return Object.fromEntries(dates.map((date) => [date, recall(date).game]).filter(([, game]) => game));
}

/** @param {string} date */
export const hasEnded = (date) => ["won", "lost"].includes(recall(date).game?.status ?? "");

/**
 * The id that makes every tab and every retry start the same game.
 *
 * @param {string} date
 */
export function requestId(date) {
  const day = { request_id: newRequestId(), ...recall(date) };
  save(prefix + date, day);
  return day.request_id;
}

/**
 * Keeps a day's game. The first result stands.
 *
 * @param {string} date
 * @param {Game} game
 */
export function remember(date, game) {
  if (!hasEnded(date)) save(prefix + date, { ...recall(date), game });
}

/**
 * Adds the games of another device. On each date the better game stands, but no loss from there ends a streak here.
 *
 * @param {Record<string, Game>} others by their dates
 */
export function merge(others) {
  const hasStreak = streak() > 0;
  for (const [date, other] of Object.entries(others)) {
    const { game, request_id } = recall(date);
    if (other.status === "lost" && hasStreak && isUndecided(date)) continue;
    if (!game || sortKeyOf(other) < sortKeyOf(game)) save(prefix + date, { request_id, game: other });
  }
}

/**
 * Sorts the better game first: a win, in the fewest guesses; then a loss; then a game in play, with the most guesses.
 * The rest only breaks ties, so that all devices agree. "~" sorts after any id.
 *
 * @param {Game} game
 */
function sortKeyOf({ status, guesses, end_reason, code, hard_mode, id }) {
  const order = [["won", "lost", "in_progress"].indexOf(status), 50 + (status === "won" ? 1 : -1) * guesses.length];
  const played = guesses.map(({ guess, keys }) => guess + keys);
  return [...order, played.join(), end_reason, code, Boolean(hard_mode), id || "~"].join(" ");
}

/** Whether yesterday's game has been opened and not finished. */
export const yesterdayIsInPlay = () => recall(before(today(), 1)).game?.status === "in_progress";

/**
 * Today's unfinished puzzle, and yesterday's game in play, do not end a streak.
 *
 * @param {string} date
 */
const isUndecided = (date) => (date === today() ? !hasEnded(date) : date === before(today(), 1) && yesterdayIsInPlay());

/** The run of consecutive dates that were won, whenever they were won. */
export function streak() {
  let days = 0;
  for (let date = today(); ; date = before(date, 1)) {
    if (recall(date).game?.status === "won") days++;
    else if (!isUndecided(date)) return days;
  }
}
