package store

import (
	"cmp"
	"sync/atomic"
	"time"

	"codebreaker/internal/rules"
)

// What things count against the budget of the memory store or the file store. The
// figures include headroom, for the garbage collector or for half-empty pages.
const (
	ChallengeSize = 1200
	SeatSize      = 400

	bytesPerGame  = 400
	bytesPerTerms = 150 // on top, for a game that is not plain
	bytesPerRound = 200 // on top of that, in a challenge
)

// GameSize is what a game counts against a budget, before its guesses.
func GameSize(game rules.Game, round *rules.Round) int64 {
	size := int64(bytesPerGame)
	if !game.Plain() {
		size += bytesPerTerms
	}
	if round != nil {
		size += bytesPerRound
	}
	return size
}

// LimitForNew is the part of a budget that new games and challenges may fill. The
// last tenth is left to the games in play, so that they can finish.
func LimitForNew(budget int64) int64 { return budget - budget/10 }

// LimitForGame is the part of a budget that a game may fill when it is stored. A later
// round goes on with a challenge that is in play, so it may use the last tenth.
func LimitForGame(budget int64, round *rules.Round) int64 {
	if round != nil && round.Number > 1 {
		return budget
	}
	return LimitForNew(budget)
}

// SweepInterval is how often a store with a budget frees the room of what has expired.
// A ttl of 0 stands for the default ones.
func SweepInterval(ttl time.Duration) time.Duration {
	const longest = 30 * time.Second
	return min(cmp.Or(ttl, longest), longest)
}

// Budgeted is a store that counts what it holds against a budget.
type Budgeted interface {
	// Games is the number of games held, including expired ones that await the sweep.
	Games() int
	// Bytes is how much of the budget is in use.
	Bytes() int64
}

// budget counts the memory store's bytes up to a limit.
type budget struct {
	limit int64
	used  atomic.Int64
}

// reserve counts size, unless that would pass the limit.
func (b *budget) reserve(size int64) bool { return b.reserveUpTo(b.limit, size) }

func (b *budget) reserveUpTo(limit, size int64) bool {
	for {
		used := b.used.Load()
		if used+size > limit {
			return false
		}
		if b.used.CompareAndSwap(used, used+size) {
			return true
		}
	}
}

func (b *budget) release(size int64) { b.used.Add(-size) }
