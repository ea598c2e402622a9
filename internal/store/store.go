// Package store keeps games and challenges between requests. Callers give every
// time that is stored; a store reads its own clock only to forget what has expired.
package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// The errors of every store.
var (
	ErrNotFound    = errors.New("game not found")
	ErrFull        = errors.New("the store is full")
	ErrUnavailable = errors.New("the store is unavailable")
	ErrUnreadable  = errors.New("a stored record is unreadable") // damaged, or from a later release
)

// State is a stored game without its history. Stores return its times rounded
// down to whole seconds, but keep a game until the exact expiry that they were given.
type State struct {
	ID        uuid.UUID
	Game      rules.Game
	Round     *rules.Round // nil outside a challenge; never changed
	CreatedAt time.Time
	ChangedAt time.Time
	ExpiresAt time.Time
}

// Rounded returns the state as a store returns it.
func (s State) Rounded() State {
	s.CreatedAt = wholeSecond(s.CreatedAt)
	s.ChangedAt = wholeSecond(s.ChangedAt)
	s.ExpiresAt = wholeSecond(s.ExpiresAt)
	return s
}

// SeatReader returns a challenge with one of its seats.
type SeatReader func(challenge, seat uuid.UUID) (rules.ChallengeSeat, error)

// HostedRound reads the challenge of a hosted game. For any other game it reads nothing, and returns nil.
func (s State) HostedRound(readSeat SeatReader) (*rules.HostedRound, error) {
	if s.Round == nil || !s.Round.Hosted() {
		return nil, nil
	}
	challengeSeat, err := readSeat(s.Round.Challenge, s.Round.Seat)
	return &rules.HostedRound{ChallengeSeat: challengeSeat, Round: *s.Round, CreatedAt: s.CreatedAt}, err
}

func wholeSecond(t time.Time) time.Time { return time.Unix(t.Unix(), 0) }

// Record is a stored game in full.
type Record struct {
	State
	History rules.History
}

// Peeked is the state of one game among many, or why there is none.
type Peeked struct {
	State
	Err error // ErrNotFound or ErrUnreadable
}

// Move changes a game and returns the guess that it played, if any. A store may
// call it again with a newer state; only the last call counts.
type Move func(game *rules.Game, context MoveContext) (rules.Code, error)

// MoveContext is what some moves need besides the game. A store reads it only for those.
type MoveContext struct {
	Hosted  *rules.HostedRound // from State.HostedRound
	History rules.History      // if the game NeedsClues
}

// Stamp is the times that a move gives a game.
type Stamp struct {
	ChangedAt time.Time
	ExpiresAt time.Time // see ExpiryOf
}

// ExpiryOf is when a game expires after the move.
// A move renews a game, but one with a deadline keeps its current expiry.
func (s Stamp) ExpiryOf(game rules.Game, current time.Time) time.Time {
	if game.Terms().Deadline.IsZero() {
		return s.ExpiresAt
	}
	return current
}

// Store holds games until they expire. It is safe for concurrent use, and its
// errors never hold an id. Any method may return ErrUnavailable or ErrUnreadable.
type Store interface {
	Challenges

	// Create stores a game unless its id is taken, and returns what the id then
	// holds. It returns ErrFull only if the id is free.
	Create(ctx context.Context, game State) (stored Record, isNew bool, err error)

	// Get returns a game, or ErrNotFound.
	Get(ctx context.Context, id uuid.UUID) (Record, error)

	// Peek returns many games without their histories. One that is missing or damaged fails no other.
	Peek(ctx context.Context, ids []uuid.UUID) ([]Peeked, error)

	// Update makes a move atomically, and returns the state that it committed. Its cost does
	// not grow with the history, unless the game NeedsClues.
	//
	// It fails with ErrNotFound, ErrChallengeNotFound for a hosted game, the move's error, or ErrFull
	// if a guess finds no room. A move that fails or changes nothing leaves no trace.
	Update(ctx context.Context, id uuid.UUID, stamp Stamp, move Move) (committed State, changed bool, err error)

	// Delete forgets a game, or returns ErrNotFound.
	Delete(ctx context.Context, id uuid.UUID) error

	// DailyKey returns the key of the daily puzzles, which the store makes once
	// and keeps for good. It returns ErrFull only if there is none yet.
	DailyKey(ctx context.Context) (SigningKey, error)

	// Ping returns ErrUnavailable unless the store takes writes, or is merely full.
	Ping(ctx context.Context) error

	// Kind names the store in the log and in metrics, such as "memory".
	Kind() string

	// IsDurable reports whether games outlast a restart of this server.
	IsDurable() bool
}
