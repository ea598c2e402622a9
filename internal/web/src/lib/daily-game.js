// Starts a daily puzzle's game, and restores one that the server has forgotten.
/** @import {Game, Request} from "./api.js" */
import * as api from "./api.js";
import { classic } from "./settings.js";

/**
 * @param {string} date
 * @param {boolean | undefined} hard_mode
 * @param {string} request_id
 */
export function settingsFor(date, hard_mode, request_id = api.newRequestId()) {
  return { ...classic, daily: date, allow_hints: false, hard_mode, request_id };
}

/**
 * Plays the guesses again in a new game. If they earn other keys, the old clues are worthless, and it returns a fresh
 * game. The note tells the player which of the two has happened.
 *
 * @param {string} date
 * @param {Game} forgotten
 * @param {(request: Request) => Promise<any>} send returns the reply's content
 * @returns {Promise<{ game: Game; note: string }>}
 */
export async function restore(date, forgotten, send) {
  const create = () => send(api.createGame(settingsFor(date, forgotten.hard_mode)));
  const { id } = await create();
  for (const { guess, turn, keys } of forgotten.guesses) {
    if ((await send(api.playGuess(id, guess, turn))).keys === keys) continue;
    const note = "The server has forgotten this game and drawn a new code. You start again with ten guesses.";
    return { game: await create(), note };
  }
  const note = "The server had forgotten this game, so your guesses were played again.";
  return { game: await send(api.getGame(id)), note };
}
