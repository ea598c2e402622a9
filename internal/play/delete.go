package play

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Delete forgets a game. It fails with ErrGameNotFound, or with
// rules.ErrGameInChallenge, so that a bad round cannot be erased from the standings.
func (s *Service) Delete(ctx context.Context, id uuid.UUID) error {
	stored, err := s.store.Get(ctx, id)
	if errors.Is(err, ErrUnreadable) {
		return s.store.Delete(ctx, id) // deleting is the way to be rid of it
	}
	if err != nil {
		return err
	}
	if stored.Round != nil {
		if err := s.checkNotCounted(ctx, *stored.Round); err != nil {
			return err
		}
	}
	return s.store.Delete(ctx, id)
}

func (s *Service) checkNotCounted(ctx context.Context, round rules.Round) error {
	_, challengeSeat, err := s.store.ChallengeSeat(ctx, round.Challenge, round.Seat)
	if errors.Is(err, ErrChallengeNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if challengeSeat.Counts(round) {
		return rules.ErrGameInChallenge
	}
	return nil
}

// DeleteChallenge erases a challenge, and with it its players' names, in one write.
// It fails with ErrChallengeNotFound or ErrNotHost.
func (s *Service) DeleteChallenge(ctx context.Context, host Host) error {
	if _, _, err := s.authorize(ctx, host, noSeat); err != nil {
		return err
	}
	roster, err := s.store.Roster(ctx, host.Challenge)
	if err != nil {
		return err
	}
	if err := s.store.DeleteChallenge(ctx, host.Challenge); err != nil {
		return err
	}
	// Nobody can read the games any more, so deleting them only frees their room.
	if err := s.deleteGames(ctx, roster); err != nil {
		s.logger.WarnContext(ctx, "some games of a deleted challenge stay until they expire", "error", err)
	}
	return nil
}

func (s *Service) deleteGames(ctx context.Context, roster store.Roster) error {
	var ids []uuid.UUID
	for _, seat := range roster.Seats {
		rounds := seat.Round + 1 // a next that failed halfway may have stored its game
		ids = append(ids, gameIDs(roster.Key, seat.FirstGame, rounds)...)
	}
	return writeEach(ids, func(id uuid.UUID) error {
		err := s.store.Delete(ctx, id)
		if errors.Is(err, ErrGameNotFound) {
			return nil
		}
		return err
	})
}
