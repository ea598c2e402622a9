package solver

import (
	"slices"

	"codebreaker/internal/rules"
)

// symmetry swaps two places, two digits, or both. If it leaves every guess so
// far as it was, it maps each next guess to one that is just as good, and only
// the lower of the two needs a look.
type symmetry struct {
	places, digits [2]int
	lowered        guessSet // the guesses that it maps to lower ones, once asked
}

func (s *symmetry) apply(p packed, length int) packed {
	p = p.swapped(s.places)
	for place := range length {
		if digit := p.at(place); digit == s.digits[0] || digit == s.digits[1] {
			p = p.with(place, s.digits[0]+s.digits[1]-digit)
		}
	}
	return p
}

// guesses are the codes that may be played: those of a board that is small enough to list, or in hard mode the candidates.
type guesses struct {
	length int
	codes  []code // in ascending order
}

func listGuesses(board rules.Board) guesses {
	codes := make([]code, board.Size())
	for i := range codes {
		codes[i] = pack(board.CodeAt(int64(i))).code(board.Length)
	}
	return guesses{board.Length, codes}
}

// symmetries returns those that hold after the clues.
func (g guesses) symmetries(alphabet string, clues []rules.Clue) (found []*symmetry) {
	digits := pack(rules.Code(alphabet))
	for _, places := range swaps(g.length) {
		for _, d := range swaps(len(alphabet)) {
			found = append(found, &symmetry{places: places, digits: [2]int{digits.at(d[0]), digits.at(d[1])}})
		}
	}
	found = found[1:] // the first swaps nothing
	for _, clue := range clues {
		found = g.keeping(found, pack(clue.Guess))
	}
	return found
}

// swaps lists the swap that changes nothing, and then every pair below n.
func swaps(n int) [][2]int {
	pairs := [][2]int{{0, 0}}
	for a := range n {
		for b := range a {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}

// keeping returns the symmetries that still hold after a guess.
func (g guesses) keeping(symmetries []*symmetry, guess packed) (kept []*symmetry) {
	for _, s := range symmetries {
		if s.apply(guess, g.length) == guess {
			kept = append(kept, s)
		}
	}
	return kept
}

// distinct leaves out each guess that a symmetry maps to a lower one.
func (g guesses) distinct(symmetries []*symmetry) []code {
	return slices.DeleteFunc(slices.Clone(g.codes), func(c code) bool {
		return slices.ContainsFunc(symmetries, func(s *symmetry) bool { return s.apply(c.digits, g.length) < c.digits })
	})
}

// guessSet has a bit for each guess, by its place in the list.
type guessSet []uint64

func (g guesses) newSet() guessSet { return make(guessSet, len(g.codes)/64+1) }

func (s guessSet) add(guess int)      { s[guess/64] |= 1 << (guess % 64) }
func (s guessSet) has(guess int) bool { return s != nil && s[guess/64]>>(guess%64)&1 == 1 }

// redundant returns the guesses that distinct leaves out. It is for the search, which asks often.
func (g guesses) redundant(symmetries []*symmetry) guessSet {
	if len(symmetries) == 0 {
		return nil
	}
	all := g.newSet()
	for _, s := range symmetries {
		if s.lowered == nil {
			s.lowered = g.newSet()
			for i, c := range g.codes {
				if s.apply(c.digits, g.length) < c.digits {
					s.lowered.add(i)
				}
			}
		}
		for i, word := range s.lowered {
			all[i] |= word
		}
	}
	return all
}
