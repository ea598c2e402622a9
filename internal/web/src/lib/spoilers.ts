// What a host may see of a game without having asked for its code.
import type { Game } from "./api.ts";

/** The game as if it were still in play. A winning guess is the code too. */
export function withoutCode(game: Game): Game {
  const guesses = game.guesses.filter(({ p }) => p < game.length);
  return { ...game, status: "in_progress", code: undefined, guesses };
}
