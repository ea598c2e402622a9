package play

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"codebreaker/internal/coach"
	"codebreaker/internal/rules"
	"codebreaker/internal/solver"
)

// Client names who asks, so that each gets a fair share of the solver.
type Client = coach.Client

// Position is a game that is played elsewhere.
type Position struct {
	Board    rules.Board
	Clues    []rules.Clue
	Left     *int // guesses; nil is no limit
	HardMode bool
}

// Review is the verdict on a game's first turns.
type Review struct {
	Turns     []ReviewedTurn
	Truncated bool // the game has more turns than these
}

// HintsOn reports whether the service has a coach.
func (s *Service) HintsOn() bool { return s.coach != nil }

// Hint returns the best next guess in a game. It fails with ErrHintsOff,
// ErrGameNotFound, ErrHintsNotAllowed, rules.ErrGameOver or ErrSolverBusy, in that order.
func (s *Service) Hint(ctx context.Context, client Client, id uuid.UUID) (Hint, error) {
	game, err := s.coachedGame(ctx, id)
	if err != nil {
		return Hint{}, err
	}
	if game.Over() {
		return Hint{}, rules.ErrGameOver
	}
	return s.coach.Hint(ctx, client, questionOf(game, game.Remaining()))
}

// HintFor returns the best next guess in a position. It fails with ErrHintsOff,
// a *ContradictionError, rules.ErrGameOver if a clue is a win, or ErrSolverBusy.
func (s *Service) HintFor(ctx context.Context, client Client, position Position) (Hint, error) {
	if !s.HintsOn() {
		return Hint{}, ErrHintsOff
	}
	question := coach.Question{
		Board:    position.Board,
		Clues:    slices.Values(position.Clues),
		Guesses:  solver.NoLimit,
		HardMode: position.HardMode,
	}
	if position.Left != nil {
		question.Guesses = *position.Left
	}
	return s.coach.Hint(ctx, client, question)
}

// Review judges the guesses of a game. It fails with ErrHintsOff,
// ErrGameNotFound, ErrHintsNotAllowed or ErrSolverBusy, in that order.
func (s *Service) Review(ctx context.Context, client Client, id uuid.UUID) (Review, error) {
	game, err := s.coachedGame(ctx, id)
	if err != nil {
		return Review{}, err
	}
	turns, err := s.coach.Review(ctx, client, questionOf(game, game.MaxGuesses()))
	return Review{Turns: turns, Truncated: len(turns) < game.History.Len()}, err
}

// coachedGame returns a game if the coach may look at it.
func (s *Service) coachedGame(ctx context.Context, id uuid.UUID) (Game, error) {
	if !s.HintsOn() {
		return Game{}, ErrHintsOff
	}
	game, err := s.Game(ctx, id)
	if err == nil && !game.AllowsHints() {
		return Game{}, ErrHintsNotAllowed
	}
	return game, err
}

// questionOf is all that the coach learns of a game.
func questionOf(game Game, guesses int) coach.Question {
	return coach.Question{
		Board:    game.Board(),
		Clues:    game.History.Clues(),
		Guesses:  guesses,
		HardMode: game.Terms().HardMode,
	}
}
