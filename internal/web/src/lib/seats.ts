// The seats that a browser has in one challenge. A seat is known by its player's name.
import type { Standing } from "./api.ts";

export type Seat = {
  player: string; // empty until the game has told it, if only a link to the game is known
  game?: { id: string; round: number }; // the latest game. A join that has had no answer has none yet
  row?: Standing; // the player's row in the standings, as it last stood
  result?: string; // the result in words, which a stored seat may have in place of `row`
  removed?: boolean; // the host has taken the seat away
};

const invisible = /[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
const blanks = /[\p{White_Space}\u115f\u1160\u2800\u3164\uffa0]/gu;

/** Follows the server's rule, by which Ada, ada and ＡＤＡ are one name. */
function folded(name: string) {
  const visible = name.replace(blanks, " ").replace(invisible, "");
  const inOneCase = visible.normalize("NFKC").toLowerCase().toUpperCase(); // both steps, so that ẞ becomes SS
  return inOneCase.normalize("NFKC").replace(/ +/g, " ").trim();
}

export const isSameName = (a: string, b: string) => folded(a) === folded(b);

export const find = (seats: Seat[], player: string) => seats.find((seat) => isSameName(seat.player, player));

function isSameSeat(a: Seat, b: Seat) {
  const haveSameGame = a.game !== undefined && a.game.id === b.game?.id;
  return haveSameGame || isSameName(a.player, b.player);
}

/** Adds a seat, or replaces what was known of it. */
export function put(seats: Seat[], seat: Seat) {
  const place = seats.findIndex((known) => isSameSeat(known, seat));
  if (place < 0) return [...seats, seat];
  const others = seats.filter((known) => !isSameSeat(known, seat));
  others.splice(place, 0, seat);
  return others;
}

const roundOf = (seat: Seat) => seat.game?.round ?? 0;

/** Adds the seats that were kept elsewhere. Of a seat that both have, the later round stands. */
export function merge(own: Seat[], others: Seat[]) {
  let merged = own;
  for (const other of others) {
    const known = merged.find((seat) => isSameSeat(seat, other));
    if (!known || roundOf(other) > roundOf(known)) merged = put(merged, other);
  }
  return merged;
}

/** What leaves storage for a link or the tab's history. The row is read from the server again. */
export const withoutRow = (seat: Seat): Seat => ({ ...seat, row: undefined });
