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

/**
 * A win is better than a loss, which is 0, and of two wins the shorter one is.
 *
 * @type {(a: number, b: number) => number}
 */
const betterResult = (a, b) => (a && b ? Math.min(a, b) : a || b);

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
  const result = game.status === "won" ? game.guesses.length : 0;
  stats.results[keyOf(game)] = betterResult(stats.results[keyOf(game)] ?? 0, result);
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
 */
export function merge(other) {
  const stats = stored();
  const results = mergeMaps(stats.results, other.results, betterResult);
  save(name, { ...stats, results, sums: mergeMaps(stats.sums, other.sums, largerSums) });
}

/**
 * @template T
 * @param {Record<string, T>} own
 * @param {Record<string, T>} other
 * @param {(a: T, b: T) => T} choose between two values of one key
 */
function mergeMaps(own, other, choose) {
  const merged = { ...own };
  for (const [key, value] of Object.entries(other)) merged[key] = key in own ? choose(own[key], value) : value;
  return merged;
}

/**
 * Both are sums of one browser, whose counts only ever grew.
 *
 * @type {(a: Sums, b: Sums) => Sums}
 */
const largerSums = (a, b) => ({
  lost: Math.max(a.lost, b.lost),
  wins: mergeMaps(a.wins, b.wins, Math.max),
  won: Math.max(a.won, b.won),
  guesses: Math.max(a.guesses, b.guesses),
});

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
