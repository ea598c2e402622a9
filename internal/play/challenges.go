package play

import (
	"context"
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
	UnreadablePlayers              int // whose seats are damaged, and who have no row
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
		ID:        id,
		Rules:     opened,
		Key:       store.NewSigningKey(),
		CreatedAt: now,
		ExpiresAt: opened.ClosesAt().Add(s.challengeTTL),
	})
	if err != nil {
		return Opened{}, err
	}
	if !isNew {
		challenge, err := s.settleStandings(ctx, id, now)
		return Opened{challenge, hostKey(stored)}, err
	}
	s.metrics.ChallengeOpened()
	return Opened{publicChallenge(stored, nil, now), hostKey(stored)}, nil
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
