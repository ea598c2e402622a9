// What a player may do in a challenge, by what this browser knows of their seat.
import type { Challenge } from "./api.ts";
import type { Stop } from "./conversation.ts";
import type { Entry } from "./my-challenges.ts";

/** @param stop why the browser's game cannot go on, if it cannot */
export function mayJoin(challenge: Challenge, entry?: Entry, stop?: Stop) {
  const hasSeat = entry?.game && !stop;
  const isLockedOut = challenge.locked && !entry?.key;
  return challenge.status === "open" && !hasSeat && !isLockedOut;
}

/** Whether a game has stopped because the host has removed its player. */
export const isRemoval = (stop?: Stop) => stop?.reason === "player_removed" || stop?.reason === "row_gone";
