// Every call to the Code Breaker API. To build a front end of your own, start from this file.
import { noteServerTime } from "./clock.js";

/**
 * @typedef {{
 *   length: number;
 *   alphabet: string;
 *   max_guesses: number;
 *   allow_repeats: boolean;
 *   time_limit_seconds?: number;
 *   hard_mode?: boolean;
 * }} Settings
 *
 * @typedef {{ turn: number; guess: string; keys: string; p: number; v: number }} PlayedGuess
 *
 * @typedef {"in_progress" | "won" | "lost"} Status
 *
 * @typedef {{ status: Status; end_reason?: string; code?: string; remaining_guesses: number }} Progress
 *
 * @typedef {{ id: string; player: string; round: number; rounds: number; waiting?: boolean }} Round
 *
 * @typedef {Settings &
 *   Progress & {
 *     id: string;
 *     guesses: PlayedGuess[];
 *     allow_hints?: boolean;
 *     daily?: string;
 *     challenge?: Round;
 *     created_at?: string;
 *     deadline?: string;
 *     ended_at?: string;
 *     expires_at: string;
 *   }} Game
 *
 * @typedef {{
 *   rank: number;
 *   player: string;
 *   score: number;
 *   wins: number;
 *   round: number;
 *   status: Status;
 *   guesses: number;
 * }} Standing
 *
 * @typedef {Settings & { rounds: number; same_codes: boolean; allow_hints: boolean }} Rules
 *
 * @typedef {Rules & {
 *   id: string;
 *   status: "open" | "closed";
 *   standings: Standing[];
 *   created_at: string;
 *   closes_at: string;
 *   expires_at: string;
 *   hosted?: boolean;
 *   locked?: boolean;
 *   waiting?: boolean;
 *   starts_at?: string;
 *   next_challenge?: string;
 * }} Challenge
 *
 * @typedef {{ id: string; key: string }} Host
 *
 * @typedef {{ round: number; id: string; status: Status; end_reason?: string; guesses: number }} GameSummary
 *
 * @typedef {{ guess: string; candidates: number; possible: boolean; optimal: boolean }} Hint
 *
 * @typedef {{
 *   turn: number;
 *   guess: string;
 *   keys: string;
 *   candidates_before: number;
 *   candidates_after: number;
 *   possible: boolean;
 *   best_guess: string;
 *   cost: number;
 *   optimal: boolean;
 * }} ReviewedTurn
 *
 * @typedef {{ reason: string; field?: string; minimum?: number; maximum?: number; turn?: number }} Problem
 *
 * @typedef {{ method?: string; body?: object; headers?: Record<string, string>; timeoutMs?: number }} Request
 */

const usualTimeoutMs = 10_000;
const forTheSolver = { timeoutMs: 30_000 };
const solverAttempts = 10;

/** A request that failed. Its problem is the API's, or has the reason "no_answer". */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.reason);
    this.problem = problem;
  }
}

/**
 * Says whether a request failed for one of some reasons.
 *
 * @param {unknown} error
 * @param {...string} reasons
 */
export const failedWith = (error, ...reasons) => error instanceof ApiError && reasons.includes(error.problem.reason);

/**
 * Sends a request once. A reply that is not the API's counts as none.
 *
 * @param {string} path
 * @param {Request} request
 * @returns {Promise<{ response: Response; content: any } | undefined>}
 */
async function send(path, { method, body, headers, timeoutMs = usualTimeoutMs }) {
  try {
    const response = await fetch(path, {
      method,
      body: JSON.stringify(body),
      headers: body ? { ...headers, "Content-Type": "application/json" } : headers,
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    noteServerTime(response.headers.get("Date"));
    return { response, content: [204, 304].includes(response.status) ? undefined : await response.json() };
  } catch {
    return undefined;
  }
}

/**
 * Returns a successful reply, or throws an ApiError. It waits for a busy solver.
 *
 * @param {string} path
 * @param {Request} request
 */
async function exchange(path, request) {
  for (let attempt = 1; ; attempt++) {
    const reply = await send(path, request);
    if (reply && reply.response.status < 400) return reply;
    if (!reply?.content?.reason) throw new ApiError({ reason: "no_answer" });
    if (reply.content.reason !== "solver_busy" || attempt === solverAttempts) throw new ApiError(reply.content);
    await new Promise((resume) => setTimeout(resume, 1000 * Number(reply.response.headers.get("Retry-After") ?? 1)));
  }
}

/**
 * @param {string} path
 * @param {Request} request
 */
const call = async (path, request = {}) => (await exchange(path, request)).content;

/**
 * @param {string} path
 * @param {object} body
 */
const post = (path, body = {}) => call(path, { method: "POST", body });

/**
 * An id may come from a URL, so it is escaped.
 *
 * @param {string} id
 */
const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @param {string} id */
const challengePath = (id) => `challenges/${encodeURIComponent(id)}`;

/**
 * @param {string} id
 * @param {string} player
 */
const playerPath = (id, player) => `${challengePath(id)}/games?${new URLSearchParams({ player })}`;

/** Makes a UUID of version 4. crypto.randomUUID is missing on plain HTTP, as in a classroom. */
export function newRequestId() {
  const hex = [...crypto.getRandomValues(new Uint8Array(30))].map((byte) => (byte % 16).toString(16));
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => hex.pop() ?? "");
}

/**
 * Starts a game.
 *
 * @param {Partial<Settings> & { daily?: string; allow_hints?: boolean; request_id?: string }} settings
 * @returns {Promise<Game>}
 */
export const createGame = (settings) => post("games", settings);

/**
 * Reads a game and its history.
 *
 * @param {string} id
 * @returns {Promise<Game>}
 */
export const getGame = (id) => call(gamePath(id));

/**
 * Plays a guess. Naming the turn makes it safe to send twice.
 *
 * @param {string} id
 * @param {string} guess
 * @param {number} turn
 * @returns {Promise<PlayedGuess & Progress>}
 */
export const playGuess = (id, guess, turn) => post(`${gamePath(id)}/guesses`, { guess, turn });

/**
 * Gives up, which reveals the code.
 *
 * @param {string} id
 * @returns {Promise<Game>}
 */
export const resign = (id) => post(`${gamePath(id)}/resign`);

/**
 * Asks for the best next guess.
 *
 * @param {string} id
 * @returns {Promise<Hint>}
 */
export const getHint = (id) => call(`${gamePath(id)}/hint`, forTheSolver);

/**
 * Compares each guess with the best.
 *
 * @param {string} id
 * @returns {Promise<{ turns: ReviewedTurn[] }>}
 */
export const getReview = (id) => call(`${gamePath(id)}/review`, forTheSolver);

/**
 * Opens a hosted challenge.
 *
 * @param {Partial<Rules> & { code?: string; wait_for_start: boolean; request_id: string }} settings
 * @returns {Promise<Challenge & { host_key: string }>}
 */
export const hostChallenge = (settings) => post("challenges", { ...settings, hosted: true });

/**
 * Reads a challenge. If it is still the one with that ETag, only the ETag comes back.
 *
 * @param {string} id
 * @param {string} [etag]
 * @returns {Promise<{ challenge?: Challenge; etag?: string }>}
 */
export async function getChallenge(id, etag) {
  const { response, content } = await exchange(challengePath(id), { headers: etag ? { "If-None-Match": etag } : {} });
  return { challenge: content, etag: response.headers.get("ETag") ?? undefined };
}

/**
 * Joins a challenge. The host's key passes a lock.
 *
 * @param {string} id
 * @param {{ player: string; request_id: string }} body
 * @param {string} [key]
 * @returns {Promise<Game>}
 */
export const join = (id, body, key) =>
  call(`${challengePath(id)}/games`, { method: "POST", body, headers: key ? { "Host-Key": key } : {} });

/**
 * Starts the round after a game.
 *
 * @param {string} id
 * @returns {Promise<Game>}
 */
export const nextRound = (id) => post(`${gamePath(id)}/next`);

/**
 * Makes a host's changes.
 *
 * @param {Host} host
 * @param {{ start_in_seconds?: number; locked?: boolean; status?: "closed"; next_challenge?: string }} body
 * @returns {Promise<Challenge>}
 */
export const changeChallenge = ({ id, key }, body) =>
  call(challengePath(id), { method: "PATCH", body, headers: { "Host-Key": key } });

/**
 * Lists a player's games.
 *
 * @param {Host} host
 * @param {string} player
 * @returns {Promise<{ games: GameSummary[] }>}
 */
export const getGamesOf = ({ id, key }, player) => call(playerPath(id, player), { headers: { "Host-Key": key } });

/**
 * Removes a player.
 *
 * @param {Host} host
 * @param {string} player
 * @returns {Promise<void>}
 */
export const removePlayer = ({ id, key }, player) =>
  call(playerPath(id, player), { method: "DELETE", headers: { "Host-Key": key } });

/**
 * What the server says about itself. A proxy may hide that.
 *
 * @returns {Promise<{ version?: string; hints?: boolean }>}
 */
export const getHealth = async () => (await send("healthz", {}))?.content ?? {};

/**
 * The address of a QR code. Proxies log it, so it is only for a public link.
 *
 * @param {string} text
 */
export const qrCodeOf = (text) => `qr.svg?${new URLSearchParams({ text })}`;
