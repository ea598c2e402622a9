// Starts a daily puzzle's game, and restores one that the server has forgotten.
import * as api from "./api.ts";
import type { Game, Request } from "./api.ts";
import { classic } from "./settings.ts";

export function settingsFor(date: string, hard_mode: boolean | undefined, request_id: string = api.newRequestId()) {
  return { ...classic, daily: date, allow_hints: false, hard_mode, request_id };
}

/**
 * Plays the guesses again in a new game. If they earn other keys, the old clues are worthless, and it returns a fresh
 * game. The note tells the player which of the two has happened.
 *
 * @param send returns the reply's content
 */
export async function restore(
  date: string,
  forgotten: Game,
  send: <Content>(request: Request<Content>) => Promise<Content>,
): Promise<{ game: Game; note: string }> {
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
