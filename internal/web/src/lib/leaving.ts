// Whether to ask before the player leaves the game on the board, and what leaving really does.
import type { Conversation } from "./conversation.ts";
import { hasFinished, hasStarted, phaseOf } from "./room.ts";
import * as stats from "./stats.ts";
import * as waysBack from "./ways-back.ts";
import * as words from "./words.ts";

type Board = Pick<Conversation, "game" | "challenge" | "stop" | "takesGuesses" | "guessesMade" | "waitingGuesses">;

/** The player looks at another screen, plays another game beside this one, or has a new game replace this one. */
export type Purpose = "look" | "play" | "replace";

/** Whether the player has more to play in a challenge. The game is asked, since their row comes a request later. */
function hasMoreToPlay({ game, challenge }: Board) {
  if (!game?.challenge || !challenge) return false;
  return !hasFinished(challenge, { status: game.status, round: game.challenge.round });
}

export function isClockRunning({ game, challenge, takesGuesses }: Board) {
  const hasBegun = !challenge || hasStarted(phaseOf(challenge));
  return takesGuesses && hasBegun && Boolean(game?.time_limit_seconds);
}

/** Returns nothing if the player leaves nothing unfinished. */
export function questionOnLeaving(board: Board, purpose: Purpose) {
  const { game, challenge, stop, takesGuesses, guessesMade, waitingGuesses } = board;
  if (!game || stop) return undefined;
  const isBegun = takesGuesses && guessesMade > 0;
  const isTimed = isClockRunning(board);
  const leavesRace = purpose !== "look" && hasMoreToPlay(board);
  if (!isBegun && !isTimed && !leavesRace) return undefined;

  const isForGood = purpose === "replace";
  const hasWayBack = !isForGood && waysBack.leadsTo(game);
  const waiting = words.list(waitingGuesses.map(({ digits }) => digits));
  const loss = stats.wouldCount(game) ? "Left unfinished, it counts as lost." : "A new game replaces it.";
  const text = words.sentences(
    isBegun && `You have played ${words.guesses(guessesMade)}.`,
    waiting && `The server has not answered ${waiting} yet.`,
    waiting && `What has not reached the server stays unsent${isForGood ? "" : " until you come back"}.`,
    leavesRace && "The challenge goes on without you.",
    hasWayBack && "You can come back to it.",
    isForGood && isBegun && loss,
    isTimed && "The clock keeps running.",
  );
  return { title: challenge ? "Leave this challenge?" : "Leave this game?", text };
}
