// How a challenge stands, in words. Ranks and scores are the server's.
/** @import {Challenge, Standing} from "./api.js" */
import { secondsUntil } from "./clock.js";
import * as words from "./words.js";

/**
 * The whole seconds until the start, which all devices count alike; Infinity if it is not set, and 0 once it has come.
 *
 * @param {Challenge} [challenge]
 */
export function secondsToStart(challenge) {
  if (!challenge?.waiting) return 0;
  return challenge.starts_at ? Math.max(0, Math.ceil(secondsUntil(challenge.starts_at))) : Infinity;
}

/**
 * @param {Challenge} challenge
 * @param {Standing} row
 */
export const hasFinished = (challenge, row) =>
  challenge.status === "closed" || (row.status !== "in_progress" && row.round === challenge.rounds);

/**
 * Whether nobody has anything left to play.
 *
 * @param {Challenge} challenge
 */
export const isOver = (challenge) =>
  challenge.status === "closed" ||
  (challenge.standings.length > 0 && challenge.standings.every((row) => hasFinished(challenge, row)));

/**
 * Whether a player has finished in front, so far.
 *
 * @param {Challenge} challenge
 * @param {Standing} row
 */
export const leads = (challenge, row) => row.rank === 1 && row.wins > 0 && hasFinished(challenge, row);

/**
 * @param {Challenge} challenge
 * @param {string | undefined} player
 */
export const rowOf = (challenge, player) => challenge.standings.find((row) => row.player === player);

/**
 * Writes "12 of 30 finished", or before the start how many have joined.
 *
 * @param {Challenge} challenge
 */
export function progress(challenge) {
  const { standings } = challenge;
  if (standings.length === 0) return challenge.status === "closed" ? "Nobody joined" : "Nobody has joined yet";
  if (challenge.waiting) return `${words.count(standings.length, "player has", "players have")} joined`;
  return `${standings.filter((row) => hasFinished(challenge, row)).length} of ${standings.length} finished`;
}

/**
 * Names the winners, or returns "" while play goes on.
 *
 * @param {Challenge} challenge
 */
export function winners(challenge) {
  if (!isOver(challenge) || challenge.standings.length === 0) return "";
  const mostNamed = 3;
  const names = challenge.standings.filter((row) => leads(challenge, row)).map((row) => words.verbatim(row.player));
  if (names.length === 0) return "Nobody broke the code";
  if (names.length > mostNamed) return `${names.length} players share the win`;
  return `${words.list(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/** @type {Record<string, string>} */
const losses = { resigned: "gave up", timed_out: "out of time", out_of_guesses: "out of guesses" };

/**
 * Says how one game stands.
 *
 * @param {{ status: string; guesses: number; end_reason?: string }} game
 */
export function outcome({ status, guesses, end_reason = "" }) {
  if (status === "in_progress") return guesses ? `${words.guesses(guesses)} so far` : "no guess yet";
  return status === "won" ? `won in ${guesses}` : (losses[end_reason] ?? "lost");
}

/**
 * Whether the close ended a player's latest game, and not their own clock.
 *
 * @param {Standing} row
 */
export const wasCutOff = (row) => row.end_reason === "timed_out" && !row.deadline;

/**
 * Says how a player's latest game stands.
 *
 * @param {Challenge} challenge
 * @param {Standing} row
 */
export function latestGame(challenge, row) {
  if (challenge.waiting) return "ready";
  const round = challenge.rounds > 1 ? `round ${row.round}, ` : "";
  return round + (wasCutOff(row) ? "cut off by the close" : outcome(row));
}

/**
 * @param {Challenge} challenge
 * @param {Standing} row
 */
export const rank = (challenge, row) => `rank ${row.rank} of ${challenge.standings.length}`;

/**
 * A player's result, or how far they have come.
 *
 * @param {Challenge} challenge
 * @param {Standing} row
 */
export function result(challenge, row) {
  if (!hasFinished(challenge, row)) return challenge.waiting ? "waiting for the start" : latestGame(challenge, row);
  const score = challenge.rounds > 1 ? `total ${words.number(row.score)}` : latestGame(challenge, row);
  return `${score}, ${rank(challenge, row)}`;
}
