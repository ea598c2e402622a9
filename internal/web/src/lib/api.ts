// The requests of the Code Breaker API, as plain data, and the function that sends one.
// To build a front end of your own, start from this file.
import { noteServerTime } from "./clock.ts";

export type Settings = {
  length: number;
  alphabet: string;
  max_guesses: number;
  allow_repeats: boolean;
  time_limit_seconds?: number;
  hard_mode?: boolean;
};

export type PlayedGuess = { turn: number; guess: string; keys: string; p: number; v: number };

export type Status = "in_progress" | "won" | "lost";

export type Progress = { status: Status; end_reason?: string; code?: string; remaining_guesses: number };

export type Round = { id: string; player: string; round: number; rounds: number; waiting?: boolean };

export type Game = Settings &
  Progress & {
    id: string;
    guesses: PlayedGuess[];
    allow_hints?: boolean;
    daily?: string;
    challenge?: Round;
    created_at?: string;
    deadline?: string;
    ended_at?: string;
    expires_at: string;
  };

export type Standing = {
  rank: number;
  player: string;
  score: number;
  wins: number;
  round: number;
  status: Status;
  end_reason?: string;
  guesses: number;
  deadline?: string;
};

export type Rules = Settings & { rounds: number; same_codes: boolean; allow_hints: boolean };

export type Challenge = Rules & {
  id: string;
  status: "open" | "closed";
  standings: Standing[];
  unreadable_players?: number;
  created_at: string;
  closes_at: string;
  expires_at: string;
  hosted?: boolean;
  wait_for_start?: boolean;
  locked?: boolean;
  waiting?: boolean;
  starts_at?: string;
  next_challenge?: string;
};

export type Host = { id: string; key: string };

export type GameSummary = { round: number; id: string; status: Status; end_reason?: string; guesses: number };

export type Hint = { guess: string; candidates: number; possible: boolean; optimal: boolean };

export type ReviewedTurn = {
  turn: number;
  guess: string;
  keys: string;
  candidates_before: number;
  candidates_after: number;
  possible: boolean;
  best_guess: string;
  cost: number;
  optimal: boolean;
  win_probability?: number;
  best_win_probability?: number;
};

export type Changes = { start_in_seconds?: number; locked?: boolean; status?: "closed"; next_challenge?: string };

export type Problem = {
  reason: string;
  field?: string;
  rule?: string;
  minimum?: number;
  maximum?: number;
  turn?: number;
  would_earn?: string;
};

export type Request = {
  path: string;
  method?: string;
  body?: object;
  headers?: Record<string, string>;
  slow?: boolean;
};

export type Reply = { status: number; content?: any; problem?: Problem; etag?: string; retryAfterMs?: number };

export const noAnswer: Reply = { status: 0, problem: { reason: "no_answer" } };

/**
 * Sends a request once, and never throws. A reply that is not the API's, such as a Wi-Fi's login page, counts as none.
 */
export async function send(
  { path, method, body, headers }: Request,
  signal: AbortSignal,
  transport: typeof fetch = fetch,
): Promise<Reply> {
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

/** Writes 30 or more secret hex digits as a UUID of version 4. */
export function requestIdFrom(hex: string) {
  const digits = [...hex];
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => digits.pop() ?? "");
}

/** crypto.randomUUID is missing on plain HTTP, as in a classroom. */
export function newRequestId() {
  return requestIdFrom(
    [...crypto.getRandomValues(new Uint8Array(30))].map((byte) => (byte % 16).toString(16)).join(""),
  );
}

const post = (path: string, body: object = {}): Request => ({ path, method: "POST", body });

/** An id may come from a URL, so it is escaped. */
const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;

const challengePath = (id: string) => `challenges/${encodeURIComponent(id)}`;

export type NewGame = Partial<Settings> & { daily?: string; allow_hints?: boolean; request_id?: string };

export const createGame = (settings: NewGame): Request => post("games", settings);

export const getGame = (id: string): Request => ({ path: gamePath(id) });

/** Naming the turn makes a guess safe to send twice. */
export const playGuess = (id: string, guess: string, turn: number): Request =>
  post(`${gamePath(id)}/guesses`, { guess, turn });

export const resign = (id: string): Request => post(`${gamePath(id)}/resign`);

export const getHint = (id: string): Request => ({ path: `${gamePath(id)}/hint`, slow: true });

export const getReview = (id: string): Request => ({ path: `${gamePath(id)}/review`, slow: true });

export const hostChallenge = (
  settings: Partial<Rules> & { code?: string; wait_for_start?: boolean; request_id: string },
): Request => post("challenges", { ...settings, hosted: true });

/** If the challenge is still the one with that ETag, the reply has no content. */
export const getChallenge = (id: string, etag?: string): Request => ({
  path: challengePath(id),
  headers: etag ? { "If-None-Match": etag } : {},
});

/** The host's key passes a lock. */
export const join = (id: string, entry: { player: string; request_id: string }, key?: string): Request => ({
  ...post(`${challengePath(id)}/games`, entry),
  headers: key ? { "Host-Key": key } : {},
});

export const nextRound = (id: string): Request => post(`${gamePath(id)}/next`);

export const deleteChallenge = ({ id, key }: Host): Request => ({
  path: challengePath(id),
  method: "DELETE",
  headers: { "Host-Key": key },
});

export const changeChallenge = ({ id, key }: Host, changes: Changes): Request => ({
  path: challengePath(id),
  method: "PATCH",
  body: changes,
  headers: { "Host-Key": key },
});

export const getGamesOf = ({ id, key }: Host, player: string): Request => ({
  path: `${challengePath(id)}/games?${new URLSearchParams({ player })}`,
  headers: { "Host-Key": key },
});

/** A removal is not safe to send twice: it removes whoever has the name by then. */
export const removePlayer = (host: Host, player: string): Request => ({
  ...getGamesOf(host, player),
  method: "DELETE",
});

/** Asks what the server says about itself. A proxy may hide that. */
export const askHealth = async (): Promise<{ version?: string; hints?: boolean }> =>
  (await send({ path: "healthz" }, AbortSignal.timeout(30_000))).content ?? {};

/** The reply's content is SVG. The text may be private, since a body reaches no log. */
export const drawQrCode = (text: string): Request => post("qr.svg", { text });
