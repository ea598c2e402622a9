package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// writesAtOnce is how many games of one challenge are written side by side, so that they share the file store's syncs.
const writesAtOnce = 128

// Standings returns a challenge as it stands, or ErrChallengeNotFound. A damaged
// game counts as lost and a damaged seat has no row, so that neither fails the other players.
func (s *Service) Standings(ctx context.Context, id uuid.UUID) (Challenge, error) {
	return s.standingsAt(ctx, id, s.now())
}

// standingsAt stores a close, and the timeouts that follow from it, before anyone sees them. A join
// or a guess that is still on its way has then either counted, or never will. So closed standings are final.
func (s *Service) standingsAt(ctx context.Context, id uuid.UUID, now time.Time) (Challenge, error) {
	roster, err := s.store.Roster(ctx, id)
	if err == nil && roster.Rules.Closed(now) && !roster.Rules.ClosedForGood() {
		roster, err = s.closeForGood(ctx, id, now)
	}
	if err != nil {
		return Challenge{}, err
	}
	ids := make([]uuid.UUID, len(roster.Seats))
	for i, seat := range roster.Seats {
		ids[i] = seat.LatestGame
	}
	games, err := s.store.Peek(ctx, ids)
	if err == nil && roster.Rules.ClosedForGood() {
		games, err = s.timeOutGamesInPlay(ctx, ids, games, roster.Rules.CatchUp(now))
	}
	if err != nil {
		return Challenge{}, err
	}

	err = s.checkStillSeated(ctx, id, seatsWithoutAGame(roster.Seats, games))
	if errors.Is(err, ErrPlayerNotFound) {
		return s.standingsAt(ctx, id, now)
	}
	if err != nil {
		return Challenge{}, err
	}

	s.logDamage(ctx, "damaged seats are left out of the standings", roster.Damaged)
	s.logMissing(ctx, games)
	players := make([]rules.PlayerProgress, len(roster.Seats))
	for i, seat := range roster.Seats {
		players[i].Seat = seat
		if game := &games[i]; game.Err == nil {
			players[i] = rules.PlayerProgress{Seat: seat, Latest: &game.Game, CreatedAt: game.CreatedAt, ChangedAt: game.ChangedAt}
		}
	}
	challenge := publicChallenge(roster.Challenge, players, now)
	challenge.UnreadablePlayers = len(roster.Damaged)
	return challenge, nil
}

// closeForGood closes a challenge, and returns its seats, which from then on only a removal changes.
func (s *Service) closeForGood(ctx context.Context, id uuid.UUID, now time.Time) (store.Roster, error) {
	_, _, err := s.store.UpdateChallenge(ctx, id, noSeat, func(challengeSeat *rules.ChallengeSeat) error {
		challengeSeat.Challenge.Close(now)
		return nil
	})
	if err != nil {
		return store.Roster{}, err
	}
	return s.store.Roster(ctx, id)
}

// timeOutGamesInPlay ends the games of a closed challenge that are still stored as in play, and returns all as they then are.
func (s *Service) timeOutGamesInPlay(ctx context.Context, ids []uuid.UUID, games []store.Peeked, now time.Time) ([]store.Peeked, error) {
	var inPlay []uuid.UUID
	for i, game := range games {
		if game.Err == nil && !game.Game.Over() {
			inPlay = append(inPlay, ids[i])
		}
	}
	if len(inPlay) == 0 {
		return games, nil
	}
	err := writeEach(inPlay, func(id uuid.UUID) error {
		err := s.storeTimeout(ctx, id, now)
		if errors.Is(err, rules.ErrPlayerRemoved) || isMissing(err) {
			return nil // no guess can count in such a game either
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.store.Peek(ctx, ids)
}

// writeEach writes to many games side by side, and stops at the first error.
func writeEach(ids []uuid.UUID, write func(uuid.UUID) error) error {
	writes, failed := errgroup.WithContext(context.Background())
	writes.SetLimit(writesAtOnce)
	for i := 0; i < len(ids) && failed.Err() == nil; i++ {
		writes.Go(func() error { return write(ids[i]) })
	}
	return writes.Wait()
}
