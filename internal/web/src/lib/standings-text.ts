// How a challenge stands, in words. Ranks and scores are the server's.
import type { Challenge, Standing } from "./api.ts";
import { hasFinished, hasStarted, isFinal, phaseOf } from "./room.ts";
import * as words from "./words.ts";

export const rowOf = (challenge: Challenge, player: string | undefined) =>
  challenge.standings.find((row) => row.player === player);

/** A score counts all that is still to play as lost, so a rank means nothing before a win. */
export const hasRank = (row: Standing) => row.wins > 0;

/** Whether a player's score is final. */
export const hasScore = (challenge: Challenge, row: Standing) =>
  hasFinished(challenge, row) && hasStarted(phaseOf(challenge));

/** Whether a player has finished in front, so far. */
export const leads = (challenge: Challenge, row: Standing) =>
  row.rank === 1 && hasRank(row) && hasFinished(challenge, row);

const leaders = (challenge: Challenge) =>
  challenge.standings.filter((row) => leads(challenge, row)).map((row) => row.player);

/** The winners' names, once the result is final. */
export const winners = (challenge: Challenge) => (isFinal(challenge) ? leaders(challenge) : []);

/** Writes "12 of 30 finished", or before the start how many have joined. */
export function progress(challenge: Challenge) {
  const { standings, status } = challenge;
  if (standings.length === 0) return status === "closed" ? "Nobody joined" : "Nobody has joined yet";
  if (hasStarted(phaseOf(challenge)))
    return `${standings.filter((row) => hasFinished(challenge, row)).length} of ${standings.length} finished`;
  const [one, many] = status === "closed" ? ["player", "players"] : ["player has", "players have"];
  return `${words.count(standings.length, one, many)} joined`;
}

/** Names the winners or the leaders. While some still play, it gives the progress. */
export function summary(challenge: Challenge) {
  const isAnythingToPlay = !["finished", "closed"].includes(phaseOf(challenge));
  if (isAnythingToPlay || challenge.standings.length === 0) return progress(challenge);
  const mostNamed = 5;
  const names = leaders(challenge).map(words.verbatim);
  const [verb, soFar] = isFinal(challenge) ? ["win", ""] : ["lead", " so far"];
  if (names.length === 0) return `Nobody broke the code${soFar}`;
  if (names.length > mostNamed) return `${names.length} players share the ${verb}${soFar}`;
  return `${words.list(names)} ${verb}${names.length > 1 ? "" : "s"}${soFar}`;
}

/** Whether the close ended a player's latest game, and not their own clock. */
export const wasCutOff = (row: Standing) => row.end_reason === "timed_out" && !row.deadline;

const losses: Record<string, string> = {
  resigned: "gave up",
  timed_out: "out of time",
  out_of_guesses: "out of guesses",
  missing: "the server has lost this game",
};

/** Says how one game stands. */
export function outcome({ status, guesses, end_reason = "" }: Pick<Standing, "status" | "guesses" | "end_reason">) {
  if (status === "in_progress") return guesses ? `${words.guesses(guesses)} so far` : "no guess yet";
  return status === "won" ? `won in ${guesses}` : (losses[end_reason] ?? "lost");
}

const outcomeInRow = (row: Standing) => (wasCutOff(row) ? "cut off by the close" : outcome(row));

/** Says how a player's latest game stands. */
export function latestOutcome(challenge: Challenge, row: Standing) {
  const phase = phaseOf(challenge);
  if (!hasStarted(phase)) return phase === "cancelled" ? "did not start" : "ready";
  return outcomeInRow(row);
}

/** Says how a player's latest game stands, with its round if there are several. */
export function latestGame(challenge: Challenge, row: Standing) {
  const round = challenge.rounds > 1 && hasStarted(phaseOf(challenge)) ? `round ${row.round}, ` : "";
  return round + latestOutcome(challenge, row);
}

export const rank = (challenge: Challenge, row: Standing) =>
  `rank ${row.rank} of ${challenge.standings.length}${isFinal(challenge) ? "" : " so far"}`;

/** A player's total, or how far they have come. */
function ownResult(challenge: Challenge, row: Standing) {
  const hasTotal = challenge.rounds > 1 && hasScore(challenge, row);
  return hasTotal ? `total ${words.number(row.score)}` : latestGame(challenge, row);
}

/** A player's result, and once they have finished, their rank. */
export function result(challenge: Challenge, row: Standing) {
  const own = ownResult(challenge, row);
  return hasScore(challenge, row) && hasRank(row) ? `${own}, ${rank(challenge, row)}` : own;
}

/** A player's result from a stored row. It has no rank, which others may have changed since. */
export function storedResult(rounds: number, row: Standing) {
  if (rounds === 1) return outcomeInRow(row);
  const hasPlayedAll = row.round === rounds && row.status !== "in_progress";
  return hasPlayedAll ? `total ${words.number(row.score)}` : `round ${row.round}, ${outcomeInRow(row)}`;
}

/** Writes "Ada: won in 4 · Bo: gave up · 3 more". */
export function players(challenge: Challenge) {
  const mostNamed = 3;
  const { standings } = challenge;
  if (standings.length === 0) return progress(challenge);
  const named = standings
    .slice(0, mostNamed)
    .map((row) => `${words.verbatim(row.player)}: ${ownResult(challenge, row)}`);
  const more = standings.length > mostNamed && `${standings.length - mostNamed} more`;
  return words.line(...named, more);
}

/** Says that the standings lack some players, or returns "". */
export function unreadablePlayers({ unreadable_players: count }: Challenge) {
  if (!count) return "";
  return `The standings leave out ${words.count(count, "player", "players")} whose record the server cannot read.`;
}

/** Says what Remove does to a player. */
export function removal({ status, locked }: Challenge, player: string) {
  const loss = `This deletes the result of ${words.verbatim(player)} for good`;
  if (status === "closed") return `${loss}. The challenge has closed, so they cannot join again.`;
  const again = locked ? "only if you unlock" : "unless you lock";
  return `${loss}, and ends any game in play. They can join again ${again} the challenge.`;
}
