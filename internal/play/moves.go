package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// applyTimeAndHost brings a game up to date with the time, and with its host if it has one.
// It reports whether the game must wait for the start, or fails with rules.ErrPlayerRemoved.
func applyTimeAndHost(game *rules.Game, hosted *rules.HostedRound, now time.Time) (waits bool, err error) {
	if hosted == nil {
		game.TimeOut(now)
		return false, nil
	}
	err = hosted.Apply(game, now)
	return hosted.Waits(*game, now), err
}

// move makes a move, and counts the game if that ended it. If the game is overdue, it stores the timeout
// instead and returns rules.ErrGameOver. It may also refuse with rules.ErrPlayerRemoved or rules.ErrNotStarted.
func (s *Service) move(ctx context.Context, id uuid.UUID, now time.Time, move store.Move) (store.State, error) {
	stamp := store.Stamp{ChangedAt: now, ExpiresAt: now.Add(s.gameTTL)}
	state, changed, err := s.store.Update(ctx, id, stamp, func(game *rules.Game, context store.MoveContext) (rules.Code, error) {
		switch waits, err := applyTimeAndHost(game, context.Hosted, now); {
		case err != nil, game.Outcome() == rules.TimedOut:
			return "", err
		case waits:
			return "", rules.ErrNotStarted
		}
		return move(game, context)
	})
	if changed && state.Game.Over() {
		s.metrics.GameEnded(state.Game.Outcome())
	}
	if err == nil && state.Game.Outcome() == rules.TimedOut {
		return store.State{}, rules.ErrGameOver
	}
	return state, err
}

// storeTimeout ends a game if it is overdue.
func (s *Service) storeTimeout(ctx context.Context, id uuid.UUID, now time.Time) error {
	noMove := func(*rules.Game, store.MoveContext) (rules.Code, error) { return "", nil }
	if _, err := s.move(ctx, id, now, noMove); !errors.Is(err, rules.ErrGameOver) {
		return err
	}
	return nil
}

// currentGame returns a stored game as it stands now. It stores the end of an overdue game before
// anyone sees its code. From then on no server takes a guess, whatever its clock says.
func (s *Service) currentGame(ctx context.Context, stored store.Record, now time.Time) (Game, error) {
	hosted, err := stored.HostedRound(func(challenge, seat uuid.UUID) (rules.ChallengeSeat, error) {
		_, challengeSeat, err := s.store.ChallengeSeat(ctx, challenge, seat)
		return challengeSeat, err
	})
	if err != nil {
		return Game{}, err
	}
	game := gameOf(stored, hosted)
	game.Waiting, err = applyTimeAndHost(&game.Game, hosted, now)
	if err != nil {
		return Game{}, err
	}
	if game.Outcome() == stored.Game.Outcome() {
		return game, nil
	}

	if err := s.storeTimeout(ctx, stored.ID, now); err != nil {
		return Game{}, err
	}
	ended, err := s.store.Get(ctx, stored.ID)
	return gameOf(ended, hosted), err
}
