// What the player's row in the standings tells about their game. The row shows a start, a close, a removal, and a
// guess that was made on another device.
import type { Challenge, Game } from "./api.ts";
import { rowOf } from "./standings-text.ts";

/** Says what to ask the server for, if the row and the game differ. The standings must be newer than the game. */
export function pollToCatchUp(game: Game, challenge: Challenge): "game" | "later round" | undefined {
  if (!game.challenge) return undefined;
  const { player, round } = game.challenge;
  const row = rowOf(challenge, player);
  const agrees = row?.round === round && row.status === game.status && row.guesses === game.guesses.length;
  if (game.status === "in_progress")
    return agrees && (!row.deadline || row.deadline === game.deadline) ? undefined : "game";
  if (row && row.round > round) return "later round";
  return agrees || row?.end_reason === "missing" ? undefined : "game";
}
