// The challenges that this browser has made or joined.
// A player's game id and a host's key are kept here. Only if storage fails do they stand in the address.
/** @import {Route, Secrets} from "./address.js" */
/** @import {Challenge, Game, Standing} from "./api.js" */
import { newRequestId } from "./api.js";
import { isLasting, load, save, unexpired } from "./storage.js";
import * as words from "./words.js";

/**
 * @typedef {object} Entry
 * @property {string} created_at
 * @property {string} expires_at
 * @property {number} rounds
 * @property {string} request_id the id that makes the join safe to retry
 * @property {string} [rules] the rules in one line
 * @property {Standing} [row] the player's row in the standings, as it last stood
 * @property {string} [result] the result in words, which a stored entry may have in place of `row`
 * @property {boolean} [made]
 * @property {string} [key] the host's key
 * @property {string} [player] the player's name. Without `game`, the join has had no answer yet
 * @property {{ id: string; round: number }} [game] the player's latest game
 * @property {boolean} [removed]
 */

const name = "challenges.v1";

/** A challenge is open for up to 30 days, and by default the server then keeps it for 120. */
const longestLifeDays = 151;

/** @returns {Record<string, Entry>} */
export const all = () => unexpired(load(name));

/**
 * @param {string} id
 * @returns {Entry | undefined}
 */
export const recall = (id) => all()[id];

/**
 * Adds to what is known of a challenge, and returns it all.
 *
 * @param {string} id
 * @param {Partial<Entry>} news
 */
export function remember(id, news) {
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

/** @param {string} id */
export const forget = (id) => save(name, { ...all(), [id]: undefined });

export const areStored = () => isLasting(name);

/**
 * What the address must hold, so that a reload loses neither the key nor the seat.
 *
 * @param {string} id
 * @returns {Secrets}
 */
export const unstoredSecrets = (id) => (areStored() ? {} : { key: recall(id)?.key, seat: recall(id)?.game?.id });

/**
 * Takes the key and the seat in an address, unless this browser has its own.
 *
 * @param {Route} route
 */
export function takeSecrets({ id, key, seat }) {
  if (key && !recall(id)?.key) remember(id, { key });
  if (seat && !recall(id)?.game) remember(id, { game: { id: seat, round: 1 } }); // the game will tell its round
}

/**
 * Keeps the facts of a challenge, and any other news.
 *
 * @param {Challenge} challenge
 * @param {Partial<Entry>} [news]
 */
export function rememberChallenge(challenge, news) {
  const { id, created_at, expires_at, rounds } = challenge;
  return remember(id, { created_at, expires_at, rounds, rules: words.rulesInShort(challenge), ...news });
}

/**
 * Keeps the player's game.
 *
 * @param {Game} game
 */
export function rememberGame({ id, challenge: round }) {
  if (round) remember(round.id, { player: round.player, game: { id, round: round.round }, removed: undefined });
}

/**
 * Forgets a seat that the host has taken away, unless another tab has a new one.
 *
 * @param {string} id
 * @param {string} gameId
 */
export function rememberRemoval(id, gameId) {
  if (recall(id)?.game?.id === gameId)
    remember(id, { removed: true, player: undefined, game: undefined, row: undefined, result: undefined });
}

/**
 * Adds a challenge from another device. A seat that this browser has stays.
 *
 * @param {string} id
 * @param {Entry} other
 */
export function merge(id, other) {
  const own = recall(id);
  const keepsOwnSeat = own?.game && !(other.game && other.player === own.player && other.game.round > own.game.round);
  const newer = keepsOwnSeat || !other.game ? { ...other, ...own } : { ...own, ...other, removed: undefined };
  remember(id, { ...newer, key: own?.key ?? other.key });
}
