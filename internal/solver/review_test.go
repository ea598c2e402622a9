package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/internal/rules"
)

func review(t testing.TB, b rules.Board, limit int, secret rules.Code, guesses ...rules.Code) []Turn {
	t.Helper()
	turns, err := Review(t.Context(), Position{Board: b, Left: limit}, played(b, limit, secret, guesses...).Clues, Alone{})
	if err != nil {
		t.Fatal(err)
	}
	return turns
}

func TestReviewOfTheClassicOpenings(t *testing.T) {
	for guess, want := range map[rules.Code]int64{"6545": 5625, "1234": 5673, "1122": 5702, "1112": 5791, "1111": 6318} {
		turn := review(t, classic, 10, "6666", guess)[0]
		if turn.Played.Guesses != want || turn.Best.Guesses != 5625 || (turn.BestGuess == guess) != (want == 5625) || turn.Cost != float64(want-5625)/1296 {
			t.Errorf("%+v; want %d", turn, want)
		}
	}
}

func TestReviewMatchesANaiveOne(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 2)), board(3, 3)
	n := naive{everyCode(b), map[string]effort{}}
	for range 100 {
		secret, limit := randomCode(random, b), 1+random.IntN(6)
		var guesses []rules.Code
		for len(guesses) < limit && !slices.Contains(guesses, secret) {
			guesses = append(guesses, []rules.Code{"111", randomCode(random, b)}[random.IntN(2)])
		}
		for i, turn := range review(t, b, limit, secret, guesses...) {
			before, after := bruteForce(played(b, limit, secret, guesses[:i]...)), bruteForce(played(b, limit, secret, guesses[:i+1]...))
			best := n.best(before, limit-i)
			if turn.CandidatesBefore != int64(len(before)) || turn.CandidatesAfter != int64(len(after)) ||
				turn.Possible != slices.Contains(before, turn.Guess) || !turn.Optimal ||
				effortOf(turn.Best) != best || n.after(turn.BestGuess, before, limit-i) != best ||
				effortOf(turn.Played) != n.after(turn.Guess, before, limit-i) ||
				math.Abs(turn.Cost-max(0, turn.Played.ExpectedGuesses()-turn.Best.ExpectedGuesses())) > 1e-9 ||
				(turn.BestGuess == turn.Guess) != (turn.Played == turn.Best) {
				t.Fatalf("%v against %s within %d, turn %d: %+v", guesses, secret, limit, i+1, turn)
			}
		}
	}
}

func TestReviewOfALongGameOnALargeBoard(t *testing.T) {
	turns := review(t, board(7, 5), 100, "1234512", slices.Repeat([]rules.Code{"1122334"}, 30)...)
	if last := turns[len(turns)-1]; len(turns) != MaxReviewTurns || last.Optimal || last.Possible ||
		turns[0].CandidatesBefore != 78125 || last.CandidatesBefore != turns[0].CandidatesAfter || last.BestGuess == last.Guess || last.Cost != 1 {
		t.Errorf("%d turns: %+v", len(turns), turns)
	}
}

func TestEveryOpeningWithoutRepeatsIsBest(t *testing.T) {
	for b, guess := range map[rules.Board]rules.Code{noRepeats(board(4, 10)): "1234", noRepeats(board(8, 10)): "97531864"} {
		if turn := review(t, b, 10, b.CodeAt(7), guess)[0]; turn.Cost != 0 || turn.BestGuess != guess {
			t.Errorf("%s: %+v", nameOf(b), turn)
		}
	}
}

func TestEstimatedCostsRankGuesses(t *testing.T) {
	var costs []float64
	for _, guess := range []rules.Code{"1122334", "1111122", "1111111"} {
		costs = append(costs, review(t, board(7, 7), 10, "1234567", guess)[0].Cost)
	}
	if costs[0] > 0.05 || costs[1] < 0.1 || costs[2] < costs[1]+0.1 || costs[2] >= 1 {
		t.Errorf("costs %v", costs)
	}
}

func TestEquivalenceMatchesBruteForce(t *testing.T) {
	random, b := rand.New(rand.NewPCG(1, 2)), board(4, 4)
	orders := everyCode(noRepeats(b)) // each is a renaming of the places, and one of the digits
	rename := func(c, places, digits rules.Code) rules.Code {
		renamed := make([]byte, len(c))
		for i := range renamed {
			renamed[i] = digits[c[places[i]-'1']-'1']
		}
		return rules.Code(renamed)
	}
	for i := range 60 {
		p, guess := randomPosition(random, b, i%3, 1), randomCode(random, b)
		want := map[rules.Code]bool{}
		for _, places := range orders {
			for _, digits := range orders {
				if !slices.ContainsFunc(p.Clues, func(c rules.Clue) bool { return rename(c.Guess, places, digits) != c.Guess }) {
					want[rename(guess, places, digits)] = true
				}
			}
		}
		for _, other := range everyCode(b) {
			if equivalent(guess, other, p.Clues) != want[other] {
				t.Fatalf("%s and %s after %v: want %t", guess, other, p.Clues, want[other])
			}
		}
	}
}

// TestWorkedExample holds the figures in the package's documentation.
func TestWorkedExample(t *testing.T) {
	for guess, want := range map[rules.Code]struct {
		guesses int64
		weight  float64
	}{"13": {13, 6.6}, "11": {15, 7.7}, "34": {15, 8.4}} {
		turn := review(t, board(2, 4), NoLimit, "14", "12", guess)[1]
		found, _ := findCandidates(t.Context(), board(2, 4), played(board(2, 4), NoLimit, "14", "12").Clues)
		sizes := partition(new(pack(guess).code(2)), found.sample, 2)
		weighed := float64(newPartWeights(6).of(sizes.open(2), NoLimit)) / 1024
		if turn.Played != (Outlook{6, want.guesses, 0}) || turn.BestGuess != "13" || math.Abs(weighed-want.weight) > 0.01 {
			t.Errorf("%+v weighs %.2f", turn, weighed)
		}
	}
}
