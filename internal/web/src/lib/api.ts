// The requests of the Code Breaker API, as plain data. Their types are generated from the spec.
// To build a front end of your own, start from this file and send.ts.
import type { components } from "../../generated/api.d.ts";

type Schemas = components["schemas"];

/** A game from another device has no `created_at`. */
export type Game = Omit<Schemas["Game"], "created_at">;
export type GameSummary = Schemas["GameSummary"];
export type GuessResult = Schemas["GuessResult"];
export type NewGame = Schemas["NewGame"];
export type Challenge = Schemas["Challenge"];
export type Changes = Schemas["ChallengeChange"];
export type Health = Schemas["Health"];
export type Standing = Schemas["Standing"];
export type ReviewedTurn = Schemas["ReviewedTurn"];

/** The page words each problem itself, and has a few of its own. */
export type Problem = Omit<Schemas["Problem"], "title" | "status" | "detail">;

export type Settings = Pick<
  Game,
  "length" | "alphabet" | "max_guesses" | "allow_repeats" | "time_limit_seconds" | "hard_mode"
>;
export type Rules = Settings & Pick<Challenge, "rounds" | "same_codes" | "allow_hints">;
export type Host = { id: string; key: string };

export type Request<Content> = {
  path: string;
  method?: "POST" | "PATCH" | "DELETE";
  body?: object;
  headers?: Record<string, string>;
  /** Whether it waits for the solver. */
  slow?: boolean;
  /** A field that the reply must have, which tells it from a proxy's. It is null if the reply has no content. */
  proof: string | null;
  /** This is never set. It only carries the reply's type. */
  reply?: Content;
};

/** Makes a request whose reply has a type, and a field that proves it. */
function expecting<Content>(proof: keyof Content & string, request: Omit<Request<Content>, "proof">): Request<Content> {
  return { ...request, proof };
}

/** Writes 30 or more secret hex digits as a UUID of version 4. */
export function requestIdFrom(hex: string) {
  const digits = [...hex];
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => digits.pop() ?? "");
}

/** crypto.randomUUID is missing on plain HTTP, as in a classroom. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(30));
  const digits = Array.from(bytes, (byte) => (byte % 16).toString(16));
  return requestIdFrom(digits.join(""));
}

// An id may come from a URL, so it is escaped.
const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;
const challengePath = (id: string) => `challenges/${encodeURIComponent(id)}`;
const playerPath = (id: string, player: string) => `${challengePath(id)}/games?player=${encodeURIComponent(player)}`;

const asHost = (key?: string): Record<string, string> => (key ? { "Host-Key": key } : {});

export function createGame(settings: NewGame) {
  return expecting<Game>("remaining_guesses", { method: "POST", path: "games", body: settings });
}

export function getGame(id: string) {
  return expecting<Game>("remaining_guesses", { path: gamePath(id) });
}

/** Naming the turn makes a guess safe to send twice. */
export function playGuess(id: string, guess: string, turn: number) {
  const body: Schemas["NewGuess"] = { guess, turn };
  return expecting<GuessResult>("remaining_guesses", { method: "POST", path: `${gamePath(id)}/guesses`, body });
}

export function resign(id: string) {
  return expecting<Game>("remaining_guesses", { method: "POST", path: `${gamePath(id)}/resign`, body: {} });
}

export function nextRound(id: string) {
  return expecting<Game>("remaining_guesses", { method: "POST", path: `${gamePath(id)}/next`, body: {} });
}

export function getHint(id: string) {
  return expecting<Schemas["Hint"]>("candidates", { path: `${gamePath(id)}/hint`, slow: true });
}

export function getReview(id: string) {
  return expecting<Schemas["Review"]>("turns", { path: `${gamePath(id)}/review`, slow: true });
}

export function hostChallenge(options: Schemas["ChallengeOptions"]) {
  return expecting<Challenge>("standings", { method: "POST", path: "challenges", body: { ...options, hosted: true } });
}

/** If the challenge is still the one with that ETag, the reply has no content. */
export function getChallenge(id: string, etag?: string) {
  return expecting<Challenge>("standings", { path: challengePath(id), headers: etag ? { "If-None-Match": etag } : {} });
}

/** The host's key passes a lock. */
export function join(id: string, body: Schemas["Entry"], key?: string) {
  return expecting<Game>("remaining_guesses", {
    method: "POST",
    path: `${challengePath(id)}/games`,
    body,
    headers: asHost(key),
  });
}

export function changeChallenge({ id, key }: Host, changes: Changes) {
  return expecting<Challenge>("standings", {
    method: "PATCH",
    path: challengePath(id),
    body: changes,
    headers: asHost(key),
  });
}

export function deleteChallenge({ id, key }: Host): Request<undefined> {
  return { method: "DELETE", path: challengePath(id), headers: asHost(key), proof: null };
}

export function getGamesOf({ id, key }: Host, player: string) {
  return expecting<Schemas["PlayerGames"]>("games", { path: playerPath(id, player), headers: asHost(key) });
}

/** A removal is not safe to send twice: it removes whoever has the name by then. */
export function removePlayer({ id, key }: Host, player: string): Request<undefined> {
  return { method: "DELETE", path: playerPath(id, player), headers: asHost(key), proof: null };
}

export function getHealth() {
  return expecting<Health>("version", { path: "healthz" });
}

/** The text may be private, since a body reaches no log. */
export function drawQrCode(text: string) {
  return expecting<{ svg: string }>("svg", { method: "POST", path: "qr.svg", body: { text } });
}
