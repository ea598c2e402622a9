// What a player may do in a challenge, by what this browser knows of their seat.
import type { Challenge } from "./api.ts";
import type { Stop } from "./conversation.ts";
import type { Entry } from "./my-challenges.ts";

const admits = ({ status, locked }: Challenge, entry?: Entry) => status === "open" && (!locked || Boolean(entry?.key));

/** Whether the browser's owner has a seat, or knows the code and so gets none. */
const isTaken = (entry?: Entry, stop?: Stop) => Boolean((entry?.game && !stop) || entry?.knowsCode);

/** @param stop why the browser's game cannot go on, if it cannot */
export const mayJoin = (challenge: Challenge, entry?: Entry, stop?: Stop) =>
  admits(challenge, entry) && !isTaken(entry, stop);

/** Whether another person could join on this device. */
export const mayHandOver = (challenge: Challenge, entry?: Entry, stop?: Stop) =>
  admits(challenge, entry) && isTaken(entry, stop);

/** Whether the host has removed the player. */
export const isRemoved = (entry?: Entry, stop?: Stop) =>
  Boolean(entry?.removed) || stop?.reason === "player_removed" || stop?.reason === "row_gone";
