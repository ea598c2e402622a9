package rules_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"

	"codebreaker/internal/rules"
)

func newGame(t *testing.T, options rules.Options) rules.Game {
	t.Helper()
	game, err := rules.NewGame(options)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestNewGameSettings(t *testing.T) {
	game := newGame(t, rules.Options{})
	if game.Board() != classic || game.MaxGuesses() != 10 || game.Remaining() != 10 {
		t.Errorf("default game: %+v", game)
	}
	game = newGame(t, rules.Options{Alphabet: new("９, ۰\u200e 5"), Code: new("0-५-9"), AllowRepeats: new(false)})
	if want := (rules.Board{Length: 3, Alphabet: "059"}); game.Board() != want {
		t.Errorf("board %+v, want %+v", game.Board(), want)
	}
}

func TestNewGameRefusals(t *testing.T) {
	for want, options := range map[string]rules.Options{
		"length is 0":                  {Length: new(0)},
		"length is 11":                 {Length: new(11)},
		"length calls for 7 different": {Length: new(7), AllowRepeats: new(false)},
		"length calls for 9 different": {Length: new(9), AllowRepeats: new(false)},
		"code calls for 7 different":   {Code: new("1234561"), AllowRepeats: new(false)},
		"code has 0 characters":        {Code: new(" ")},
		"code has 11 characters":       {Code: new("11111111111")},
		"code has 4 digits":            {Code: new("1234"), Length: new(5)},
		"code holds '7'":               {Code: new("1237")},
		"code repeats 1":               {Code: new("1123"), AllowRepeats: new(false)},
		"alphabet holds '-'":           {Alphabet: new("1-6")},
		"alphabet holds '.'":           {Alphabet: new("1.6")},
		"alphabet repeats 2":           {Alphabet: new("1223")},
		"alphabet has 1 digit":         {Alphabet: new("6")},
		"max_guesses is 0":             {MaxGuesses: new(0)},
		"max_guesses is 10001":         {MaxGuesses: new(10001)},
	} {
		_, err := rules.NewGame(options)
		if _, ok := errors.AsType[*rules.FieldError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
}

func TestRandomCodesSpreadEvenly(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 1)
	const drawsPerCode = 50
	for repeats, size := range map[bool]int{true: 1296, false: 360} {
		seen := map[rules.Code]float64{}
		for range size * drawsPerCode {
			game := newGame(t, rules.Options{AllowRepeats: &repeats})
			if err := game.Resign(); err != nil {
				t.Fatal(err)
			}
			seen[game.Reveal()]++
		}
		chiSquare := 0.0
		for _, n := range seen {
			chiSquare += (n - drawsPerCode) * (n - drawsPerCode) / drawsPerCode
		}
		freedom := float64(size - 1)
		if len(seen) != size || math.Abs(chiSquare-freedom) > 5*math.Sqrt(2*freedom) {
			t.Errorf("repeats %t: %d of %d codes drawn, χ² = %.0f", repeats, len(seen), size, chiSquare)
		}
	}
}

func TestLastGuessDecides(t *testing.T) {
	for last, want := range map[string]rules.Outcome{"1234": rules.Solved, "1111": rules.OutOfGuesses} {
		game := newGame(t, rules.Options{Code: new("1234"), MaxGuesses: new(2)})
		first, err := game.Guess("2536", rules.NextTurn, nil)
		wantFirst := rules.Result{Clue: rules.Clue{Guess: "2536", Keys: rules.Keys{Exact: 1, Misplaced: 1}}, Turn: 1, Remaining: 1}
		if err != nil || first != wantFirst || game.Reveal() != "" {
			t.Fatalf("first guess: %+v, %v; revealed %q", first, err, game.Reveal())
		}
		end, err := game.Guess(last, 2, nil)
		if err != nil || end.Outcome != want || end.Remaining != 0 || game.Reveal() != "1234" {
			t.Errorf("last guess %s: %+v, %v", last, end, err)
		}
		if again := game.History([]byte("2536" + last)).Result(1); again != first {
			t.Errorf("turn 1 now reads %+v", again)
		}
		_, err = game.Guess("1234", rules.NextTurn, nil)
		if !errors.Is(err, rules.ErrGameOver) || !errors.Is(game.Resign(), rules.ErrGameOver) || game.Outcome() != want {
			t.Errorf("moves after the end: %v, outcome %d", err, game.Outcome())
		}
	}
}

// Two games whose secrets give the same keys must look the same, until they end.
func TestHistoryHoldsNoSecret(t *testing.T) {
	var seen []string
	for _, secret := range []string{"1234", "1256"} {
		game := newGame(t, rules.Options{Code: &secret})
		answer := must(game.Guess("1122", 1, nil))
		history := game.History([]byte("1122"))
		seen = append(seen, fmt.Sprintf("%+v", []any{answer, history.Result(1), slices.Collect(history.Clues()), game.Reveal(), game.Terms()}))
	}
	if seen[0] != seen[1] {
		t.Errorf("the games can be told apart:\n%s\n%s", seen[0], seen[1])
	}
}

func TestRefusedGuessChangesNothing(t *testing.T) {
	game := newGame(t, rules.Options{})
	before := game
	_, badGuess := game.Guess("12", 5, nil)
	_, badTurn := game.Guess("1234", 5, nil)
	if _, ok := errors.AsType[*rules.FieldError](badGuess); !ok {
		t.Errorf("short guess: %v", badGuess)
	}
	if badTurn == nil || badTurn.Error() != "this guess is for turn 5, but the next turn is 1" {
		t.Errorf("wrong turn: %v", badTurn)
	}
	if game != before || game.Played() != 0 {
		t.Errorf("the game changed to %+v", game)
	}
}

func TestResignTwice(t *testing.T) {
	game := newGame(t, rules.Options{Code: new("1234")})
	if err := errors.Join(game.Resign(), game.Resign()); err != nil || game.Outcome() != rules.Resigned || game.Remaining() != 10 {
		t.Errorf("%v: %+v", err, game)
	}
}

func TestRestore(t *testing.T) {
	game := newGame(t, rules.Options{})
	if restored, err := game.Snapshot().Restore(); err != nil || restored != game {
		t.Errorf("got %+v, %v; want %+v", restored, err, game)
	}
	for name, spoil := range map[string]func(*rules.Snapshot){
		"secret off the board": func(s *rules.Snapshot) { s.Secret = "7777" },
		"in play at the limit": func(s *rules.Snapshot) { s.Played = 10 },
		"won without a guess":  func(s *rules.Snapshot) { s.Outcome = rules.Solved },
		"out of guesses early": func(s *rules.Snapshot) { s.Outcome = rules.OutOfGuesses },
		"unknown outcome":      func(s *rules.Snapshot) { s.Outcome = 5 },
		"timed out, untimed":   func(s *rules.Snapshot) { s.Outcome = rules.TimedOut },
	} {
		snapshot := game.Snapshot()
		spoil(&snapshot)
		if _, err := snapshot.Restore(); err == nil {
			t.Errorf("restored a game with %s", name)
		}
	}
}

func TestRestoreKnowsTheLastTurn(t *testing.T) {
	snapshot := must(rules.Options{TimeLimitSeconds: new(1)}.Settings()).Start("1234", noon).Snapshot()
	for outcome, lastTurn := range map[rules.Outcome]int{rules.InProgress: 9, rules.Resigned: 9, rules.TimedOut: 9, rules.Solved: 10, rules.OutOfGuesses: 10} {
		for played, fits := range map[int]bool{0: lastTurn == 9, lastTurn: true, lastTurn + 1: false} {
			snapshot.Outcome, snapshot.Played = outcome, played
			if game, err := snapshot.Restore(); (err == nil) != fits || fits && game.Remaining() != 10-played {
				t.Errorf("%v after %d guesses: %v", outcome, played, err)
			}
		}
	}
}

func TestHistoryYieldsEveryClue(t *testing.T) {
	game := newGame(t, rules.Options{Code: new("1234")})
	want := []rules.Clue{must(game.Guess("1122", 1, nil)).Clue, must(game.Guess("3456", 2, nil)).Clue}
	if got := slices.Collect(game.History([]byte("11223456")).Clues()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSmallestAndLargestBoards(t *testing.T) {
	for code, alphabet := range map[string]string{"1": "12", "0.1-2.3-4.5-6.7-8.9": rules.Digits} {
		if _, err := rules.NewGame(rules.Options{Code: &code, Alphabet: &alphabet}); err != nil {
			t.Error(err)
		}
	}
	for _, code := range []string{"-12", "12-", "1--2"} {
		if _, err := rules.NewGame(rules.Options{Code: &code}); err == nil {
			t.Errorf("took %s, whose hyphen is not between two digits", code)
		}
	}
}
