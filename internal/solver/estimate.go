package solver

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	climbScorings = 12_000_000
	maxStarts     = 32
	// lastChanceToLearn is the guesses left at which only the number of parts decides the chance to win.
	lastChanceToLearn = 2
)

// weight is roughly the effort that a part will take, in 1,024ths of a guess.
// Integers keep the sums the same on every machine.
type weight int64

// partWeights has the weight of a part by its size.
type partWeights []weight

func newPartWeights(largest int) partWeights {
	weights := make(partWeights, largest+1)
	for size := 1; size <= largest; size++ {
		n := float64(size)
		weights[size] = weight(1024 * n * (1 + 0.4*math.Log2(n)))
	}
	return weights
}

// of adds up the parts of a guess that is played with so many left.
func (w partWeights) of(parts []uint16, left int) (sum weight) {
	for _, size := range parts {
		sum += w[size]
		if left == lastChanceToLearn && size > 0 {
			sum += weight(size-1) * weight(penalty) // the last guess finds one secret in each part
		}
	}
	return sum
}

// estimator judges a guess by the sizes of the parts that it makes, without looking further ahead.
type estimator struct {
	Position
	sample   []code
	weights  partWeights
	scorings int // left in the budget
}

func newEstimator(p Position, found candidates, scorings int) *estimator {
	return &estimator{p, found.sample, newPartWeights(len(found.sample)), scorings}
}

type estimate struct {
	guess  packed
	weight weight
}

// scoringsPerGuess also pays for adding up the parts.
func (e *estimator) scoringsPerGuess() int { return len(e.sample) + maxReplyKinds }

// affords is how many guesses the budget can still judge.
func (e *estimator) affords() int { return e.scorings / e.scoringsPerGuess() }

// ranked judges guesses, and returns them best first.
func (e *estimator) ranked(guesses []code) []estimate {
	judged := make([]estimate, len(guesses))
	for i := range guesses {
		sizes := partition(&guesses[i], e.sample, e.Board.Length)
		judged[i] = estimate{guesses[i].digits, e.weights.of(sizes.open(e.Board.Length), e.Left)}
	}
	e.scorings -= len(guesses) * e.scoringsPerGuess()
	slices.SortFunc(judged, func(a, b estimate) int { return cmp.Or(cmp.Compare(a.weight, b.weight), cmp.Compare(a.guess, b.guess)) })
	return judged
}

// climb is for a board that is too large to list. It spends a quarter of the budget
// on candidates, and the rest on improving the best of them by small changes.
func (e *estimator) climb(ctx context.Context) packed {
	starts := e.ranked(spread(e.sample, e.affords()/4))
	best := starts[0]
	for _, at := range starts[:min(len(starts), maxStarts)] {
		for e.affords() > 0 && ctx.Err() == nil {
			next := e.ranked(e.neighbours(at.guess))[0]
			if next.weight >= at.weight {
				break
			}
			at = next
		}
		if at.weight < best.weight {
			best = at
		}
	}
	return best.guess
}

// neighbours are the guess itself and those that differ from it in one digit or one swap, and may be played.
func (e *estimator) neighbours(guess packed) (near []code) {
	length := e.Board.Length
	for _, places := range swaps(length) {
		near = append(near, guess.swapped(places).code(length))
	}
	for place := range length {
		for _, numeral := range []byte(e.Board.Alphabet) {
			if changed := guess.with(place, int(numeral-'0')); changed != guess && permits(e.Board, changed.histogram(length)) {
				near = append(near, changed.code(length))
			}
		}
	}
	if e.HardMode {
		return slices.DeleteFunc(near, func(c code) bool { return !e.allows(c.digits.text(length)) })
	}
	return near
}

// spread returns at most n codes, evenly spaced.
func spread(codes []code, n int) []code {
	kept := make([]code, min(n, len(codes)))
	for i := range kept {
		kept[i] = codes[i*len(codes)/len(kept)]
	}
	return kept
}
