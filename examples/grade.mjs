// Prints the results of a hosted challenge as CSV, with a row for each player.
//
//   HOST_KEY=<its host_key> node examples/grade.mjs http://localhost:8080/challenges/<id> > grades.csv
//
// Grade by cost_per_round, where less is better. The rows are sorted by it. A won round counts the guesses that it
// wasted against the best play, and every other round counts max_guesses. mean_cost is what a guess wasted on average,
// and so is low for a bot that gives up early.
//
// A player gets no grade if they can still play, or if the server has lost their game or seat.
// The script then says so on standard error, and exits with 1.
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {{ player: string; rank: number; score: number; wins: number; round: number; status: string }} Standing
 *
 * @typedef {{
 *   status: string;
 *   rounds: number;
 *   max_guesses: number;
 *   standings: Standing[];
 *   unreadable_players?: number;
 * }} Challenge
 *
 * @typedef {{ meanCost?: number; costPerRound?: number }} Grade
 */

const [, api, challengeId] = process.argv[2]?.match(/^(http.*)\/(?:challenges\/|#challenge=)([\w-]+)/) ?? [];
const key = process.env.HOST_KEY?.trim();
if (!challengeId || !key) quit("Usage: HOST_KEY=<the host's key> node grade.mjs <the challenge's URL>");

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
 * @returns {Promise<any>}
 */
async function get(path, attempt = 1) {
  const response = await fetch(api + path, { headers: { "Host-Key": `${key}` } }).catch(() =>
    quit(`${api} does not answer`),
  );
  const reply = await response.json().catch(() => quit(`${api} is no Code Breaker server`));
  if (response.ok) return reply;
  if (!response.headers.has("Retry-After") || attempt === 10) quit(reply.detail);
  await sleep(1000 * Number(response.headers.get("Retry-After")));
  return get(path, attempt + 1);
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Returns an empty grade, with a warning, if a true one cannot be given.
 *
 * @param {Challenge} challenge
 * @param {Standing} row
 * @returns {Promise<Grade>}
 */
async function gradeOf(challenge, { player, round, status }) {
  const hasFinished = round === challenge.rounds && status !== "in_progress";
  if (challenge.status === "open" && !hasFinished) {
    warn(`${JSON.stringify(player)} has no grade, since they have not finished. Wait, or close the challenge.`);
    return {};
  }
  /** @type {{ games: { id: string; status: string; end_reason?: string; guesses: number }[] }} */
  const { games } = await get(`/challenges/${challengeId}/games?${new URLSearchParams({ player })}`);
  if (games.some((game) => game.end_reason === "missing")) {
    warn(`${JSON.stringify(player)} has no grade, since the server has lost one of their games.`);
    return {};
  }

  /** @type {number[]} */
  const allCosts = [];
  /** @type {number[]} */
  const wonRounds = [];
  for (const game of games) {
    /** @type {{ turns: { cost: number }[] }} */
    const { turns } = await get(`/games/${game.id}/review`);
    const costs = turns.map((turn) => turn.cost);
    allCosts.push(...costs);
    // A review ends after 20 turns, and each guess that it leaves out counts as wasted.
    if (game.status === "won") wonRounds.push(sum(costs) + game.guesses - turns.length);
  }
  const otherRounds = challenge.rounds - wonRounds.length;
  return {
    meanCost: allCosts.length > 0 ? sum(allCosts) / allCosts.length : undefined,
    costPerRound: (sum(wonRounds) + otherRounds * challenge.max_guesses) / challenge.rounds,
  };
}

/** @param {Grade} grade */
const sortKey = (grade) => grade.costPerRound ?? Number.MAX_VALUE;

/**
 * Quotes a name. An apostrophe keeps a spreadsheet from running one such as =1+1.
 *
 * @param {string} name
 */
function asText(name) {
  const apostrophe = /^[=+\-@]/.test(name.normalize("NFKC")) ? "'" : "";
  return `"${apostrophe}${name.replaceAll('"', '""')}"`;
}

const { hints } = await get("/healthz");
if (!hints)
  quit("This server gives no reviews, which the grades need. Grade with hints on: restart it without -hints=false.");

/** @type {Challenge} */
const challenge = await get(`/challenges/${challengeId}`);
if (challenge.unreadable_players) {
  warn(`Players who are left out, since the server cannot read their seat: ${challenge.unreadable_players}.`);
}

const rows = [];
for (const standing of challenge.standings) {
  rows.push({ ...standing, ...(await gradeOf(challenge, standing)) });
}
rows.sort((a, b) => sortKey(a) - sortKey(b));

console.log("player,rank,score,wins,rounds_played,mean_cost,cost_per_round");
for (const row of rows) {
  const costs = [row.meanCost, row.costPerRound].map((cost) => cost?.toFixed(4) ?? "");
  console.log([asText(row.player), row.rank, row.score, row.wins, row.round, ...costs].join());
}
