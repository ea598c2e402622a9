// How a player's game stands, for the status line and for the alert at its end.
import type { Challenge, Game } from "./api.ts";
import { hasFinished } from "./room.ts";
import * as standingsText from "./standings-text.ts";
import * as words from "./words.ts";

/** To break a round's code is not to win the challenge, so there the title speaks only of the round. */
export function titleOfEnd({ status, challenge }: Game) {
  if (!challenge) return status === "won" ? "You won!" : "You lost";
  const round = challenge.rounds > 1 ? `Round ${challenge.round}` : "Round";
  return status === "won" ? `${round} solved!` : `${round} not solved`;
}

/** The total and the rank come with the standings, a request after the end of the last round. */
export function awaitsTotal(challenge: Challenge, game: Game) {
  const row = standingsText.rowOf(challenge, game.challenge?.player);
  const hasPlayedAll = game.status !== "in_progress" && game.challenge?.round === challenge.rounds;
  return challenge.rounds > 1 && hasPlayedAll && !(row && hasFinished(challenge, row));
}

/** Says how a game stands, and after the last of many rounds, the whole result. */
export function describe(game: Game, challenge?: Challenge) {
  if (!challenge || game.status === "in_progress") return words.standing(game);
  const { player, round = 1 } = game.challenge ?? {};
  const row = standingsText.rowOf(challenge, player);
  const wasCutOff = row?.round === round && standingsText.wasCutOff(row);
  const closedBetweenRounds = challenge.status === "closed" && !wasCutOff && round < challenge.rounds;
  const hasTotal = challenge.rounds > 1 && row && hasFinished(challenge, row);
  return words.sentences(
    wasCutOff ? `The challenge closed before you finished. The code was ${game.code}.` : words.standing(game),
    closedBetweenRounds && `The challenge closed before round ${round + 1}.`,
    awaitsTotal(challenge, game) && "Adding up your result…",
    hasTotal && `Your result: ${standingsText.result(challenge, row)}.`,
  );
}
