package solver

import (
	"cmp"
	"context"
	"math"
	"slices"

	"codebreaker/internal/rules"
)

const (
	rankFrom    = 40 // the size of set from which ranking the guesses pays for itself
	narrowWidth = 2
)

// The search's budget is in steps, not seconds, so that its answers repeat. A step
// is about one look at a reply, and these are what the other work takes.
const (
	stepsToScore         = 2   // one guess against one candidate
	stepsToConsider      = 8   // besides one for each candidate
	stepsToTry           = 200 // besides these:
	stepsToSortOneSecret = 10
	stepsForASymmetry    = 8 // in each place
	repliesRankedInAStep = 2
)

// search is a branch-and-bound search for the best strategy.
type search struct {
	guesses
	ctx        context.Context
	clues      []rules.Clue
	hardMode   bool      // at each node, only the candidates that remain may be guessed
	replyTable [][]reply // by guess and candidate
	asGuess    []int     // each candidate's place among the guesses
	weights    partWeights
	width      int // the most options to try at a node, after the first
	steps      int // left in the budget
}

// node is a position in the search.
type node struct {
	set        []uint16 // the candidates that remain
	left       int
	symmetries []*symmetry
	// ranks[k] are the guesses that split the set into at most k parts, the win
	// aside. What holds for a set holds for its parts, so nodes inherit this.
	ranks [][]int32

	best      choice
	options   []option // guesses that may yet beat the best
	tried     []option // kept only at the root
	redundant guessSet // guesses that a symmetry makes equal to another
	growth    []effort // from boundGrowth
}

// fanout is the most parts that any guess makes.
func (at *node) fanout() int { return len(at.ranks) - 1 }

// choice is a guess and its effort, or noGuess and the allowance that none has beaten.
type choice struct {
	guess  int
	effort effort
	depth  int // the most guesses that any secret takes
}

const noGuess = -1

// run returns the best guess, or if the search stops early, the best so far.
func (s *search) run(p Position, candidates []code) choice {
	s.clues = p.Clues
	root := node{left: p.Left, symmetries: s.symmetries(p.Board.Alphabet, p.Clues), ranks: make([][]int32, replyKinds(s.length))}
	for i, candidate := range candidates {
		guess, _ := slices.BinarySearchFunc(s.codes, candidate.digits, func(c code, p packed) int { return cmp.Compare(c.digits, p) })
		root.set, s.asGuess = append(root.set, uint16(i)), append(s.asGuess, guess)
	}
	root.ranks[root.fanout()] = s.fillReplyTable(candidates)
	s.weights = newPartWeights(len(candidates))

	// A narrow search finds a good strategy quickly. The full one can then drop
	// whatever is no better, and a budget that runs out still leaves an answer.
	s.width = narrowWidth
	best := s.solve(root, math.MaxInt64)
	s.width = math.MaxInt
	if better := s.solve(root, best.effort); better.guess != noGuess {
		return better
	}
	return best
}

// fillReplyTable returns the guesses that differ in their replies. Of those that
// do not, such as two that differ in a ruled-out digit, one is enough.
func (s *search) fillReplyTable(candidates []code) (different []int32) {
	s.steps -= stepsToScore * len(s.codes) * len(candidates)
	s.replyTable = slices.Collect(slices.Chunk(make([]reply, len(s.codes)*len(candidates)), len(candidates)))
	seen := map[string]bool{}
	for guess, row := range s.replyTable {
		for i := range row {
			row[i] = score(&s.codes[guess], &candidates[i], s.length)
		}
		if !seen[string(row)] {
			seen[string(row)] = true
			different = append(different, int32(guess))
		}
	}
	return different
}

func (s *search) stopped() bool { return s.steps < 0 || s.ctx.Err() != nil }

// solve returns the best choice whose effort is below the allowance. At least two guesses must be left.
func (s *search) solve(at node, allowance effort) choice {
	n := len(at.set)
	if n >= rankFrom {
		s.rank(&at)
	}
	at.best = choice{guess: noGuess, effort: allowance}
	ideal := lowerBound(n, at.left, at.fanout())
	if ideal >= allowance {
		return at.best
	}
	if n <= 2 {
		return choice{s.asGuess[at.set[0]], ideal, n}
	}

	// The candidates come first, since a good one spares a look at most other guesses.
	at.redundant = s.redundant(at.symmetries)
	at.growth = boundGrowth(n, at.left-1, at.fanout())
	for _, c := range at.set {
		s.consider(&at, s.asGuess[c], couldWin)
		if at.best.effort == ideal {
			return at.best
		}
	}
	s.tryFirst(&at)
	if !s.hardMode {
		s.considerMisses(&at)
		s.tryFirst(&at)
	}

	slices.SortFunc(at.options, lightestFirst)
	for _, o := range at.options[:min(s.width, len(at.options))] {
		s.try(&at, o)
	}
	return at.best
}

// considerMisses looks at the guesses that cannot be the code, those with the most parts first.
func (s *search) considerMisses(at *node) {
	for parts := at.fanout(); parts > 1 && lowerBoundOfMiss(len(at.set), parts, at.left, at.fanout()) < at.best.effort; parts-- {
		for _, guess := range at.ranks[parts] {
			s.consider(at, int(guess), cannotWin)
		}
	}
}

// rank sorts the guesses anew by the parts that they make of the node's set.
func (s *search) rank(at *node) {
	ranks, unranked := make([][]int32, len(at.ranks)), at.ranks[1:]
	if s.hardMode {
		members := make([]int32, len(at.set))
		for i, c := range at.set {
			members[i] = int32(s.asGuess[c])
		}
		unranked = [][]int32{members}
	}
	for _, guesses := range unranked {
		s.steps -= len(guesses) * len(at.set) / repliesRankedInAStep
		for _, guess := range guesses {
			parts := countParts(s.replyTable[guess], at.set, s.length)
			ranks[parts] = append(ranks[parts], guess)
		}
	}
	for ranks[len(ranks)-1] == nil {
		ranks = ranks[:len(ranks)-1]
	}
	at.ranks = ranks
}

// countParts counts the different replies that a set has in a row of the table, the win aside.
func countParts(row []reply, set []uint16, length int) (parts int) {
	var seen [256]uint8 // 1 or 0, so that a sum counts them without a branch; any reply is a valid index
	for _, c := range set {
		seen[row[c]] = 1
	}
	for _, one := range seen[win+1 : replyKinds(length)] {
		parts += int(one)
	}
	return parts
}
