// What a tab shows of a challenge: a seat's game, the choice of a seat, or the join form.
import type { Challenge } from "./api.ts";
import type { Stop } from "./conversation.ts";
import type { Entry } from "./my-challenges.ts";
import * as seats from "./seats.ts";
import type { Seat } from "./seats.ts";
import { rowOf } from "./standings-text.ts";

export type Tab = {
  /** Whose seat the tab has. It is undefined in a new tab, and null in one that asks who is playing. */
  player?: string | null;
  /** Why the tab's game cannot go on, if it cannot. */
  stop?: Stop;
};

export type Seating = {
  seat?: Seat; // the tab's own
  others: Seat[]; // the browser's other seats
  /** The seat's game, or only the standings for whoever has set the code, or else the ways to get a seat. */
  shows: "game" | "standings" | "ways in";
  admits: boolean; // whether a new player can join in this browser
};

export function seatingOf(challenge: Challenge, entry: Entry | undefined, { player, stop }: Tab): Seating {
  const known = entry?.seats ?? [];
  const taken = known.filter((seat) => isTaken(challenge, seat));
  const isNewTab = player === undefined;
  const chosen = typeof player === "string" ? seats.find(known, player) : undefined;
  const seat = isNewTab ? seatForNewTab(challenge, taken.length > 0 ? taken : known) : chosen;
  const others = taken.filter((other) => other !== seat);
  const admits = challenge.status === "open" && (!challenge.locked || Boolean(entry?.key));

  if (seat?.game && seat.game.id !== stop?.gameId) return { seat, others, admits, shows: "game" };
  if (isNewTab && entry?.knowsCode && known.length === 0) return { others, admits, shows: "standings" };
  return { seat, others, admits, shows: "ways in" };
}

/** Whether the server has given the seat. Of a join whose answer was lost, only the standings tell. */
export function isTaken({ standings }: Challenge, seat: Seat) {
  if (seat.game) return true;
  return !seat.removed && standings.some((row) => seats.isSameName(row.player, seat.player));
}

/** A new tab gets the browser's only seat, unless that would give a code away. */
function seatForNewTab(challenge: Challenge, candidates: Seat[]) {
  if (candidates.length !== 1) return undefined;
  const [seat] = candidates;
  return wouldShowSharedCode(challenge, seat) ? undefined : seat;
}

function wouldShowSharedCode(challenge: Challenge, { player, game }: Seat) {
  const row = rowOf(challenge, player);
  if (!row || !challenge.same_codes || challenge.status === "closed") return false;
  // The seat opens at its stored round, even if the player has gone on elsewhere.
  return row.status !== "in_progress" || row.round > (game?.round ?? 1);
}
