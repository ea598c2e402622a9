// Plays every round of a challenge, and prints its rank.
//
//   node examples/bot.mjs http://localhost:8080/challenges/<id> Ada
//   node examples/bot.mjs http://localhost:8080/challenges/<id> <the game id that a host gave you>
//
// It waits for the start, and for as long as the server throttles it.
// Run it again after a crash, and it carries on.
//
// It always guesses the lowest code that fits its clues, which takes about 5.8
// guesses on the classic board and long on a large one. Make it cleverer.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {{ guess: string; p: number; v: number }} Clue
 *
 * @typedef {{
 *   id: string;
 *   status: string;
 *   length: number;
 *   alphabet: string;
 *   allow_repeats: boolean;
 *   guesses: Clue[];
 *   challenge: { id: string; player: string; round: number; rounds: number; waiting?: boolean };
 * }} Game
 *
 * @typedef {{ player: string; rank: number; score: number }} Standing
 */

const [url = "", name] = process.argv.slice(2);
const [, api, challenge] = url.match(/^(http.*)\/(?:challenges\/|#challenge=)([\w-]+)/) ?? [];
if (!challenge || !name) quit("Usage: node bot.mjs <the challenge's URL> <a name or a game id>");

/**
 * @param {string} message
 * @returns {never}
 */
function quit(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Sends a request once. The status is 0 if no answer came, and the reply is null unless it is JSON.
 *
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<{ status: number; reply: any; retrySeconds: number }>}
 */
async function send(path, body) {
  const request = { method: body ? "POST" : "GET", body: JSON.stringify(body), signal: AbortSignal.timeout(30_000) };
  const response = await fetch(api + path, request).catch(() => null);
  const reply = await response?.json().catch(() => null);
  return { status: response?.status ?? 0, reply, retrySeconds: Number(response?.headers.get("Retry-After")) || 1 };
}

const causesPrinted = new Set();

/** @param {string} cause */
function sayWhyItWaits(cause) {
  if (!causesPrinted.has(cause)) console.error(`Waiting: ${cause}`);
  causesPrinted.add(cause);
}

/**
 * Sends a request until the server answers it. Each one here is safe to send again.
 *
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>} the reply, or null if time ran out in the game or the challenge
 */
async function call(path, body) {
  let failures = 0;
  for (;;) {
    const { status, reply, retrySeconds } = await send(path, body);
    if (status === 429) {
      sayWhyItWaits(reply?.detail ?? "too many requests");
    } else if (!reply || status >= 500) {
      failures++;
      if (failures === 10) quit(reply?.detail ?? `${api} does not answer`);
    } else if (status < 400) {
      return reply;
    } else {
      return ["game_over", "challenge_closed"].includes(reply.reason) ? null : quit(reply.detail);
    }
    await sleep(1000 * retrySeconds);
  }
}

/**
 * Yields the codes of a board, lowest first.
 *
 * @param {Game} game
 * @returns {Generator<string>}
 */
function* codes(game, start = "") {
  if (start.length === game.length) return yield start;
  for (const digit of game.alphabet) {
    if (game.allow_repeats || !start.includes(digit)) yield* codes(game, start + digit);
  }
}

/**
 * Says whether a code would have given a clue.
 *
 * @param {string} code
 * @param {Clue} clue
 */
function fits(code, { guess, p, v }) {
  const inPlace = [...code].filter((digit, i) => digit === guess[i]).length;
  const unmatched = [...guess].reduce((rest, digit) => rest.replace(digit, ""), code);
  return inPlace === p && code.length - unmatched.length === p + v;
}

/** @param {Game} game */
async function play(game) {
  while (game.challenge.waiting) {
    await sleep(1000);
    game = await call(`/games/${game.id}`);
  }
  if (game.status !== "in_progress") return;
  const clues = [...game.guesses];
  for (const guess of codes(game)) {
    if (!clues.every((clue) => fits(guess, clue))) continue;
    const result = await call(`/games/${game.id}/guesses`, { guess, turn: clues.length + 1 });
    if (result?.status !== "in_progress") return;
    clues.push(result);
  }
}

/** Joins with a request_id that it keeps in a file, so that a later run gets the same seat. */
function join() {
  const file = `.bot-${createHash("sha256").update(`${challenge} ${name}`).digest("hex").slice(0, 16)}`;
  if (!existsSync(file)) writeFileSync(file, crypto.randomUUID(), { mode: 0o600 });
  return call(`/challenges/${challenge}/games`, { player: name, request_id: readFileSync(file, "utf8") });
}

const isGameId = /^[\da-f-]{36}$/i.test(name.trim()); // no name is that long

/** @type {Game | null} */
let game = await (isGameId ? call(`/games/${name.trim()}`) : join());
if (!game) quit("The challenge has closed.");
if (game.challenge?.id !== challenge.toLowerCase()) quit("That game is not part of this challenge.");
const { player, rounds } = game.challenge;
while (game) {
  await play(game);
  game = game.challenge.round < rounds ? await call(`/games/${game.id}/next`, {}) : null;
}

/** @type {{ standings: Standing[] }} */
const { standings } = await call(`/challenges/${challenge}`);
const mine = standings.find((row) => row.player === player);
console.log(`${player} has rank ${mine?.rank} of ${standings.length}, with a score of ${mine?.score}.`);
