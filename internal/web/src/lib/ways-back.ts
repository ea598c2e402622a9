// The games and challenges that the player can go back to, because they can still be played.
import * as address from "./address.ts";
import type { Game, Standing } from "./api.ts";
import { secondsUntil } from "./clock.ts";
import * as days from "./days.ts";
import * as myChallenges from "./my-challenges.ts";
import * as unfinished from "./unfinished.ts";
import * as words from "./words.ts";

export type WayBack = {
  kind: "game" | "challenge";
  id: string;
  fragment: string;
  name: string; // tells it from the others
  secondsLeft: number; // Infinity if no clock runs
};

const secondsLeftOf = ({ status, deadline }: Game | Standing) =>
  status === "in_progress" && deadline ? secondsUntil(deadline) : Infinity;

function toGames(): WayBack[] {
  return unfinished.all().flatMap((game) => {
    const secondsLeft = secondsLeftOf(game);
    if (secondsLeft <= 0) return [];
    const latest = game.guesses.at(-1);
    const name = latest ? `Your game after guess ${latest.turn}, ${latest.guess}` : "Your game";
    return { kind: "game", id: game.id, fragment: address.ofGame(game.id), name, secondsLeft };
  });
}

function toChallenges(): WayBack[] {
  return myChallenges.newestFirst().flatMap(([id, { seats, rounds, closed, created_at }]) => {
    const hasMoreToPlay = (row: Standing) =>
      row.round < rounds || (row.status === "in_progress" && secondsLeftOf(row) > 0);
    const rows = seats.flatMap((seat) => seat.row ?? []).filter(hasMoreToPlay);
    if (closed || rows.length === 0) return [];
    const runningClocks = rows.map(secondsLeftOf).filter((seconds) => seconds > 0);
    const name = `Your challenge of ${words.moment(created_at)}`;
    const secondsLeft = Math.min(...runningClocks);
    return { kind: "challenge", id, fragment: address.ofChallenge(id), name, secondsLeft };
  });
}

/** A running clock comes first, the shortest before the others. Then comes the latest of each kind. */
export function all() {
  const ways = [...toChallenges(), ...toGames()];
  // Two ways without a clock give NaN, which a sort takes as a tie.
  return ways.sort((a, b) => a.secondsLeft - b.secondsLeft);
}

/** Whether a link leads back to a game from other screens. */
export function leadsTo({ id, challenge, daily }: Game) {
  if (daily && days.lastWeek().includes(daily)) return true;
  return all().some((way) => way.id === (challenge?.id ?? id));
}

/**
 * Asks the server about the ways back, since their games may have ended or expired.
 *
 * @param shownId the game or the challenge that the screen reads by itself
 */
export async function refresh(shownId: string, signal: AbortSignal) {
  const challengeIds = toChallenges().map((way) => way.id);
  const gameIds = unfinished.all().map((game) => game.id);
  const isElsewhere = (id: string) => id !== shownId;
  await myChallenges.refresh(challengeIds.filter(isElsewhere), signal);
  await unfinished.refresh(gameIds.filter(isElsewhere), signal);
}
