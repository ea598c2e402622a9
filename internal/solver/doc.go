// Package solver finds the best next guess, and judges the guesses of a game.
// It sees boards and clues, never a secret, and equal questions get equal answers.
//
// Take a board of two digits from 1 to 4, on which the guess 12 has earned one p.
//
// # Count
//
// The candidates are the codes that fit the clue: 11, 13, 14, 22, 32 and 42.
// [findCandidates] gets them by joining left halves to right halves, so it never
// visits every code. On a large board it keeps the count and an even sample.
//
// A guess splits the candidates into parts, one for each reply:
//
//	guess  wins  p      v      nothing   bound  weight
//	13     13    11 14  32     22 42     13     6.6
//	11     11    13 14         22 32 42  14     7.7
//	34           14 32  13 42  11 22     15     8.4
//
// # Search
//
// The effort of a strategy is its guesses, summed over the candidates. All six pay
// for this guess. A part of one then takes 1 more, a part of two takes 1 + 2, and
// a part of three takes at least 1 + 2 + 2. That is the guess's lower bound, which
// [search.consider] works out. In the first row the bound is exact, since no part has
// more than two codes. No guess has a lower one, so that row's guess is proven best, at
// 13/6 guesses on average. Had one been lower, [search.try] would have solved its parts
// in turn, and given up as soon as their sum reached the best so far.
//
// # Estimate
//
// Where there are too many candidates to search, a part of n codes is given the
// weight n·(1 + 0.4·log₂n), and the [estimator] takes the guess whose parts weigh
// least: the first row again. On a board that can be listed, [playOutBest] first
// plays the lightest few to the end. The search also tries light guesses first.
//
// # Review
//
// A review solves the parts of the played guess too. After 11, no candidate tells
// 22, 32 and 42 apart, so the effort is 15, and the guess costs (15 − 13)/6. Without
// a proof for both guesses, [estimateCost] judges by the sizes of their parts.
//
// # Hard mode
//
// Only a candidate may be guessed, so 34 is out, and each later guess must come from
// the part that is left. Counting, bounds and weights stay as they are.
package solver
