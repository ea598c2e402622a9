package play

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// Delete forgets a game. It fails with ErrGameNotFound, or with
// rules.ErrGameInChallenge, so that a bad round cannot be erased from the standings.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	switch stored, err := s.store.Get(ctx, id); {
	case errors.Is(err, ErrUnreadable): // deleting is the way to be rid of it
	case err != nil:
		return err
	case stored.Round != nil:
		if err := s.checkNotCounted(ctx, *stored.Round); err != nil {
			return err
		}
	}
	return s.store.Delete(ctx, id)
}

func (s *Service) checkNotCounted(ctx context.Context, round rules.Round) error {
	switch _, challengeSeat, err := s.store.ChallengeSeat(ctx, round.Challenge, round.Seat); {
	case errors.Is(err, ErrChallengeNotFound):
		return nil
	case err != nil:
		return err
	case challengeSeat.Counts(round):
		return rules.ErrGameInChallenge
	}
	return nil
}

// DeleteChallenge forgets a challenge and the games of all its seats. It fails with ErrChallengeNotFound or ErrNotHost.
// The close comes first, so that no game is added. The challenge goes last, so that a retry finds the games that are left.
func (s *Service) DeleteChallenge(ctx context.Context, host Host) error {
	if _, _, err := s.authorize(ctx, host, noSeat); err != nil {
		return err
	}
	roster, err := s.closeForGood(ctx, host.Challenge, s.now())
	if err != nil {
		return err
	}
	var ids []uuid.UUID
	for _, seat := range roster.Seats {
		// One more, since a next that failed halfway may have stored its game.
		ids = append(ids, gameIDs(roster.Key, seat.FirstGame, seat.Round+1)...)
	}
	err = writeEach(ids, func(id uuid.UUID) error {
		if err := s.store.Delete(ctx, id); !errors.Is(err, ErrGameNotFound) {
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.store.DeleteChallenge(ctx, host.Challenge)
}
