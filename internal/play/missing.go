package play

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// isMissing reports whether the store has lost a game, or cannot read it.
func isMissing(err error) bool {
	return errors.Is(err, ErrGameNotFound) || errors.Is(err, ErrUnreadable)
}

func hasNoRecord(game store.Peeked) bool { return errors.Is(game.Err, ErrGameNotFound) }

// seatsWithoutAGame takes the latest game of each seat.
func seatsWithoutAGame(seats []rules.Seat, games []store.Peeked) (without []rules.Seat) {
	for i, game := range games {
		if hasNoRecord(game) {
			without = append(without, seats[i])
		}
	}
	return without
}

// checkStillSeated tells games that the store has lost from games that were deleted during the request.
// A game can be deleted only once its seat is gone, so it is lost if the seat is still there.
// The check fails with ErrChallengeNotFound, or with ErrPlayerNotFound if any of the seats is gone.
func (s *Service) checkStillSeated(ctx context.Context, challenge uuid.UUID, seats []rules.Seat) error {
	if len(seats) == 0 {
		return nil
	}
	roster, err := s.store.Roster(ctx, challenge)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		isSameSeat := func(other rules.Seat) bool { return other.FirstGame == seat.FirstGame }
		if !slices.ContainsFunc(roster.Seats, isSameSeat) {
			return ErrPlayerNotFound
		}
	}
	return nil
}

func (s *Service) logMissing(ctx context.Context, rounds []store.Peeked) {
	var causes []error
	for _, round := range rounds {
		if round.Err != nil {
			causes = append(causes, round.Err)
		}
	}
	s.logDamage(ctx, "missing or damaged rounds count as lost", causes)
}

// logDamage writes one line, however many records are damaged.
func (s *Service) logDamage(ctx context.Context, message string, damaged []error) {
	if len(damaged) > 0 {
		s.logger.ErrorContext(ctx, message, "count", len(damaged), "error", damaged[0])
	}
}
