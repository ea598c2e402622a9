package play

import (
	"context"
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

// move makes a move. If the game is overdue, it stores the timeout instead and returns rules.ErrGameOver.
// It may also refuse with rules.ErrPlayerRemoved or rules.ErrNotStarted.
func (s *Service) move(ctx context.Context, id uuid.UUID, now time.Time, move store.Move) (store.State, error) {
	state, err := s.moveOrTimeOut(ctx, id, now, move)
	if err == nil && state.Game.Outcome() == rules.TimedOut {
		return store.State{}, rules.ErrGameOver
	}
	return state, err
}

// storeTimeout ends a game if it is overdue, and returns it as it then is.
func (s *Service) storeTimeout(ctx context.Context, id uuid.UUID, now time.Time) (store.State, error) {
	noMove := func(*rules.Game, store.MoveContext) (rules.Code, error) { return "", nil }
	return s.moveOrTimeOut(ctx, id, now, noMove)
}

// moveOrTimeOut is the one write to a game in play. It counts the game if that has ended it.
func (s *Service) moveOrTimeOut(
	ctx context.Context, id uuid.UUID, now time.Time, move store.Move,
) (store.State, error) {
	moveIfInTime := func(game *rules.Game, known store.MoveContext) (rules.Code, error) {
		waits, err := applyTimeAndHost(game, known.Hosted, now)
		if err != nil || game.Outcome() == rules.TimedOut {
			return "", err
		}
		if waits {
			return "", rules.ErrNotStarted
		}
		return move(game, known)
	}
	stamp := store.Stamp{ChangedAt: now, ExpiresAt: now.Add(s.gameTTL)}
	state, changed, err := s.store.Update(ctx, id, stamp, moveIfInTime)
	if changed && state.Game.Over() {
		s.metrics.GameEnded(state.Game.Outcome())
	}
	return state, err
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

	if _, err := s.storeTimeout(ctx, stored.ID, now); err != nil {
		return Game{}, err
	}
	ended, err := s.store.Get(ctx, stored.ID)
	return gameOf(ended, hosted), err
}
