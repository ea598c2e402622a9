// The player's daily puzzles, as this browser remembers them. Dates are local, and written as 2026-12-25.
/** @import {Game} from "./api.js" */
import { newRequestId } from "./api.js";
import { secondsUntil } from "./clock.js";
import { load, names, save } from "./storage.js";

/** @typedef {{ request_id?: string; game?: Game; begunOn?: string; endedOn?: string }} Day */

const prefix = "daily.v1.";
export const firstDate = "1900-01-01";

/**
 * The local date of a moment.
 *
 * @param {Date} moment
 */
const dateOf = (moment) =>
  new Date(Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate())).toISOString().slice(0, 10);

export const today = () => dateOf(new Date());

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
 * Every day with a game, by its date.
 *
 * @returns {Record<string, Day & { game: Game }>}
 */
export function all() {
  const dates = names()
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
  return Object.fromEntries(
    dates.flatMap((date) => {
      const { game, ...day } = recall(date);
      return game ? [[date, { ...day, game }]] : [];
    }),
  );
}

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
  const day = recall(date);
  if (day.endedOn) return;
  // The end may have come before this page saw it, and the server's clock may differ from the device's.
  const secondsAgo = game.ended_at ? Math.max(0, Math.floor(-secondsUntil(game.ended_at))) : 0;
  const endedOn = game.status === "in_progress" ? undefined : dateOf(new Date(Date.now() - 1000 * secondsAgo));
  save(prefix + date, { ...day, game, begunOn: begunOn(day) ?? today(), endedOn });
}

/**
 * Adds a day from another device. Of two records, the same one stands on every device.
 *
 * @param {string} date
 * @param {Day & { game: Game }} other
 */
export function merge(date, other) {
  const { game, ...own } = recall(date);
  if (game && rankOf(date, { ...own, game }) <= rankOf(date, other)) return;
  save(prefix + date, { ...other, begunOn: begunOn(other), request_id: own.request_id });
}

/**
 * A text that sorts the record which stands first: the earlier end, a loss, one begun on its date, more guesses. The
 * rest only breaks ties. "~" sorts after all else.
 *
 * @param {string} date
 * @param {Day & { game: Game }} day
 */
function rankOf(date, day) {
  const { status, guesses, end_reason, code, hard_mode, id } = day.game;
  const order = [day.endedOn ?? "~", status !== "lost", begunOn(day) !== date, 99 - guesses.length];
  const played = guesses.map(({ guess, keys }) => guess + keys);
  return [...order, begunOn(day), status, played.join(), end_reason, code, Boolean(hard_mode), id || "~"].join(" ");
}

/**
 * Earlier releases did not note it, but kept the game's own time.
 *
 * @param {Day} day
 */
export const begunOn = (day) =>
  day.begunOn ?? (day.game?.created_at ? dateOf(new Date(day.game.created_at)) : undefined);

/** Whether midnight has passed in the middle of yesterday's game, which can then still count. */
export function yesterdayIsPending() {
  const date = before(today(), 1);
  const day = recall(date);
  const wasInMidGame = Boolean(day.game?.guesses.length) || new Date().getHours() === 0;
  return begunOn(day) === date && !day.endedOn && wasInMidGame;
}

/** The date that /#daily opens: today, unless only yesterday's game has been begun. */
export const current = () => (yesterdayIsPending() && !recall(today()).game ? before(today(), 1) : today());

/** The run of puzzles that were won, each begun on its date. One that can still be won does not end it. */
export function streak() {
  const isUndecided = [recall(today()).game?.status !== "lost", yesterdayIsPending()];
  let days = 0;
  for (let ago = 0; ; ago++) {
    if (counts(before(today(), ago))) days++;
    else if (!isUndecided[ago]) return days;
  }
}

/**
 * Whether a day's puzzle was won in time for the streak.
 *
 * @param {string} date
 */
export function counts(date) {
  const day = recall(date);
  return day.game?.status === "won" && (day.endedOn === date || begunOn(day) === date);
}
