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
	return s.settleStandings(ctx, id, s.now())
}

// settleStandings stores a close, and the timeouts that follow from it, and then returns the standings. A join
// or a guess that is still on its way has then either counted, or never will. So closed standings are final.
func (s *Service) settleStandings(ctx context.Context, id uuid.UUID, now time.Time) (Challenge, error) {
	roster, err := s.settleRoster(ctx, id, now)
	if err != nil {
		return Challenge{}, err
	}
	games, err := s.settleLatestGames(ctx, roster, now)
	if err != nil {
		return Challenge{}, err
	}
	err = s.checkStillSeated(ctx, id, seatsWithoutAGame(roster.Seats, games))
	if errors.Is(err, ErrPlayerNotFound) { // the roster is out of date
		return s.settleStandings(ctx, id, now)
	}
	if err != nil {
		return Challenge{}, err
	}

	s.logDamage(ctx, "damaged seats are left out of the standings", roster.Damaged)
	s.logMissing(ctx, games)
	players := make([]rules.PlayerProgress, len(roster.Seats))
	for i, seat := range roster.Seats {
		players[i] = progressOf(seat, &games[i])
	}
	challenge := publicChallenge(roster.Challenge, players, now)
	challenge.UnreadablePlayers = len(roster.Damaged)
	return challenge, nil
}

func progressOf(seat rules.Seat, latest *store.Peeked) rules.PlayerProgress {
	if latest.Err != nil {
		return rules.PlayerProgress{Seat: seat}
	}
	return rules.PlayerProgress{
		Seat:      seat,
		Latest:    &latest.Game,
		CreatedAt: latest.CreatedAt,
		ChangedAt: latest.ChangedAt,
	}
}

// settleRoster returns a challenge with its seats. If its time has run out, it first stores the close.
func (s *Service) settleRoster(ctx context.Context, id uuid.UUID, now time.Time) (store.Roster, error) {
	roster, err := s.store.Roster(ctx, id)
	if err != nil {
		return store.Roster{}, err
	}
	isCloseDue := roster.Rules.Closed(now) && !roster.Rules.ClosedForGood()
	if !isCloseDue {
		return roster, nil
	}
	closeForGood := func(challengeSeat *rules.ChallengeSeat) error {
		challengeSeat.Challenge.Close(now)
		return nil
	}
	if _, _, err := s.store.UpdateChallenge(ctx, id, noSeat, closeForGood); err != nil {
		return store.Roster{}, err
	}
	return s.store.Roster(ctx, id) // a join or a next may have landed just before the close
}

// settleLatestGames returns the latest game of each seat. After the close, it first ends those that are in play.
func (s *Service) settleLatestGames(ctx context.Context, roster store.Roster, now time.Time) ([]store.Peeked, error) {
	ids := make([]uuid.UUID, len(roster.Seats))
	for i, seat := range roster.Seats {
		ids[i] = seat.LatestGame
	}
	games, err := s.store.Peek(ctx, ids)
	if err != nil || !roster.Rules.ClosedForGood() {
		return games, err
	}

	var inPlay []*store.Peeked
	for i, game := range games {
		if game.Err == nil && !game.Game.Over() {
			inPlay = append(inPlay, &games[i])
		}
	}
	afterTheClose := roster.Rules.CatchUp(now)
	err = writeEach(inPlay, func(game *store.Peeked) error { return s.endAtTheClose(ctx, game, afterTheClose) })
	return games, err
}

// endAtTheClose times a game out, and updates it to what the store then has. A last guess may have come first.
func (s *Service) endAtTheClose(ctx context.Context, game *store.Peeked, now time.Time) error {
	ended, err := s.storeTimeout(ctx, game.ID, now)
	if errors.Is(err, rules.ErrPlayerRemoved) {
		return nil // no guess can count in such a game either
	}
	if err != nil && !isMissing(err) {
		return err
	}
	*game = store.Peeked{State: ended, Err: err}
	return nil
}

// writeEach writes to many games side by side, and stops at the first error.
func writeEach[Game any](games []Game, write func(Game) error) error {
	writes, failed := errgroup.WithContext(context.Background())
	writes.SetLimit(writesAtOnce)
	for _, game := range games {
		if failed.Err() != nil {
			break
		}
		writes.Go(func() error { return write(game) })
	}
	return writes.Wait()
}
