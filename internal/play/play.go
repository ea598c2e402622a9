// Package play holds the use cases: what a player can do, from the first read
// to the last write. It knows nothing of HTTP.
package play

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"codebreaker/internal/coach"
	"codebreaker/internal/metrics"
	"codebreaker/internal/solver"
	"codebreaker/internal/store"
)

// What the layers below return, under names that callers can use without knowing them.
type (
	// Hint is a guess to play next.
	Hint = solver.Hint
	// ReviewedTurn is a guess that was played, beside the best one.
	ReviewedTurn = solver.Turn
	// ContradictionError says that no code fits some clues.
	ContradictionError = solver.ContradictionError
)

// The errors of the use cases, beside those of package rules. Each method names
// its own, and any that uses the store may also return ErrStoreUnavailable or ErrUnreadable.
var (
	ErrGameNotFound      = store.ErrNotFound
	ErrChallengeNotFound = store.ErrChallengeNotFound
	ErrStoreFull         = store.ErrFull
	ErrStoreUnavailable  = store.ErrUnavailable
	ErrUnreadable        = store.ErrUnreadable
	ErrSolverBusy        = coach.ErrBusy
	ErrHintsOff          = errors.New("hints are off")
	ErrHintsNotAllowed   = errors.New("this game allows no hints")
	ErrNotHost           = errors.New("that is not the host's key")
	ErrPlayerNotFound    = errors.New("player not found")
)

// How long things are kept, unless Config.TTL is set.
const (
	defaultGameTTL      = 24 * time.Hour       // after the last move or the deadline
	defaultChallengeTTL = 120 * 24 * time.Hour // after it is due to close, which covers a term
)

// Config is what a Service is made from.
type Config struct {
	Store   store.Store
	TTL     time.Duration    // how long games and challenges are kept; 0 gives each its default
	Coach   *coach.Coach     // nil turns hints and reviews off
	Metrics *metrics.Metrics // may be nil
	Logger  *slog.Logger     // for damage that fails no request; may be nil
	Now     func() time.Time // nil is time.Now
}

// Service has a method for each use case, which reads the clock once and hands
// that time down. It is safe for concurrent use.
type Service struct {
	store        store.Store
	gameTTL      time.Duration
	challengeTTL time.Duration
	coach        *coach.Coach
	metrics      *metrics.Metrics
	logger       *slog.Logger
	now          func() time.Time
}

// New returns a service.
func New(config Config) *Service {
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Service{
		store:        config.Store,
		gameTTL:      cmp.Or(config.TTL, defaultGameTTL),
		challengeTTL: cmp.Or(config.TTL, defaultChallengeTTL),
		coach:        config.Coach,
		metrics:      config.Metrics,
		logger:       cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		now:          config.Now,
	}
}

// IsDurable reports whether games outlast a restart of this server.
func (s *Service) IsDurable() bool { return s.store.IsDurable() }

// Ready returns ErrStoreUnavailable unless games can be played.
func (s *Service) Ready(ctx context.Context) error { return s.store.Ping(ctx) }
