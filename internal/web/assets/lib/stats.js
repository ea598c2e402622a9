// The player's record in classic games, kept in this browser.
/** @import {Game} from "./api.js" */
import { newRequestId } from "./api.js";
import { isClassic } from "./settings.js";
import { load, save, unexpired } from "./storage.js";

/**
 * Each result is kept under its game, so that two devices can merge their records and count nothing twice.
 *
 * @typedef {object} Stats
 * @property {Record<string, number>} results the guesses of a win, or 0 for a loss
 * @property {Record<string, Sums>} sums what versions 1 and 2 have counted, under an id for each browser
 */

/**
 * Version 2 has `lost`, and in `wins` the games won in each number of guesses. Version 1 has `won` and their `guesses`.
 *
 * @typedef {{ lost: number; wins: Record<number, number>; won: number; guesses: number }} Sums
 */

const name = "stats.v3";

/**
 * `mine` holds the games in which the player has made a move.
 *
 * @returns {Stats & { browser: string; mine: Record<string, { expires_at: string }> }}
 */
function stored() {
  const { results, sums, browser, mine } = load(name);
  return {
    results: { ...results },
    sums: { ...sums },
    browser: browser ?? newRequestId(),
    mine: unexpired({ ...mine }),
  };
}

/**
 * Versions 1 and 2 are read, and never written.
 *
 * @returns {Sums}
 */
function ownSums() {
  const [{ won, guesses }, { lost, wins }] = [load("stats.v1"), load("stats.v2")];
  const version1 = won > 0 && guesses > 0 ? { won: Number(won), guesses: Number(guesses) } : { won: 0, guesses: 0 };
  return { lost: Number(lost) || 0, wins: { ...wins }, ...version1 };
}

/**
 * A day's puzzle counts once, on however many devices it is played. The start of an id is enough, and opens no game.
 *
 * @param {Game} game
 */
const keyOf = (game) => game.daily ?? game.id.slice(0, 8);

/** @param {Game} game */
const resultOf = (game) => (game.status === "won" ? game.guesses.length : 0);

/**
 * Notes that the player makes a move in a game. One that they only watch does not count.
 *
 * @param {Game} game
 */
export function claim(game) {
  if (!isClassic(game)) return;
  const stats = stored();
  // A guess, here or elsewhere, puts the expiry off without saying so. A month more is ample.
  stats.mine[keyOf(game)] = { expires_at: new Date(Date.parse(game.expires_at) + 30 * 86_400_000).toISOString() };
  save(name, stats);
}

/**
 * Counts a game of the player's, once. One that is still in play counts as lost, unless it is won after all.
 *
 * @param {Game} game
 */
export function count(game) {
  const stats = stored();
  const inVersion2 = load("stats.v2").seen?.[game.id];
  if (!isClassic(game) || inVersion2?.counted || !(stats.mine[keyOf(game)] || inVersion2)) return;
  const earlier = stats.results[keyOf(game)];
  stats.results[keyOf(game)] = game.daily ? (earlier ?? resultOf(game)) : Math.max(earlier ?? 0, resultOf(game));
  delete stats.mine[keyOf(game)];
  save(name, stats);
}

/**
 * The whole record.
 *
 * @returns {Stats}
 */
export function all() {
  const { results, sums, browser } = stored();
  return { results, sums: mergeMaps(sums, { [browser]: ownSums() }, largerSums) };
}

/** The whole record for another device. From now on this browser keeps its id. */
export function forExport() {
  save(name, stored());
  return all();
}

/**
 * Adds the record of another device. The outcome is the same on every device, and in any order.
 *
 * @param {Stats} other
 * @param {(date: string) => Game | undefined} endedDailyGame the day's own record, which decides its result
 */
export function merge(other, endedDailyGame) {
  const stats = stored();
  /** @param {string} key */
  const isDate = (key) => key.includes("-");
  const results = mergeMaps(stats.results, other.results, (a, b, key) =>
    isDate(key) && (a === 0 || b === 0) ? 0 : Math.max(a, b),
  );
  for (const date of Object.keys(results).filter(isDate)) {
    const game = endedDailyGame(date);
    if (game) results[date] = resultOf(game);
  }
  save(name, { ...stats, results, sums: mergeMaps(stats.sums, other.sums, largerSums) });
}

/**
 * @template T
 * @param {Record<string, T>} own
 * @param {Record<string, T>} other
 * @param {(a: T, b: T, key: string) => T} choose between two values of one key
 */
function mergeMaps(own, other, choose) {
  const merged = { ...own };
  for (const [key, value] of Object.entries(other)) merged[key] = key in own ? choose(own[key], value, key) : value;
  return merged;
}

/**
 * @param {Sums} a
 * @param {Sums} b
 */
function largerSums(a, b) {
  const [playedA, playedB] = [a, b].map((sums) => totals({ results: {}, sums: { sums } }).played);
  return playedA > playedB || (playedA === playedB && JSON.stringify(a) > JSON.stringify(b)) ? a : b;
}

/**
 * Adds a record up. `uncharted` are the wins whose guesses are not known one by one.
 *
 * @param {Stats} stats
 */
export function totals({ results, sums }) {
  /**
   * The games by the guesses of a win, and under 0 the losses.
   *
   * @type {Record<number, number>}
   */
  const games = { 0: 0 };
  let [uncharted, guesses] = [0, 0];
  /**
   * @param {number} length
   * @param {number} n
   */
  const add = (length, n) => {
    games[length] = (games[length] ?? 0) + n;
    guesses += n * length;
  };
  for (const length of Object.values(results)) add(length, 1);
  for (const earlier of Object.values(sums)) {
    for (const [length, n] of Object.entries({ ...earlier.wins, 0: earlier.lost })) add(Number(length), n);
    uncharted += earlier.won;
    guesses += earlier.guesses;
  }
  const { 0: lost, ...wins } = games;
  const won = Object.values(wins).reduce((sum, n) => sum + n, uncharted);
  return { played: won + lost, won, average: won ? (guesses / won).toFixed(1) : "–", wins, uncharted };
}
