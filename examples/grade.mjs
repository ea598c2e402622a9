// Prints the results of a hosted challenge as CSV, with a row for each player.
//
//   HOST_KEY=<its host_key> node examples/grade.mjs http://localhost:8080/challenges/<id> > grades.csv
//
// Grade by cost_per_round, where less is better. A won round counts the guesses that it wasted against the best play,
// and every other round counts max_guesses. mean_cost is what a guess wasted on average, in the games that have a
// review, and so is low for a bot that gives up early.
//
// If the server has lost a player's game or seat, it says so on standard error, gives no grade, and exits with 1.
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ player: string; rank: number; score: number; wins: number; round: number }} Standing */

const [, api, challenge] = process.argv[2]?.match(/^(http.*)\/(?:challenges\/|#challenge=)([\w-]+)/) ?? [];
const key = process.env.HOST_KEY?.trim();
if (!challenge || !key) quit("Usage: HOST_KEY=<the host's key> node grade.mjs <the challenge's URL>");

/**
 * @param {string} message
 * @returns {never}
 */
function quit(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} message */
function warn(message) {
  console.error(message);
  process.exitCode = 1;
}

/**
 * Reads a path, and tries again while the server is busy.
 *
 * @param {string} path
 * @returns {Promise<any>} the reply, or null for a review that the server does not give
 */
async function get(path, attempt = 1) {
  const response = await fetch(api + path, { headers: { "Host-Key": `${key}` } }).catch(() =>
    quit(`${api} does not answer`),
  );
  const reply = await response.json().catch(() => quit(`${api} is no Code Breaker server`));
  if (response.ok) return reply;
  if (reply.reason === "hints_disabled") return null;
  if (!response.headers.has("Retry-After") || attempt === 10) quit(reply.detail);
  await sleep(1000 * Number(response.headers.get("Retry-After")));
  return get(path, attempt + 1);
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Returns the columns mean_cost and cost_per_round.
 *
 * @param {string} player
 */
async function costsOf(player) {
  /** @type {number[]} */
  const allCosts = [];
  /** @type {number[]} */
  const wonRounds = [];
  /** @type {{ games: { id: string; status: string; end_reason?: string; guesses: number }[] }} */
  const { games } = await get(`/challenges/${challenge}/games?${new URLSearchParams({ player })}`);
  if (games.some((game) => game.end_reason === "missing")) {
    warn(`${JSON.stringify(player)} has no grade, since the server has lost one of their games.`);
    return ["", ""];
  }
  for (const { id, status, guesses } of games) {
    /** @type {{ cost: number }[]} */
    const turns = (await get(`/games/${id}/review`))?.turns ?? [];
    const costs = turns.map((turn) => turn.cost);
    allCosts.push(...costs);
    // A review ends after 20 turns, and each guess that it leaves out counts as wasted.
    if (status === "won") wonRounds.push(sum(costs) + guesses - turns.length);
  }
  const perRound = (sum(wonRounds) + (rounds - wonRounds.length) * max_guesses) / rounds;
  return [allCosts.length > 0 ? (sum(allCosts) / allCosts.length).toFixed(4) : "", perRound.toFixed(4)];
}

/**
 * Quotes a name. An apostrophe keeps a spreadsheet from running one such as =1+1.
 *
 * @param {string} name
 */
function asText(name) {
  const apostrophe = /^[=+\-@]/.test(name.normalize("NFKC")) ? "'" : "";
  return `"${apostrophe}${name.replaceAll('"', '""')}"`;
}

/** @type {{ standings: Standing[]; rounds: number; max_guesses: number; unreadable_players?: number }} */
const { standings, rounds, max_guesses, unreadable_players } = await get(`/challenges/${challenge}`);
if (unreadable_players)
  warn(`Players who are left out, since the server cannot read their seat: ${unreadable_players}.`);
const lines = ["player,rank,score,wins,rounds_played,mean_cost,cost_per_round"];
for (const row of standings) {
  lines.push([asText(row.player), row.rank, row.score, row.wins, row.round, ...(await costsOf(row.player))].join());
}
console.log(lines.join("\n"));
