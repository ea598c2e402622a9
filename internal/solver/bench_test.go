package solver

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"codebreaker/internal/rules"
)

func nameOf(b rules.Board) string {
	name := fmt.Sprintf("%dx%d", b.Length, len(b.Alphabet))
	if !b.AllowRepeats {
		name += "-no-repeats"
	}
	return name
}

// BenchmarkStrength follows the hints against every secret, or against a seeded sample.
func BenchmarkStrength(b *testing.B) {
	for _, tc := range []struct {
		board        rules.Board
		limit, games int
	}{
		{classic, NoLimit, 0},
		{classic, 5, 0},
		{board(4, 7), NoLimit, 0},
		{noRepeats(board(4, 10)), NoLimit, 0},
		{board(4, 8), NoLimit, 0},
		{board(5, 8), NoLimit, 0},
		{board(8, 8), NoLimit, 600},
		{board(10, 10), NoLimit, 150},
	} {
		name := nameOf(tc.board)
		if tc.limit != NoLimit {
			name += fmt.Sprint("-within-", tc.limit)
		}
		var secrets []rules.Code
		if tc.games == 0 {
			secrets = everyCode(tc.board)
		}
		for random := rand.New(rand.NewPCG(1, 2)); len(secrets) < tc.games; {
			secrets = append(secrets, randomCode(random, tc.board))
		}
		for _, mode := range []string{"ordinary", "hard"} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				for b.Loop() {
					f := follow(b, Position{Board: tc.board, Left: tc.limit, HardMode: mode == "hard"}, secrets)
					b.ReportMetric(float64(f.Guesses), "total")
					b.ReportMetric(f.ExpectedGuesses(), "mean")
					b.ReportMetric(float64(f.Lost), "lost")
					b.ReportMetric(f.slowest.Seconds(), "slowest-s")
				}
			})
		}
	}
}

// everyBoard lists the legal boards, but for the choice of digits.
func everyBoard() (boards []rules.Board) {
	for length := 1; length <= rules.MaxLength; length++ {
		for colors := rules.MinAlphabetSize; colors <= len(rules.Digits); colors++ {
			boards = append(boards, board(length, colors))
			if 1 < length && length <= colors {
				boards = append(boards, noRepeats(board(length, colors)))
			}
		}
	}
	return boards
}

// BenchmarkSmallBoards prints the boards of up to 1,296 codes on which some hint is not proven.
func BenchmarkSmallBoards(b *testing.B) {
	for b.Loop() {
		boards := slices.DeleteFunc(everyBoard(), func(board rules.Board) bool { return board.Size() > smallBoard })
		for _, board := range boards {
			if f := follow(b, Position{Board: board, Left: NoLimit}, everyCode(board)); f.unproven > 0 {
				fmt.Printf("%s: total %d, %d hints not proven, slowest %v\n", nameOf(board), f.Guesses, f.unproven, f.slowest.Round(time.Millisecond))
			}
		}
		b.ReportMetric(float64(len(boards)), "boards")
	}
}

// BenchmarkLargeBoards asks for hints along seeded games of random guesses, on every board above 1,296 codes.
func BenchmarkLargeBoards(b *testing.B) {
	for b.Loop() {
		f, random := follower{TB: b}, rand.New(rand.NewPCG(1, 2))
		var before, after runtime.MemStats
		var most uint64
		var positions []Position
		for _, board := range everyBoard() {
			for turns := 0; turns <= 8 && board.Size() > smallBoard; turns++ {
				positions = append(positions, randomPosition(random, board, turns, NoLimit))
			}
		}
		// The hardest to count: guesses that hold every digit say little about the code's digits.
		var shuffles []rules.Code
		for range 12 {
			shuffles = append(shuffles, randomCode(random, noRepeats(board(10, 10))))
			positions = append(positions, played(board(10, 10), NoLimit, "0011234456", shuffles...))
		}
		for _, p := range positions {
			runtime.ReadMemStats(&before)
			f.best(p)
			runtime.ReadMemStats(&after)
			most = max(most, after.TotalAlloc-before.TotalAlloc)
		}
		b.ReportMetric(f.slowest.Seconds(), "slowest-s")
		b.ReportMetric(float64(most)/1e6, "most-MB-allocated")
	}
}

func BenchmarkClassic(b *testing.B) {
	b.Run("opening", func(b *testing.B) {
		for b.Loop() {
			(&follower{TB: b}).best(Position{Board: classic, Left: rules.DefaultMaxGuesses})
		}
	})
	b.Run("after two guesses", func(b *testing.B) {
		random, times := rand.New(rand.NewPCG(1, 2)), make([]time.Duration, 2000)
		for b.Loop() {
			for i := range times {
				f := follower{TB: b}
				f.best(randomPosition(random, classic, 2, 8))
				times[i] = f.slowest
			}
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)*99/100].Seconds(), "p99-s")
	})
	b.Run("slowest hint", func(b *testing.B) {
		for b.Loop() {
			f := followEarlyPositions(b, 1, 2, 3, 4, 5, 6, 7, NoLimit)
			b.ReportMetric(f.slowest.Seconds(), "slowest-s")
			b.ReportMetric(float64(f.unproven), "not-proven")
		}
	})
}
