// The challenges that this browser has made or joined.
// A player's game id and a host's key are kept here. If storage fails, the tab's history has them too.
import { idIn, type Route, type Secrets } from "./address.ts";
import { getChallenge, newRequestId, type Challenge, type Game, type Standing } from "./api.ts";
import { phaseOf } from "./room.ts";
import { sendBriefly } from "./send.ts";
import { rowOf } from "./standings-text.ts";
import { isLasting, load, save, unexpired } from "./storage.ts";
import * as words from "./words.ts";

export type Entry = {
  created_at: string;
  expires_at: string;
  rounds: number;
  request_id: string; // the id that makes the join safe to retry
  rules?: string; // the rules in one line
  row?: Standing; // the player's row in the standings, as it last stood
  result?: string; // the result in words, which a stored entry may have in place of `row`
  made?: boolean;
  knowsCode?: boolean; // it was made here with a code of the maker's own
  key?: string; // the host's key
  player?: string; // the player's name. Without `game`, the join has had no answer yet
  game?: { id: string; round: number }; // the player's latest game
  removed?: boolean;
};

const name = "challenges.v1";

/** A challenge is open for up to 30 days, and by default the server then keeps it for 120. */
const longestLifeDays = 151;
const mostRefreshed = 10;
const noSeat = { player: undefined, game: undefined, row: undefined, result: undefined };

export const all = () => unexpired(load<Record<string, Entry>>(name));

/** The challenges that this browser has made or joined. An id that a damaged link has left is not among them. */
export const newestFirst = () =>
  Object.entries(all())
    .filter(([id, entry]) => idIn(id) === id && (entry.made || entry.key || entry.game))
    .sort(([, a], [, b]) => Date.parse(b.created_at) - Date.parse(a.created_at));

const isRunning = (entry?: Entry) => entry?.row?.status === "in_progress";

export const withRunningRound = () => newestFirst().flatMap(([id, entry]) => (isRunning(entry) ? id : []));

export const recall = (id: string): Entry | undefined => all()[id];

/** Adds to what is known of a challenge, and returns it all. */
export function remember(id: string, news: Partial<Entry>) {
  // Placeholders, until the challenge has been read from the server.
  const assumed = {
    created_at: new Date().toISOString(),
    expires_at: new Date(Date.now() + longestLifeDays * 86_400_000).toISOString(),
    rounds: 1,
  };
  const known = recall(id);
  const entry = { ...assumed, request_id: newRequestId(), ...known, ...news };
  if (JSON.stringify(entry) !== JSON.stringify(known)) save(name, { ...all(), [id]: entry });
  return entry;
}

export const forget = (id: string) => save(name, { ...all(), [id]: undefined });

export const areStored = () => isLasting(name);

/** What the tab's history must hold, so that a reload loses neither the key nor the seat. */
export const unstoredSecrets = (id: string): Secrets =>
  areStored() ? {} : { key: recall(id)?.key, seat: recall(id)?.game?.id };

/** Takes the key and the seat in an address, unless this browser has its own. */
export function takeSecrets({ id, key, seat }: Route) {
  if (key && !recall(id)?.key) remember(id, { key });
  if (seat && !recall(id)?.game) remember(id, { game: { id: seat, round: 1 } }); // the game will tell its round
}

/** Keeps the facts of a challenge, and any other news. */
export function rememberChallenge(challenge: Challenge, news?: Partial<Entry>) {
  const { id, created_at, expires_at, rounds } = challenge;
  return remember(id, { created_at, expires_at, rounds, rules: words.rulesInShort(challenge), ...news });
}

/** Keeps the facts of a known challenge, and the player's row. */
export function rememberStandings(challenge: Challenge) {
  const entry = recall(challenge.id);
  if (!entry) return;
  const row = entry.game && phaseOf(challenge) !== "cancelled" ? rowOf(challenge, entry.player) : undefined;
  rememberChallenge(challenge, { row, result: undefined });
}

/** Forgets a challenge that only a link has told of. Any other stays, since a backup may bring it back. */
export function rememberMissing(id: string) {
  const entry = recall(id);
  if (entry && !entry.rules && !entry.made && !entry.player) forget(id);
  else if (isRunning(entry)) remember(id, { row: undefined });
}

/** Reads the first few of some challenges. It does so one by one, which leaves the browser its other connections. */
export async function refresh(ids: string[], signal: AbortSignal, onRead?: (challenge: Challenge) => void) {
  for (const id of ids.slice(0, mostRefreshed)) {
    if (signal.aborted) return;
    const { content, problem } = await sendBriefly(getChallenge(id));
    if (problem?.reason === "challenge_not_found") rememberMissing(id);
    if (!content) continue;
    rememberStandings(content);
    onRead?.(content);
  }
}

/** Keeps the player's game. */
export function rememberGame({ id, challenge: round }: Game) {
  if (round) remember(round.id, { player: round.player, game: { id, round: round.round }, removed: undefined });
}

/** Forgets a seat that the host has taken away, unless another tab has a new one. */
export function rememberRemoval(id: string, gameId: string) {
  if (recall(id)?.game?.id === gameId) remember(id, { ...noSeat, removed: true });
}

/** Makes room for another person. The request id stays, so a join under the first name gets the first seat back. */
export const handOver = (id: string) => remember(id, { ...noSeat, knowsCode: undefined });

/** Adds a challenge from another device. A seat that this browser has stays. */
export function merge(id: string, other: Entry) {
  const own = recall(id);
  const isSamePlayerFurtherOn = other.player === own?.player && (other.game?.round ?? 0) > (own?.game?.round ?? 0);
  const takesOtherSeat = other.game && (!own?.game || isSamePlayerFurtherOn);
  const newer = takesOtherSeat ? { ...own, ...other, removed: undefined } : { ...other, ...own };
  remember(id, { ...newer, key: own?.key ?? other.key });
}
