package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// ChallengeRequest asks for a challenge.
type ChallengeRequest struct {
	rules.ChallengeOptions
	RequestID *string // makes the request safe to send again
}

// Challenge is all that anyone may know of a challenge. It holds no code, key or game id.
type Challenge struct {
	ID                             uuid.UUID
	Settings                       rules.ChallengeSettings
	Hosting                        rules.Hosting
	Waiting, Closed                bool
	Standings                      []rules.Standing
	CreatedAt, ClosesAt, ExpiresAt time.Time
}

// Opened is a challenge as its maker gets it.
type Opened struct {
	Challenge
	HostKey string // empty unless it is hosted
}

// Open begins a challenge, or returns the one that the same request began
// before. It fails with a *rules.FieldError or ErrStoreFull.
func (s *Service) Open(ctx context.Context, request ChallengeRequest) (Opened, error) {
	now := s.now()
	settings, err := request.Settings()
	if err != nil {
		return Opened{}, err
	}
	id, err := newID(request.RequestID, settings, requestedChallengeID)
	if err != nil {
		return Opened{}, err
	}
	opened := settings.Open(now)
	stored, isNew, err := s.store.CreateChallenge(ctx, store.Challenge{
		ID: id, Rules: opened, Key: store.NewSigningKey(), CreatedAt: now, ExpiresAt: opened.ClosesAt().Add(s.challengeTTL),
	})
	if err != nil {
		return Opened{}, err
	}
	if !isNew {
		challenge, err := s.standingsAt(ctx, id, now)
		return Opened{challenge, hostKey(stored)}, err
	}
	s.metrics.ChallengeOpened()
	return Opened{publicChallenge(stored, nil, now), hostKey(stored)}, nil
}

// Standings returns a challenge as it stands, or ErrChallengeNotFound. A damaged
// game counts as lost and a damaged seat has no row, so that neither fails the other players.
func (s *Service) Standings(ctx context.Context, id uuid.UUID) (Challenge, error) {
	return s.standingsAt(ctx, id, s.now())
}

func (s *Service) standingsAt(ctx context.Context, id uuid.UUID, now time.Time) (Challenge, error) {
	roster, err := s.store.Roster(ctx, id)
	if err != nil {
		return Challenge{}, err
	}
	s.logDamage(ctx, "damaged seats are left out of the standings", roster.Damaged)
	ids := make([]uuid.UUID, len(roster.Seats))
	for i, seat := range roster.Seats {
		ids[i] = seat.LatestGame
	}
	games, err := s.peek(ctx, ids)
	if err != nil {
		return Challenge{}, err
	}
	players := make([]rules.PlayerProgress, len(roster.Seats))
	for i, seat := range roster.Seats {
		players[i].Seat = seat
		if games[i].Err == nil {
			players[i].Latest, players[i].CreatedAt = &games[i].Game, games[i].CreatedAt
		}
	}
	return publicChallenge(roster.Challenge, players, now), nil
}

// peek reads many rounds, and logs those that are damaged.
func (s *Service) peek(ctx context.Context, ids []uuid.UUID) ([]store.Peeked, error) {
	games, err := s.store.Peek(ctx, ids)
	var damaged []error
	for _, game := range games {
		if errors.Is(game.Err, ErrUnreadable) {
			damaged = append(damaged, game.Err)
		}
	}
	s.logDamage(ctx, "damaged rounds count as lost", damaged)
	return games, err
}

// logDamage writes one line, however many records are damaged.
func (s *Service) logDamage(ctx context.Context, message string, damaged []error) {
	if len(damaged) > 0 {
		s.logger.ErrorContext(ctx, message, "count", len(damaged), "error", damaged[0])
	}
}

func publicChallenge(stored store.Challenge, players []rules.PlayerProgress, now time.Time) Challenge {
	return Challenge{
		ID:        stored.ID,
		Settings:  stored.Rules.Settings(),
		Hosting:   stored.Rules.Hosting(),
		Waiting:   stored.Rules.Waiting(now),
		Closed:    stored.Rules.Closed(now),
		Standings: stored.Rules.Standings(players, now),
		CreatedAt: stored.CreatedAt,
		ClosesAt:  stored.Rules.ClosesAt(),
		ExpiresAt: stored.ExpiresAt,
	}
}
