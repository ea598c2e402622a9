package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"codebreaker/internal/rules"
)

// NoLimit is more guesses than any position can use.
const NoLimit = rules.MaxGuessLimit

// The search's limits, which keep a hint quick and small.
const (
	maxReplyTable   = 4_000_000 // guesses × candidates
	smallBoard      = 1296      // codes
	smallBoardSteps = 125_000_000
	largeBoardSteps = 45_000_000
)

// Position is all that a player knows.
type Position struct {
	Board    rules.Board
	Clues    []rules.Clue // each must fit the board
	Left     int          // guesses, at least 1
	HardMode bool         // every guess must be a candidate

	counted *candidates // set by a review, so that the hint need not count again
}

// Hint is a guess to play next.
type Hint struct {
	Guess      rules.Code
	Candidates int64 // the codes that fit every clue
	Possible   bool  // the guess is one of them
	// Optimal is a proof that no guess gives a better chance to win, nor the
	// same chance in fewer guesses on average. Only then is Outlook set.
	Optimal bool
	Outlook Outlook

	depth int // with fewer guesses left than this, the hint may be another
}

// Outlook is how a strategy fares, summed over every candidate.
type Outlook struct{ Secrets, Guesses, Lost int64 }

// ExpectedGuesses is the average number of guesses, stopping at the limit.
func (o Outlook) ExpectedGuesses() float64 { return float64(o.Guesses) / float64(o.Secrets) }

// WinProbability is the chance to find the code in time.
func (o Outlook) WinProbability() float64 { return float64(o.Secrets-o.Lost) / float64(o.Secrets) }

// ContradictionError says that no code fits the clues.
type ContradictionError struct {
	Turn int // the first clue, counted from 1, that leaves no code
}

func (e *ContradictionError) Error() string {
	return fmt.Sprintf("no code fits the clues up to turn %d; check the keys of that turn, then any before it", e.Turn)
}

// Best returns the best guess that it can find. It fails with a
// *ContradictionError, with rules.ErrGameOver after a win, or with ctx's error.
func Best(ctx context.Context, p Position) (Hint, error) {
	found, err := p.candidates(ctx)
	switch {
	case err != nil:
		return Hint{}, err
	case found.count == 0:
		return Hint{}, firstContradiction(ctx, p)
	case slices.ContainsFunc(p.Clues, func(clue rules.Clue) bool { return clue.Keys.Exact == p.Board.Length }):
		return Hint{}, rules.ErrGameOver
	}
	hint, proven := proveWithoutSearch(p, found)
	if !proven {
		hint = searchOrEstimate(ctx, p, found)
	}
	hint.Candidates, hint.Possible = found.count, p.allows(hint.Guess)
	return hint, ctx.Err()
}

func (p Position) candidates(ctx context.Context) (candidates, error) {
	if p.counted != nil {
		return *p.counted, nil
	}
	return findCandidates(ctx, p.Board, p.Clues)
}

func (p Position) allows(secret rules.Code) bool {
	return !slices.ContainsFunc(p.Clues, func(clue rules.Clue) bool { return !clue.Fits(secret) })
}

func firstContradiction(ctx context.Context, p Position) error {
	turn := sort.Search(len(p.Clues), func(turns int) bool {
		found, _ := findCandidates(ctx, p.Board, p.Clues[:turns])
		return found.count == 0
	})
	return cmp.Or[error](ctx.Err(), &ContradictionError{turn})
}

// proveWithoutSearch settles two positions on any board: the last guess,
// and a candidate that tells all the others apart.
func proveWithoutSearch(p Position, found candidates) (Hint, bool) {
	n, length := found.count, p.Board.Length
	if p.Left == 1 {
		return Hint{Guess: found.sample[0].digits.text(length), Optimal: true, Outlook: Outlook{n, n, n - 1}, depth: 1}, true
	}
	for i := 0; n <= maxReplyKinds && i < len(found.sample); i++ {
		if sizes := partition(&found.sample[i], found.sample, length); slices.Max(sizes[:]) == 1 {
			return Hint{Guess: found.sample[i].digits.text(length), Optimal: true, Outlook: Outlook{n, 2*n - 1, 0}, depth: 2}, true
		}
	}
	return Hint{}, false
}

// searchOrEstimate searches where that has a chance to finish, and otherwise estimates.
func searchOrEstimate(ctx context.Context, p Position, found candidates) Hint {
	length, size := p.Board.Length, p.Board.Size()
	s := search{ctx: ctx, steps: largeBoardSteps, hardMode: p.HardMode}
	switch {
	case p.HardMode && found.complete():
		s.guesses = guesses{length, found.sample}
	case size <= maxListedBoard:
		s.guesses = listGuesses(p.Board)
	default:
		guess := newEstimator(p, found, climbScorings).climb(ctx)
		return Hint{Guess: guess.text(length), depth: min(p.Left, lastChanceToLearn+1)}
	}
	if size <= smallBoard {
		s.steps = smallBoardSteps
	}
	best := choice{guess: noGuess}
	if int64(len(s.codes))*found.count <= maxReplyTable {
		best = s.run(p, found.sample)
	}
	if best.guess == noGuess {
		guess, depth := playOutBest(ctx, p, found, s.distinct(s.symmetries(p.Board.Alphabet, p.Clues)))
		return Hint{Guess: guess.text(length), depth: depth}
	}
	hint := Hint{Guess: s.codes[best.guess].digits.text(length), depth: best.depth}
	if !s.stopped() {
		hint.Optimal, hint.Outlook = true, Outlook{found.count, int64(best.effort % penalty), int64(best.effort / penalty)}
	}
	return hint
}
