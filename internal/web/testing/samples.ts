// Games and challenges for the tests, each with the fields that a test gives.
import type { Challenge, Game, Standing } from "../src/lib/api.ts";
import { classic } from "../src/lib/settings.ts";

export type Status = Game["status"];

const farAhead = "2999-01-01T00:00:00Z";

/** A classic game with so many guesses. */
export function game(status: Status, turns: number, more: Partial<Game> = {}): Game {
  const guesses = Array.from({ length: turns }, (_, i) => ({ turn: i + 1, guess: "1122", keys: "pv", p: 1, v: 1 }));
  const progress = { status, guesses, remaining_guesses: classic.max_guesses - turns };
  return { ...classic, ...progress, id: crypto.randomUUID(), allow_hints: true, expires_at: farAhead, ...more };
}

/** The part of a game that ties it to a challenge of three rounds. */
export const seat = (id: string, player: string, round = 1) => ({ challenge: { id, player, round, rounds: 3 } });

/** Ada's row after four guesses in round 1. */
export function row(status: Status, more: Partial<Standing> = {}): Standing {
  return { player: "Ada", rank: 1, score: 4, wins: Number(status === "won"), round: 1, status, guesses: 4, ...more };
}

/** An open challenge of one classic round. */
export function challenge(standings: Standing[], more: Partial<Challenge> = {}): Challenge {
  const rules = { ...classic, rounds: 1, same_codes: true, allow_hints: false };
  const times = { created_at: "2026-03-01T09:00:00Z", closes_at: farAhead, expires_at: farAhead };
  return { ...rules, ...times, id: "c", status: "open", standings, ...more };
}
