package solver

import (
	"math/rand/v2"
	"testing"

	"codebreaker/internal/rules"
)

func TestHardModeReachesItsOptimumOnTheClassicBoard(t *testing.T) {
	if f := follow(t, Position{Board: classic, Left: NoLimit, HardMode: true}, everyCode(classic)); f.Guesses != 5660 || f.unproven > 0 {
		t.Errorf("%+v", f)
	}
	if f := follow(t, Position{Board: classic, Left: 5, HardMode: true}, everyCode(classic)); f.Lost != 9 || f.unproven > 0 {
		t.Errorf("with five guesses: %+v", f)
	}
}

func TestHardModeMatchesANaiveSearch(t *testing.T) {
	for _, b := range []rules.Board{board(1, 6), board(2, 6), board(3, 3), board(3, 4), board(4, 3), board(6, 2), noRepeats(board(3, 5)), noRepeats(board(4, 4))} {
		n := naive{known: map[string]effort{}}
		for _, left := range []int{1, 2, 3, 4, NoLimit} {
			opening := Position{Board: b, Left: left, HardMode: true}
			f := follow(t, opening, everyCode(b))
			if want := n.best(everyCode(b), left); effortOf(f.Outlook) != want || f.unproven > 0 || f.best(opening).Outlook != f.Outlook {
				t.Errorf("%s within %d: %+v, want an effort of %d", nameOf(b), left, f, want)
			}
		}
	}
}

// The follower fails on a hint that hard mode refuses.
func TestHardModeHintsFinishGamesOnLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range []rules.Board{board(5, 8), board(6, 9), board(10, 10)} {
		secrets := []rules.Code{randomCode(random, b), randomCode(random, b)}
		if f := follow(t, Position{Board: b, Left: 20, HardMode: true}, secrets); f.Lost > 0 {
			t.Errorf("%s: %+v", nameOf(b), f)
		}
	}
}

func TestHardModeReviewIsAgainstTheBestThatItAllows(t *testing.T) {
	b, n := board(3, 4), naive{known: map[string]effort{}}
	at := Position{Board: b, Left: 10, HardMode: true}
	clues := played(b, 10, "342", "111", "222", "233").Clues
	turns, err := Review(t.Context(), at, clues, Alone{})
	if err != nil || len(turns) != len(clues) {
		t.Fatal(turns, err)
	}
	for _, turn := range turns {
		secrets := bruteForce(at)
		if !turn.Optimal || !at.allows(turn.BestGuess) || effortOf(turn.Best) != n.best(secrets, at.Left) || effortOf(turn.Played) != n.after(turn.Guess, secrets, at.Left) {
			t.Errorf("%+v", turn)
		}
		at = at.after(turn.Clue)
	}
}

func TestEstimatedCostPassesOneOnlyInHardMode(t *testing.T) {
	// The guess 0000 splits off only one of these codes.
	codes := listGuesses(classic).codes
	codes[0] = pack("0111").code(classic.Length)
	found := candidates{int64(len(codes)), codes}
	for _, hardMode := range []bool{false, true} {
		if cost := estimateCost(Position{HardMode: hardMode, counted: &found}, "0000", "1234"); (cost > 1) != hardMode || cost < 1 {
			t.Errorf("hard mode %t: %v", hardMode, cost)
		}
	}
}
