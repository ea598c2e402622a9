package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// ErrChallengeNotFound is for a challenge what ErrNotFound is for a game.
var ErrChallengeNotFound = errors.New("challenge not found")

// SigningKey is random, and never leaves the servers. Codes and ids are derived from it.
type SigningKey [32]byte

// NewSigningKey returns a random key.
func NewSigningKey() (key SigningKey) {
	rand.Read(key[:])
	return key
}

// Challenge is a stored challenge without its seats.
type Challenge struct {
	ID        uuid.UUID
	Rules     rules.Challenge
	Key       SigningKey
	CreatedAt time.Time
	ExpiresAt time.Time
}

// Rounded returns the challenge as a store returns it, with its times in whole seconds.
func (c Challenge) Rounded() Challenge {
	c.CreatedAt = wholeSecond(c.CreatedAt)
	c.ExpiresAt = wholeSecond(c.ExpiresAt)
	return c
}

// Roster is a challenge with all its seats.
type Roster struct {
	Challenge
	Seats   []rules.Seat // in the order of joining
	Damaged []error      // an ErrUnreadable for each seat that is left out
}

// Change is one or more calls of the methods of a ChallengeSeat or its Challenge. A store may call it again
// with a newer state; only the last call counts.
type Change func(challengeSeat *rules.ChallengeSeat) error

// Challenges is the part of a Store that holds challenges, until they expire.
// Each method but the first and the last may return ErrChallengeNotFound.
type Challenges interface {
	// CreateChallenge stores a challenge unless its id is taken, and returns what
	// the id then holds. It returns ErrFull only if the id is free.
	CreateChallenge(ctx context.Context, challenge Challenge) (stored Challenge, isNew bool, err error)

	// ChallengeSeat returns a challenge as it is stored, and with one of its seats.
	ChallengeSeat(ctx context.Context, id, seat uuid.UUID) (Challenge, rules.ChallengeSeat, error)

	// Roster returns a challenge with all its seats.
	Roster(ctx context.Context, id uuid.UUID) (Roster, error)

	// UpdateChallenge changes a challenge and one seat atomically, and returns what
	// it committed. It fails with the change's error, or with ErrFull if a new
	// seat finds no room. A change that fails leaves no trace.
	UpdateChallenge(
		ctx context.Context, id, seat uuid.UUID, change Change,
	) (committed rules.ChallengeSeat, changed bool, err error)

	// DeleteChallenge forgets a challenge and its seats, but not their games. It is no error if there is none.
	DeleteChallenge(ctx context.Context, id uuid.UUID) error
}
