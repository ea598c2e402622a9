// The requests of the Code Breaker API, as plain data, and the function that sends one.
// To build a front end of your own, start from this file.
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
 *   end_reason?: string;
 *   guesses: number;
 *   deadline?: string;
 * }} Standing
 *
 * @typedef {Settings & { rounds: number; same_codes: boolean; allow_hints: boolean }} Rules
 *
 * @typedef {Rules & {
 *   id: string;
 *   status: "open" | "closed";
 *   standings: Standing[];
 *   unreadable_players?: number;
 *   created_at: string;
 *   closes_at: string;
 *   expires_at: string;
 *   hosted?: boolean;
 *   wait_for_start?: boolean;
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
 *   win_probability?: number;
 *   best_win_probability?: number;
 * }} ReviewedTurn
 *
 * @typedef {{ start_in_seconds?: number; locked?: boolean; status?: "closed"; next_challenge?: string }} Changes
 *
 * @typedef {{
 *   reason: string;
 *   field?: string;
 *   rule?: string;
 *   minimum?: number;
 *   maximum?: number;
 *   turn?: number;
 *   would_earn?: string;
 * }} Problem
 *
 * @typedef {{ path: string; method?: string; body?: object; headers?: Record<string, string>; slow?: boolean }} Request
 *
 * @typedef {{ status: number; content?: any; problem?: Problem; etag?: string; retryAfterMs?: number }} Reply
 */

/** @type {Reply} */
export const noAnswer = { status: 0, problem: { reason: "no_answer" } };

/**
 * Sends a request once, and never throws. A reply that is not the API's, such as a Wi-Fi's login page, counts as none.
 *
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {typeof fetch} transport
 * @returns {Promise<Reply>}
 */
export async function send({ path, method, body, headers }, signal, transport = fetch) {
  try {
    const response = await transport(path, {
      method,
      body: JSON.stringify(body),
      headers: body ? { ...headers, "Content-Type": "application/json" } : headers,
      cache: "no-store",
      signal,
    });
    const { status } = response;
    noteServerTime(response.headers.get("Date"));
    if ([204, 304].includes(status)) return { status };
    if (response.headers.get("Content-Type") === "image/svg+xml") return { status, content: await response.text() };
    const content = await response.json();
    if (response.ok) return { status, content, etag: response.headers.get("ETag") ?? undefined };
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    return content.reason ? { status, problem: content, retryAfterMs } : noAnswer;
  } catch {
    return noAnswer;
  }
}

/**
 * Writes 30 or more secret hex digits as a UUID of version 4.
 *
 * @param {string} hex
 */
export function requestIdFrom(hex) {
  const digits = [...hex];
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => digits.pop() ?? "");
}

/** crypto.randomUUID is missing on plain HTTP, as in a classroom. */
export function newRequestId() {
  return requestIdFrom(
    [...crypto.getRandomValues(new Uint8Array(30))].map((byte) => (byte % 16).toString(16)).join(""),
  );
}

/** @type {(path: string, body?: object) => Request} */
const post = (path, body = {}) => ({ path, method: "POST", body });

/**
 * An id may come from a URL, so it is escaped.
 *
 * @param {string} id
 */
const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @param {string} id */
const challengePath = (id) => `challenges/${encodeURIComponent(id)}`;

/** @typedef {Partial<Settings> & { daily?: string; allow_hints?: boolean; request_id?: string }} NewGame */

/** @type {(settings: NewGame) => Request} */
export const createGame = (settings) => post("games", settings);

/** @type {(id: string) => Request} */
export const getGame = (id) => ({ path: gamePath(id) });

/**
 * Naming the turn makes a guess safe to send twice.
 *
 * @type {(id: string, guess: string, turn: number) => Request}
 */
export const playGuess = (id, guess, turn) => post(`${gamePath(id)}/guesses`, { guess, turn });

/** @type {(id: string) => Request} */
export const resign = (id) => post(`${gamePath(id)}/resign`);

/** @type {(id: string) => Request} */
export const getHint = (id) => ({ path: `${gamePath(id)}/hint`, slow: true });

/** @type {(id: string) => Request} */
export const getReview = (id) => ({ path: `${gamePath(id)}/review`, slow: true });

/** @type {(settings: Partial<Rules> & { code?: string; wait_for_start?: boolean; request_id: string }) => Request} */
export const hostChallenge = (settings) => post("challenges", { ...settings, hosted: true });

/**
 * If the challenge is still the one with that ETag, the reply has no content.
 *
 * @type {(id: string, etag?: string) => Request}
 */
export const getChallenge = (id, etag) => ({ path: challengePath(id), headers: etag ? { "If-None-Match": etag } : {} });

/**
 * The host's key passes a lock.
 *
 * @type {(id: string, entry: { player: string; request_id: string }, key?: string) => Request}
 */
export const join = (id, entry, key) => ({
  ...post(`${challengePath(id)}/games`, entry),
  headers: key ? { "Host-Key": key } : {},
});

/** @type {(id: string) => Request} */
export const nextRound = (id) => post(`${gamePath(id)}/next`);

/** @type {(host: Host) => Request} */
export const deleteChallenge = ({ id, key }) => ({
  path: challengePath(id),
  method: "DELETE",
  headers: { "Host-Key": key },
});

/** @type {(host: Host, changes: Changes) => Request} */
export const changeChallenge = ({ id, key }, changes) => ({
  path: challengePath(id),
  method: "PATCH",
  body: changes,
  headers: { "Host-Key": key },
});

/** @type {(host: Host, player: string) => Request} */
export const getGamesOf = ({ id, key }, player) => ({
  path: `${challengePath(id)}/games?${new URLSearchParams({ player })}`,
  headers: { "Host-Key": key },
});

/**
 * A removal is not safe to send twice: it removes whoever has the name by then.
 *
 * @type {(host: Host, player: string) => Request}
 */
export const removePlayer = (host, player) => ({ ...getGamesOf(host, player), method: "DELETE" });

/**
 * Asks what the server says about itself. A proxy may hide that.
 *
 * @returns {Promise<{ version?: string; hints?: boolean }>}
 */
export const askHealth = async () => (await send({ path: "healthz" }, AbortSignal.timeout(30_000))).content ?? {};

/**
 * The reply's content is SVG. The text may be private, since a body reaches no log.
 *
 * @type {(text: string) => Request}
 */
export const drawQrCode = (text) => post("qr.svg", { text });
