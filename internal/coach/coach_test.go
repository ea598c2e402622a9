package coach

import (
	"context"
	"errors"
	"slices"
	"testing"

	"codebreaker/internal/rules"
	"codebreaker/internal/solver"
)

var classic = rules.Board{Length: 4, Alphabet: "123456", AllowRepeats: true}

func TestKeysTellQuestionsApart(t *testing.T) {
	clue := func(guess rules.Code, exact, misplaced int) []rules.Clue {
		return []rules.Clue{{Guess: guess, Keys: rules.Keys{Exact: exact, Misplaced: misplaced}}}
	}
	positions := []solver.Position{
		{Board: classic, Left: 1},
		{Board: classic, Left: 1, HardMode: true},
		{Board: classic, Left: 2},
		{Board: classic, Left: 257},
		{Board: rules.Board{Length: 4, Alphabet: "123456"}, Left: 1},
		{Board: rules.Board{Length: 4, Alphabet: "123457"}, Left: 1},
		{Board: rules.Board{Length: 3, Alphabet: "123457"}, Left: 1},
		{Board: classic, Left: 1, Clues: clue("1122", 1, 0)},
		{Board: classic, Left: 1, Clues: clue("1122", 0, 1)},
		{Board: classic, Left: 1, Clues: clue("1123", 0, 1)},
	}
	keys := map[key]bool{}
	for _, p := range positions {
		q := Question{p.Board, slices.Values(p.Clues), p.Left, p.HardMode}
		keys[q.key(hintKind)], keys[q.key(reviewKind)] = true, true
	}
	if len(keys) != 2*len(positions) {
		t.Errorf("%d keys for %d questions", len(keys), 2*len(positions))
	}
}

func TestReviewSharesItsWorker(t *testing.T) {
	coach := New(1, patient)
	worker := &lease{queue: coach.pool.queue, priority: priority{client: "reviewer"}}
	if err := worker.acquire(t.Context()); err != nil {
		t.Fatal(err)
	}
	defer worker.release()
	worker.since = worker.since.Add(-timeSlice)
	other := coach.pool.queue.enqueue(priority{client: "other"})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-other.granted
		cancel()
	}()
	clues := []rules.Clue{{Guess: "1122"}}
	if _, err := solver.Review(ctx, solver.Position{Board: classic, Left: 1}, clues, assistant{coach.pool, worker}); !errors.Is(err, context.Canceled) {
		t.Errorf("the review kept its worker, and ended with %v", err)
	}
}

// BenchmarkReview starts each review with a cold cache.
func BenchmarkReview(b *testing.B) {
	for name, guesses := range map[string][]rules.Code{
		"ordinary game":       {"1234", "1356", "6223", "4153", "6563", "6665"},
		"one guess ten times": slices.Repeat([]rules.Code{"1111"}, 10),
	} {
		var clues []rules.Clue
		for _, guess := range guesses {
			clues = append(clues, rules.Clue{Guess: guess, Keys: rules.Score("6665", guess)})
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := New(1, patient).Review(b.Context(), "", Question{Board: classic, Clues: slices.Values(clues), Guesses: 10}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestModesShareNoCachedHint(t *testing.T) {
	coach, clue := New(1, patient), rules.Clue{Guess: "1224", Keys: rules.Keys{Misplaced: 3}}
	clues := slices.Values([]rules.Clue{clue, {Guess: "4312", Keys: rules.Keys{Exact: 4}}})
	for _, hardMode := range []bool{true, false, true} {
		// A review fills the cache of hints too.
		turns, err := coach.Review(t.Context(), "", Question{classic, clues, 10, hardMode})
		hint, hintErr := coach.Hint(t.Context(), "", Question{classic, slices.Values([]rules.Clue{clue}), 9, hardMode})
		if err != nil || hintErr != nil || hint.Possible != hardMode || clue.Fits(turns[1].BestGuess) != hardMode {
			t.Errorf("hard mode %t: %+v, %v; %+v, %v", hardMode, hint, hintErr, turns, err)
		}
	}
}
