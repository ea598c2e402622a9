// The challenges that this browser has made or joined.
// Its seats and a host's key are kept here. If storage fails, the tab's history has them too.
import { idIn, type Route, type Secrets } from "./address.ts";
import { getChallenge, newRequestId, type Challenge, type Game } from "./api.ts";
import type { Conversation } from "./conversation.ts";
import { phaseOf } from "./room.ts";
import * as seats from "./seats.ts";
import type { Seat } from "./seats.ts";
import { readInTurn } from "./send.ts";
import { rowOf } from "./standings-text.ts";
import { isLasting, load, save, unexpired } from "./storage.ts";
import * as words from "./words.ts";

export type Entry = {
  created_at: string;
  expires_at: string;
  rounds: number;
  request_id: string; // the id that makes a join safe to retry
  rules?: string; // the rules in one line
  closed?: boolean;
  made?: boolean;
  knowsCode?: boolean; // it was made here with a code of the maker's own
  key?: string; // the host's key
  seats: Seat[];
};

/** In storage and in a link, an entry may have the fields of one seat in place of `seats`. */
export type StoredEntry = Omit<Entry, "seats"> & { seats?: Seat[] } & Partial<Seat>;

const name = "challenges.v1";

/** A challenge is open for up to 30 days, and by default the server then keeps it for 120. */
const longestLifeDays = 151;

function entryOf({ seats: listed = [], player, game, row, result, removed, ...facts }: StoredEntry): Entry {
  const hasOneSeat = player || game || removed;
  const oneSeat = hasOneSeat ? [{ player: player ?? "", game, row, result, removed }] : [];
  return { ...facts, seats: seats.merge(listed, oneSeat) };
}

const stored = () => unexpired(load<Record<string, StoredEntry>>(name));

export function all(): Record<string, Entry> {
  return Object.fromEntries(Object.entries(stored()).map(([id, entry]) => [id, entryOf(entry)]));
}

export function recall(id: string): Entry | undefined {
  const entry = stored()[id];
  return entry && entryOf(entry);
}

const seatsIn = (id: string) => recall(id)?.seats ?? [];

export const seatOf = (id: string, player: string) => seats.find(seatsIn(id), player);

export const hasJoined = (entry: Entry) => entry.seats.some((seat) => seat.game);

/** The challenges that this browser has made or joined. An id that a damaged link has left is not among them. */
export const newestFirst = () =>
  Object.entries(all())
    .filter(([id, entry]) => idIn(id) === id && (entry.made || entry.key || hasJoined(entry)))
    .sort(([, a], [, b]) => Date.parse(b.created_at) - Date.parse(a.created_at));

/** Adds to what is known of a challenge, and returns it all. */
export function remember(id: string, news: Partial<Entry>): Entry {
  // Placeholders, until the challenge has been read from the server.
  const assumed = {
    created_at: new Date().toISOString(),
    expires_at: new Date(Date.now() + longestLifeDays * 86_400_000).toISOString(),
    rounds: 1,
  };
  const known = recall(id);
  const entry = { ...(known ?? { ...assumed, request_id: newRequestId(), seats: [] }), ...news };
  if (JSON.stringify(entry) !== JSON.stringify(known)) save(name, { ...stored(), [id]: entry });
  return entry;
}

export const forget = (id: string) => save(name, { ...stored(), [id]: undefined });

export const areStored = () => isLasting(name);

/** What the tab's history must hold, so that a reload loses neither the key nor a seat. */
export function unstoredSecrets(id: string): Secrets {
  if (areStored()) return {};
  return { key: recall(id)?.key, seats: seatsIn(id).map(seats.withoutRow) };
}

/** Takes the key and the seats that came with an address, unless this browser has its own. */
export function takeSecrets({ id, key, seat: gameId, seats: unstored = [] }: Route) {
  if (key && !recall(id)?.key) remember(id, { key });
  if (unstored.length > 0) remember(id, { seats: seats.merge(seatsIn(id), unstored) });
  if (gameId && !seatsIn(id).some((seat) => seat.game)) {
    putSeat(id, { player: "", game: { id: gameId, round: 1 } }); // the game will tell its player and its round
  }
}

/** Keeps the facts of a challenge, and any other news. */
export function rememberChallenge(challenge: Challenge, news?: Partial<Entry>) {
  const { id, created_at, expires_at, rounds } = challenge;
  return remember(id, { created_at, expires_at, rounds, rules: words.rulesInShort(challenge), ...news });
}

/** Keeps the facts of a known challenge, and the row of each seat. */
export function rememberStandings(challenge: Challenge) {
  const entry = recall(challenge.id);
  if (!entry) return;
  const wasPlayed = phaseOf(challenge) !== "cancelled";
  const withRow = (seat: Seat): Seat => {
    const row = seat.game && wasPlayed ? rowOf(challenge, seat.player) : undefined;
    return { ...seat, row, result: undefined };
  };
  rememberChallenge(challenge, { seats: entry.seats.map(withRow), closed: challenge.status === "closed" });
}

/**
 * Forgets a challenge that only a link has told of. Any other stays, since a backup may bring it back. Until then it
 * counts as closed.
 */
export function rememberMissing(id: string) {
  const entry = recall(id);
  if (!entry) return;
  const isOnlyFromLink = !entry.rules && !entry.made && !entry.seats.some((seat) => seat.player);
  if (isOnlyFromLink) forget(id);
  else remember(id, { closed: true });
}

/** Keeps what a screen's conversation has learned of its challenge. */
export function rememberNews(id: string, { challenge, challengeIsGone }: Conversation) {
  if (challengeIsGone) rememberMissing(id);
  if (challenge) rememberStandings(challenge);
}

function putSeat(id: string, seat: Seat) {
  remember(id, { seats: seats.put(seatsIn(id), seat) });
}

/** Keeps the name of a join before it is sent, since its answer may be lost. */
export function rememberJoin(challenge: Challenge, player: string) {
  if (!seatOf(challenge.id, player)?.game) putSeat(challenge.id, { player });
  return rememberChallenge(challenge);
}

/** Forgets the name of a join that the server has refused. */
export function forgetJoin(id: string, player: string) {
  const isThatJoin = (seat: Seat) => !seat.game && seats.isSameName(seat.player, player);
  remember(id, { seats: seatsIn(id).filter((seat) => !isThatJoin(seat)) });
}

/** Keeps a game as the latest of its seat. */
export function rememberGame({ id: gameId, challenge }: Game) {
  if (!challenge) return;
  const { id, player, round } = challenge;
  const { row, result } = seatOf(id, player) ?? {};
  putSeat(id, { player, game: { id: gameId, round }, row, result });
}

/** Notes that the host has taken a game's seat away, unless the seat has a newer game. */
export function rememberRemoval(id: string, gameId: string) {
  const seat = seatsIn(id).find(({ game }) => game?.id === gameId);
  if (seat) putSeat(id, { player: seat.player, removed: true });
}

/** Adds a challenge from another device. What this browser has stays, and it gets the other's seats too. */
export function merge(id: string, fromLink: StoredEntry) {
  const other = entryOf(fromLink);
  const own = recall(id);
  const key = own?.key ?? other.key;
  // A join without an answer can be retried only with the id that it was sent with.
  const { request_id } = own?.seats.length ? own : other;
  remember(id, { ...other, ...own, key, request_id, seats: seats.merge(own?.seats ?? [], other.seats) });
}

/** Reads the first few of some challenges again. */
export function refresh(ids: string[], signal: AbortSignal, onRead?: (challenge: Challenge) => void) {
  return readInTurn(ids, getChallenge, signal, (id, { content, problem }) => {
    if (problem?.reason === "challenge_not_found") rememberMissing(id);
    if (!content) return;
    rememberStandings(content);
    onRead?.(content);
  });
}
