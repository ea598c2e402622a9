package rules_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/rules"
)

func TestHardModeExplainsARefusal(t *testing.T) {
	game := newGame(t, rules.Options{Code: new("1234"), HardMode: new(true)})
	clues := slices.Values([]rules.Clue{must(game.Guess("1122", 1, nil)).Clue})
	before := game
	for guess, want := range map[string]string{
		"1356": "if the code were 1356, guess 1 (1122) would have earned p, not pv",
		"3456": "if the code were 3456, guess 1 (1122) would have earned no keys, not pv",
		"1122": "if the code were 1122, guess 1 (1122) would have earned pppp, not pv",
	} {
		if _, err := game.Guess(guess, rules.NextTurn, clues); err == nil || err.Error() != want || game != before {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := game.Guess("1356", 1, clues); !strings.Contains(err.Error(), "the next turn is 2") {
		t.Errorf("a wrong turn comes first, but got %v", err)
	}
}

// naiveKeys crosses out the digits that match, first in place and then elsewhere.
func naiveKeys(code, guess rules.Code) (keys rules.Keys) {
	var restOfCode, restOfGuess []byte
	for i := range len(code) {
		if code[i] == guess[i] {
			keys.Exact++
		} else {
			restOfCode, restOfGuess = append(restOfCode, code[i]), append(restOfGuess, guess[i])
		}
	}
	for _, digit := range restOfGuess {
		if i := slices.Index(restOfCode, digit); i >= 0 {
			keys.Misplaced++
			restOfCode = slices.Delete(restOfCode, i, i+1)
		}
	}
	return keys
}

func TestHardModeRefusesExactlyWhatANaiveScorerRulesOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, board := range []rules.Board{classic, {Length: 1, Alphabet: "123"}, {Length: 6, Alphabet: "01", AllowRepeats: true}, {Length: 4, Alphabet: "13579"}} {
		draw := func() rules.Code { return board.CodeAt(random.Int64N(board.Size())) }
		for range 20 {
			game := rules.Settings{Board: board, MaxGuesses: 100, HardMode: true}.Start(draw(), noon)
			for clues := []rules.Clue(nil); !game.Over(); {
				guess, gotTurn := draw(), 0
				wantTurn := 1 + slices.IndexFunc(clues, func(clue rules.Clue) bool { return naiveKeys(guess, clue.Guess) != clue.Keys })
				result, err := game.Guess(string(guess), rules.NextTurn, slices.Values(clues))
				if refusal, ok := errors.AsType[*rules.IgnoredClueError](err); ok {
					gotTurn = refusal.Turn
				} else {
					clues = append(clues, must(result, err).Clue)
				}
				if gotTurn != wantTurn || game.Played() != len(clues) {
					t.Fatalf("%s after %v: ruled out by turn %d, want %d", guess, clues, gotTurn, wantTurn)
				}
			}
		}
	}
}
