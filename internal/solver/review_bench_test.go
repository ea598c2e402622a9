package solver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"codebreaker/internal/rules"
)

// BenchmarkCostEstimate sets the estimate beside the exact cost, for a random guess after none, one or two others.
func BenchmarkCostEstimate(b *testing.B) {
	for _, board := range []rules.Board{classic, board(3, 7), board(4, 5), board(5, 4), noRepeats(board(4, 7))} {
		b.Run(nameOf(board), func(b *testing.B) {
			for b.Loop() {
				random, errors, turns := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
				for i := range 150 {
					at, _ := randomPosition(random, board, i%3, NoLimit).withCount(b.Context())
					hint, guess := (&follower{TB: b}).best(at), randomCode(random, board)
					if turn, _ := judge(b.Context(), at, hint, rules.Clue{Guess: guess}, Alone{}); turn.Optimal {
						errors += math.Abs(estimateCost(at, guess, hint.Guess) - turn.Cost)
						turns++
					}
				}
				b.ReportMetric(errors/turns, "mean-error")
				b.ReportMetric(turns, "turns")
			}
		})
	}
}

// slowGames are three games of ten guesses: random ones, one guess over and over, and
// each time the one of 200 that rules out the least, which keeps every turn hard.
func slowGames(b *testing.B, random *rand.Rand, board rules.Board) map[string][]rules.Clue {
	secret := randomCode(random, board)
	clueFor := func(guess rules.Code) rules.Clue { return rules.Clue{Guess: guess, Keys: rules.Score(secret, guess)} }
	games := map[string][]rules.Clue{"random": randomPosition(random, board, 10, 0).Clues}
	for range 10 {
		found, _ := findCandidates(b.Context(), board, games["timid"])
		timid, most := clueFor(board.CodeAt(0)), int64(0)
		for range 200 {
			clue := clueFor(randomCode(random, board))
			if kept := found.fitting(clue).count; most < kept && kept < int64(len(found.sample)) && clue.Guess != secret {
				timid, most = clue, kept
			}
		}
		games["timid"] = append(games["timid"], timid)
		games["repeated"] = append(games["repeated"], clueFor(board.CodeAt(0)))
	}
	return games
}

// BenchmarkSlowestReview reviews the slow games on every board of 500 codes or more.
func BenchmarkSlowestReview(b *testing.B) {
	for b.Loop() {
		random := rand.New(rand.NewPCG(1, 2))
		var slowest time.Duration
		var where string
		for _, board := range everyBoard() {
			if board.Size() < 500 {
				continue
			}
			for name, clues := range slowGames(b, random, board) {
				start := time.Now()
				if _, err := Review(b.Context(), Position{Board: board, Left: len(clues)}, clues, Alone{}); err != nil {
					b.Fatal(err)
				}
				if elapsed := time.Since(start); elapsed > slowest {
					slowest, where = elapsed, fmt.Sprint(name, " guesses on ", nameOf(board))
				}
			}
		}
		b.Log("the slowest has", where)
		b.ReportMetric(slowest.Seconds(), "slowest-s")
	}
}
