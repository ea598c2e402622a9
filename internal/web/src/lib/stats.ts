// The player's record in classic games, kept in this browser.
import { newRequestId, type Game } from "./api.ts";
import { isClassic } from "./settings.ts";
import { load, save, unexpired } from "./storage.ts";

/** Each result is kept under its game, so that two devices can merge their records and count nothing twice. */
export type Stats = {
  results: Record<string, number>; // the guesses of a win, or 0 for a loss
  sums: Record<string, Sums>; // what versions 1 and 2 have counted, under an id for each browser
};

/**
 * Version 2 has `lost`, and in `wins` the games won in each number of guesses. Version 1 has `won` and their `guesses`.
 */
type Sums = { lost: number; wins: Record<number, number>; won: number; guesses: number };

const name = "stats.v3";

type Stored = Stats & {
  browser: string;
  /** The games in which the player has made a move. */
  mine: Record<string, { expires_at: string }>;
};

/** `seen` has the games that `stats.v2` knew of, by their ids. */
type Version2 = Sums & { seen: Record<string, { counted?: boolean }> };

function stored(): Stored {
  const { results, sums, browser = newRequestId(), mine } = load<Stored>(name);
  return { results: { ...results }, sums: { ...sums }, browser, mine: unexpired({ ...mine }) };
}

/** Versions 1 and 2 are read, and never written. */
function ownSums(): Sums {
  const { won = 0, guesses = 0 } = load<Sums>("stats.v1");
  const { lost, wins } = load<Version2>("stats.v2");
  const version1 = won > 0 && guesses > 0 ? { won: Number(won), guesses: Number(guesses) } : { won: 0, guesses: 0 };
  return { lost: Number(lost) || 0, wins: { ...wins }, ...version1 };
}

/** A day's puzzle counts once, on any number of devices. The start of an id is enough, and opens no game. */
const keyOf = (game: Game) => game.daily ?? game.id.slice(0, 8);

/** The guesses of a win, or 0 for any other game. */
export const resultOf = (game: Game) => (game.status === "won" ? game.guesses.length : 0);

/** A win is better than a loss, which is 0, and of two wins the shorter one is. */
export const betterResult = (a: number, b: number): number => (a && b ? Math.min(a, b) : a || b);

/** Notes that the player makes a move in a game. One that they only watch does not count. */
export function claim(game: Game) {
  if (!isClassic(game)) return;
  const stats = stored();
  // A guess, here or elsewhere, puts the expiry off without saying so. A month more is ample.
  const monthLater = new Date(Date.parse(game.expires_at) + 30 * 86_400_000);
  stats.mine[keyOf(game)] = { expires_at: monthLater.toISOString() };
  save(name, stats);
}

/** Whether a game is one of the player's own that has not been counted. A day that has a result gets no other. */
export function wouldCount(game: Game) {
  const { mine, results } = stored();
  const inVersion2 = load<Version2>("stats.v2").seen?.[game.id];
  const isOwn = Boolean(mine[keyOf(game)] ?? inVersion2);
  const dayHasResult = game.daily !== undefined && game.daily in results;
  return isClassic(game) && isOwn && !inVersion2?.counted && !dayHasResult;
}

/** Counts a game of the player's, once. One that is still in play counts as lost, unless it is won after all. */
export function count(game: Game) {
  if (!wouldCount(game)) return;
  const stats = stored();
  stats.results[keyOf(game)] = betterResult(stats.results[keyOf(game)] ?? 0, resultOf(game));
  delete stats.mine[keyOf(game)];
  save(name, stats);
}

/** The whole record. */
export function all(): Stats {
  const { results, sums, browser } = stored();
  return { results, sums: mergeMaps(sums, { [browser]: ownSums() }, largerSums) };
}

/** The whole record for another device. From now on this browser keeps its id. */
export function forExport() {
  save(name, stored());
  return all();
}

/** Adds the record of another device. The outcome is the same on every device, and in any order. */
export function merge(other: Stats) {
  const stats = stored();
  const results = mergeMaps(stats.results, other.results, betterResult);
  save(name, { ...stats, results, sums: mergeMaps(stats.sums, other.sums, largerSums) });
}

/** @param choose between two values of one key */
function mergeMaps<T>(own: Record<string, T>, other: Record<string, T>, choose: (a: T, b: T) => T) {
  const merged = { ...own };
  for (const [key, value] of Object.entries(other)) merged[key] = key in own ? choose(own[key], value) : value;
  return merged;
}

/** Both are sums of one browser, whose counts only ever grew. */
const largerSums = (a: Sums, b: Sums): Sums => ({
  lost: Math.max(a.lost, b.lost),
  wins: mergeMaps(a.wins, b.wins, Math.max),
  won: Math.max(a.won, b.won),
  guesses: Math.max(a.guesses, b.guesses),
});

/** Adds a record up. `uncharted` are the wins whose guesses are not known one by one. */
export function totals({ results, sums }: Stats) {
  /** The games by the guesses of a win, and under 0 the losses. */
  const games: Record<number, number> = { 0: 0 };
  let uncharted = 0;
  let guesses = 0;
  const add = (length: number, n: number) => {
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
