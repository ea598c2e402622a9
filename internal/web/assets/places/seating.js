// Getting a player into a challenge, and back to the seat that they have.
/** @import {Challenge, Game} from "../lib/api.js" */
import * as api from "../lib/api.js";
import * as entries from "../lib/entries.js";
import { FieldError, explain } from "../lib/problems.js";
import { showAlert } from "../parts/dialogs.js";

/**
 * A name as the server will show it.
 *
 * @param {string} typed
 */
const asShown = (typed) =>
  typed
    .replace(/[\s\u115f\u1160\u2800\u3164\uffa0]+/gu, " ")
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "")
    .trim();

/**
 * Joins under a name. The name is noted first, so that the seat can be found if the reply is lost.
 *
 * @param {Challenge} challenge
 * @param {string} player
 */
async function join(challenge, player) {
  const { request_id, key } = entries.rememberChallenge(challenge, { player });
  try {
    return await api.join(challenge.id, { player, request_id }, key);
  } catch (error) {
    if (api.failedWith(error, "name_taken", "invalid_field")) entries.remember(challenge.id, { player: undefined });
    throw error;
  }
}

/**
 * Returns the game of the seat that this browser has, if any, even where the reply to its join was lost.
 *
 * @param {Challenge} challenge
 */
export async function findSeat(challenge) {
  const { game, player } = entries.recall(challenge.id) ?? {};
  if (game) return api.getGame(game.id);
  if (!player || !challenge.standings.some((row) => row.player === asShown(player))) return undefined;
  return join(challenge, player).catch((error) => {
    // These mean that the row is someone else's.
    if (!api.failedWith(error, "name_taken", "challenge_locked", "challenge_closed")) throw error;
    entries.remember(challenge.id, { player: undefined });
  });
}

/**
 * Joins with the name in a field, unless this browser has a seat already.
 *
 * @param {Challenge} challenge
 * @param {HTMLInputElement} field
 */
export async function takeSeat(challenge, field) {
  const found = await findSeat(challenge);
  if (found) return found;
  if (!field.value.trim()) throw new FieldError(field, "Enter a name for the standings.");
  return join(challenge, field.value).catch((error) => {
    if (api.failedWith(error, "invalid_field")) throw new FieldError(field, explain(error.problem));
    if (!api.failedWith(error, "name_taken")) throw error;
    throw new FieldError(
      field,
      `Someone here has that name. Choose another, unless it is you: ${wayBackToASeat(challenge)}`,
    );
  });
}

/** @param {Challenge} challenge */
export function wayBackToASeat({ hosted }) {
  const askTheHost = hosted ? "ask the host for the link to your seat, or " : "";
  return `${askTheHost}choose Move to another device in the browser that you joined with.`;
}

/**
 * Gives this browser the seat of a game whose link was opened. It asks first if that would lose another seat.
 *
 * @param {Game | undefined} game
 * @param {AbortSignal} until
 */
export async function takeLinkedSeat(game, until) {
  if (!game?.challenge) return;
  const { id, player, round } = game.challenge;
  const own = entries.recall(id);
  if (own?.game && own.player === player && own.game.round > round) return;
  const question = `In this browser you play this challenge as ${own?.player}. This link is for the seat of ${player}.`;
  const isAnother = own?.game && own.player !== player;
  if (!isAnother || (await showAlert("Change seats?", question, { offer: "Change", until })))
    entries.rememberGame(game);
}
