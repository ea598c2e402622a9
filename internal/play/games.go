package play

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Game is a game as it stands, with its history.
type Game struct {
	rules.Game
	ID                              uuid.UUID
	Round                           *rules.Round // nil outside a challenge
	Player                          rules.Name   // empty outside a challenge
	Waiting                         bool         // for the host to start the challenge
	History                         rules.History
	CreatedAt, ChangedAt, ExpiresAt time.Time
}

// gameOf takes the name of a hosted game's player from the seat.
func gameOf(stored store.Record, hosted *rules.HostedRound) Game {
	game := Game{
		Game:      stored.Game,
		ID:        stored.ID,
		Round:     stored.Round,
		History:   stored.History,
		CreatedAt: stored.CreatedAt,
		ChangedAt: stored.ChangedAt,
		ExpiresAt: stored.ExpiresAt,
	}
	if hosted != nil {
		game.Player = hosted.ChallengeSeat.Seat.Player
	} else if stored.Round != nil {
		game.Player = stored.Round.Player
	}
	return game
}

// GameRequest asks for a game.
type GameRequest struct {
	rules.GameOptions
	RequestID *string // makes the request safe to send again
}

// Start begins a game, or returns the one that the same request began before.
// It fails with a *rules.FieldError or ErrStoreFull.
func (s *Service) Start(ctx context.Context, request GameRequest) (Game, error) {
	now := s.now()
	settings, err := request.SettingsAt(now)
	if err != nil {
		return Game{}, err
	}
	id, err := newID(request.RequestID, settings, requestedGameID)
	if err != nil {
		return Game{}, err
	}
	code, err := s.drawCode(ctx, settings)
	if err != nil {
		return Game{}, err
	}
	game := settings.Start(code, now)
	expires := cmp.Or(game.Terms().Deadline, now).Add(s.gameTTL)
	stored, isNew, err := s.store.Create(ctx, store.State{
		ID:        id,
		Game:      game,
		CreatedAt: now,
		ChangedAt: now,
		ExpiresAt: expires,
	})
	if err != nil {
		return Game{}, err
	}
	if isNew {
		s.metrics.GameStarted()
	}
	return s.currentGame(ctx, stored, now)
}

func (s *Service) drawCode(ctx context.Context, settings rules.Settings) (rules.Code, error) {
	if settings.Daily == "" {
		return settings.Board.RandomCode(), nil
	}
	key, err := s.store.DailyKey(ctx)
	if err != nil {
		return "", err
	}
	return dailyCode(key, settings.Daily, settings.Board), nil
}

// Game returns a game as it stands, or ErrGameNotFound. For a hosted game, this and
// every other use case of a game may instead fail with ErrChallengeNotFound or rules.ErrPlayerRemoved.
func (s *Service) Game(ctx context.Context, id uuid.UUID) (Game, error) {
	return s.gameAt(ctx, id, s.now())
}

func (s *Service) gameAt(ctx context.Context, id uuid.UUID, now time.Time) (Game, error) {
	stored, err := s.store.Get(ctx, id)
	if err != nil {
		return Game{}, err
	}
	return s.currentGame(ctx, stored, now)
}

// Answer is what a player learns from a guess.
type Answer struct {
	rules.Result
	Code rules.Code // empty unless this guess ended the game
}

func answerOf(result rules.Result, game rules.Game) Answer {
	if result.Outcome == rules.InProgress {
		return Answer{Result: result}
	}
	return Answer{Result: result, Code: game.Reveal()}
}

// Guess plays a guess on a turn, or on rules.NextTurn. If that turn already
// holds the same guess, it answers as it did then. It fails with ErrGameNotFound,
// rules.ErrNotStarted, the refusals of rules.Game.Guess or ErrStoreFull, in that order.
func (s *Service) Guess(ctx context.Context, id uuid.UUID, text string, turn int) (Answer, error) {
	var result rules.Result
	guess := func(game *rules.Game, known store.MoveContext) (_ rules.Code, err error) {
		result, err = game.Guess(text, turn, known.History.Clues())
		return result.Guess, err
	}
	state, err := s.move(ctx, id, s.now(), guess)
	_, isWrongTurn := errors.AsType[*rules.TurnError](err)
	mayBeRetry := turn != rules.NextTurn && (isWrongTurn || errors.Is(err, rules.ErrGameOver))
	if mayBeRetry {
		return s.replay(ctx, id, text, turn, err)
	}
	if err != nil {
		return Answer{}, err
	}
	return answerOf(result, state.Game), nil
}

// replay returns the first answer to a guess that was sent again, and the refusal for any other.
func (s *Service) replay(ctx context.Context, id uuid.UUID, text string, turn int, refusal error) (Answer, error) {
	stored, err := s.store.Get(ctx, id)
	if err != nil {
		return Answer{}, err
	}
	// The turn may lie ahead, or a replica that took over just now may know fewer turns.
	if turn > stored.History.Len() {
		return Answer{}, refusal
	}
	first := stored.History.Result(turn)
	guess, err := stored.Game.Board().ParseGuess(text)
	if err != nil || guess != first.Guess {
		return Answer{}, refusal
	}
	return answerOf(first, stored.Game), nil
}

// Resign gives up a game. It fails with ErrGameNotFound, rules.ErrNotStarted, or
// rules.ErrGameOver if the game ended in another way.
func (s *Service) Resign(ctx context.Context, id uuid.UUID) (Game, error) {
	now := s.now()
	resign := func(game *rules.Game, _ store.MoveContext) (rules.Code, error) { return "", game.Resign() }
	if _, err := s.move(ctx, id, now, resign); err != nil {
		return Game{}, err
	}
	return s.gameAt(ctx, id, now)
}
