// Prints the results of a hosted challenge as CSV, with a row for each player.
//
//   HOST_KEY=<its host_key> node examples/grade.mjs http://localhost:8080/challenges/<id> > grades.csv
//
// mean_cost is how many guesses a player's guess wasted on average, against the best play.
// It leaves out games that have no review, such as those still in play.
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

/**
 * Reads a path, and tries again while the server is busy.
 *
 * @param {string} path
 * @returns {Promise<any>} the reply, or null for a review that cannot be had
 */
async function get(path, attempt = 1) {
  const response = await fetch(api + path, { headers: { "Host-Key": `${key}` } }).catch(() =>
    quit(`${api} does not answer`),
  );
  const reply = await response.json().catch(() => quit(`${api} is no Code Breaker server`));
  if (response.ok) return reply;
  if (["hints_disabled", "game_not_found"].includes(reply.reason)) return null;
  if (!response.headers.has("Retry-After") || attempt === 10) quit(reply.detail);
  await sleep(1000 * Number(response.headers.get("Retry-After")));
  return get(path, attempt + 1);
}

/** @param {string} player */
async function meanCost(player) {
  /** @type {{ cost: number }[]} */
  const turns = [];
  const { games } = await get(`/challenges/${challenge}/games?${new URLSearchParams({ player })}`);
  for (const { id } of games) turns.push(...((await get(`/games/${id}/review`))?.turns ?? []));
  return turns.length > 0 ? (turns.reduce((sum, turn) => sum + turn.cost, 0) / turns.length).toFixed(4) : "";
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

/** @type {{ standings: Standing[] }} */
const { standings } = await get(`/challenges/${challenge}`);
const lines = ["player,rank,score,wins,rounds_played,mean_cost"];
for (const row of standings) {
  lines.push([asText(row.player), row.rank, row.score, row.wins, row.round, await meanCost(row.player)].join());
}
console.log(lines.join("\n"));
