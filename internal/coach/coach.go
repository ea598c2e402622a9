// Package coach rations the solver, so that hints cannot starve play, nor one
// client the others.
package coach

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
	"time"

	"codebreaker/internal/rules"
	"codebreaker/internal/solver"
)

// Coach answers as package solver does, or with ErrBusy. It is safe for
// concurrent use, and callers must not change what it returns.
type Coach struct{ pool *pool }

// Question is what a player knows. Its clues are a sequence, so that a long
// history takes no memory while the question waits.
type Question struct {
	Board    rules.Board
	Clues    iter.Seq[rules.Clue]
	Guesses  int // the guesses left for a hint, or the game's limit for a review
	HardMode bool
}

// Timeouts are the limits after which a question gets ErrBusy.
type Timeouts struct {
	Queue time.Duration // for each wait for a worker
	Total time.Duration // for the answer, waits included
}

// New returns a coach that computes at most so many answers at a time.
func New(workers int, timeouts Timeouts) *Coach { return &Coach{newPool(workers, timeouts)} }

// Hint is solver.Best.
func (c *Coach) Hint(ctx context.Context, client Client, q Question) (solver.Hint, error) {
	return submit(ctx, c.pool, q.key(hintKind), priority{client, q.Board.Size()}, func(ctx context.Context, _ *lease) (solver.Hint, error) {
		return solver.Best(ctx, solver.Position{Board: q.Board, Clues: slices.Collect(q.Clues), Left: q.Guesses, HardMode: q.HardMode})
	})
}

// Review is solver.Review.
func (c *Coach) Review(ctx context.Context, client Client, q Question) ([]solver.Turn, error) {
	var clues []rules.Clue
	for clue := range q.Clues {
		if clues = append(clues, clue); len(clues) == solver.MaxReviewTurns {
			break
		}
	}
	q.Clues = slices.Values(clues)
	return submit(ctx, c.pool, q.key(reviewKind), priority{client, q.Board.Size()}, func(ctx context.Context, worker *lease) ([]solver.Turn, error) {
		return solver.Review(ctx, solver.Position{Board: q.Board, Left: q.Guesses, HardMode: q.HardMode}, clues, assistant{c.pool, worker})
	})
}

// assistant serves a review on the review's own worker.
type assistant struct {
	pool   *pool
	worker *lease
}

// Hint shares the cache of hints, but not their queue, in which a review would wait for itself.
func (a assistant) Hint(ctx context.Context, p solver.Position) (solver.Hint, error) {
	q := Question{Board: p.Board, Clues: slices.Values(p.Clues), Guesses: p.Left, HardMode: p.HardMode}
	answer, err := a.pool.cachedOrCompute(q.key(hintKind), func() (any, error) { return solver.Best(ctx, p) })
	return answer.(solver.Hint), err
}

// Pause lets other work have the worker.
func (a assistant) Pause(ctx context.Context) error { return a.worker.yield(ctx) }

// The kinds of answer in the cache.
const (
	hintKind byte = iota
	reviewKind
)

// key is a digest, so that a long history takes no more room than a short one.
// Each part has a size that the parts before it fix, so no two questions read alike.
func (q Question) key(kind byte) key {
	asByte := map[bool]byte{true: 1}
	part := binary.BigEndian.AppendUint32([]byte{kind}, uint32(q.Guesses))
	part = append(part, asByte[q.HardMode], byte(q.Board.Length), asByte[q.Board.AllowRepeats], byte(len(q.Board.Alphabet)))
	digest := sha256.New()
	digest.Write(append(part, q.Board.Alphabet...))
	for clue := range q.Clues {
		part = append(part[:0], clue.Guess...)
		digest.Write(append(part, byte(clue.Keys.Exact), byte(clue.Keys.Misplaced)))
	}
	return key(digest.Sum(nil))
}
