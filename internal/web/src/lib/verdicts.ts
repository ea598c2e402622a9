// What a review says of each guess, and which one was the worst.
import type { ReviewedTurn } from "./api.ts";

/** A smaller loss of the chance to win is a rounding error. */
const leastLostChance = 1e-9;
/** A guess that lost less than both of these is not singled out. */
const noticeable = { chance: 0.01, cost: 0.25 };

const lostChance = ({ win_probability = 0, best_win_probability = 0 }: ReviewedTurn) =>
  best_win_probability - win_probability;

/** Writes a chance, and never rounds it to a certainty. */
function percent(chance = 0) {
  const rounded = Math.round(100 * chance);
  if (rounded === 100 && chance < 1) return "over 99%";
  return rounded === 0 && chance > 0 ? "under 1%" : `${rounded}%`;
}

const fall = (turn: ReviewedTurn) => `from ${percent(turn.best_win_probability)} to ${percent(turn.win_probability)}`;

function costOf(turn: ReviewedTurn) {
  if (!turn.optimal && turn.guess !== turn.best_guess) return `about ${turn.cost.toFixed(1)}`;
  return turn.cost === 0 ? "0" : `+${Math.max(turn.cost, 0.01).toFixed(2)}`;
}

/**
 * Near the limit the cost says little, since a guess that loses the game adds no guesses. The chance to win then takes
 * its place.
 */
export function verdictOn(turn: ReviewedTurn, maxGuesses: number) {
  const ruledNothingOut = turn.candidates_after === turn.candidates_before && !turn.possible;
  const remark = ruledNothingOut ? "ruled nothing out" : "";
  if (turn.turn === maxGuesses && !turn.possible) return { verdict: "could not win", remark: "did not fit the clues" };
  if (lostChance(turn) <= leastLostChance) return { verdict: costOf(turn), remark };
  const isVisible = percent(turn.win_probability) !== percent(turn.best_win_probability);
  return { verdict: `chance to win fell ${isVisible ? fall(turn) : "a little"}`, remark };
}

/**
 * Finds the guess that lost the most of the chance to win, or else the one that cost the most. The winning guess is
 * never the worst.
 */
export function worstOf(allTurns: ReviewedTurn[]): { turn: ReviewedTurn; why: string } | undefined {
  const turns = allTurns.filter(({ guess, keys }) => keys !== "p".repeat(guess.length));
  const [riskiest] = [...turns].sort((a, b) => lostChance(b) - lostChance(a));
  if (riskiest && lostChance(riskiest) >= noticeable.chance)
    return { turn: riskiest, why: `It cut the chance to win ${fall(riskiest)}.` };
  const [costliest] = [...turns].sort((a, b) => b.cost - a.cost);
  if (!costliest || costliest.cost < noticeable.cost) return undefined;
  return { turn: costliest, why: `It added about ${costliest.cost.toFixed(1)} guesses on average.` };
}
