package rules

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"time"
)

// Outcome says whether a game has ended, and how.
type Outcome uint8

// The outcomes. Stores keep these numbers, so they never change.
const (
	InProgress   Outcome = 0
	Solved       Outcome = 1
	OutOfGuesses Outcome = 2
	Resigned     Outcome = 3
	TimedOut     Outcome = 4
)

// Endings are the outcomes of a game that is over.
var Endings = []Outcome{Solved, OutOfGuesses, Resigned, TimedOut}

// String is the outcome's name in replies and metrics.
func (o Outcome) String() string {
	return [...]string{"in_progress", "solved", "out_of_guesses", "resigned", "timed_out"}[o]
}

// NextTurn plays a guess on whichever turn comes next.
const NextTurn = 0

// ErrGameOver refuses a move in a game that has ended.
var ErrGameOver = errors.New("the game is over")

// TurnError refuses a guess that was meant for another turn than the next.
type TurnError struct{ Asked, Next int }

func (e *TurnError) Error() string {
	return fmt.Sprintf("this guess is for turn %d, but the next turn is %d", e.Asked, e.Next)
}

// Game is the state of one game. It holds no history, so every move costs the
// same. A copy is an independent game. The fields are narrow, because a server
// holds millions of games.
type Game struct {
	terms        *Terms // nil for a plain game; never changed
	alphabet     digitSet
	secret       [MaxLength]byte
	length       uint8
	allowRepeats bool
	maxGuesses   uint16
	played       uint16
	outcome      Outcome
}

// Result is the answer to a guess.
type Result struct {
	Clue
	Turn      int
	Remaining int
	Outcome   Outcome // InProgress unless this guess ended the game
}

// NewGame starts a game without a time limit, or returns a *FieldError.
func NewGame(o Options) (Game, error) {
	o.TimeLimitSeconds = nil
	settings, err := o.Settings()
	if err != nil {
		return Game{}, err
	}
	return settings.Start(settings.Board.RandomCode(), time.Time{}), nil
}

// Start begins a game at a time. Its secret is the code in the settings if there
// is one, and otherwise the drawn one.
func (s Settings) Start(drawn Code, now time.Time) Game {
	game := Game{
		alphabet:     digitSetOf(s.Board.Alphabet),
		length:       uint8(s.Board.Length),
		allowRepeats: s.Board.AllowRepeats,
		maxGuesses:   uint16(s.MaxGuesses),
	}
	copy(game.secret[:], cmp.Or(s.Code, drawn))
	terms := Terms{
		Daily:     s.Daily,
		TimeLimit: s.TimeLimit,
		NoHints:   s.NoHints,
		HardMode:  s.HardMode,
	}
	if s.TimeLimit > 0 {
		terms.Deadline = secondsAfter(now, s.TimeLimit)
	}
	return game.withTerms(terms)
}

// Board is the board that the game is played on.
func (g Game) Board() Board {
	return Board{Length: int(g.length), Alphabet: alphabets[g.alphabet], AllowRepeats: g.allowRepeats}
}

// Settings returns those that the game was started with, without a chosen code.
func (g Game) Settings() Settings {
	terms := g.Terms()
	return Settings{
		Board:      g.Board(),
		MaxGuesses: g.MaxGuesses(),
		Daily:      terms.Daily,
		TimeLimit:  terms.TimeLimit,
		NoHints:    terms.NoHints,
		HardMode:   terms.HardMode,
	}
}

// MaxGuesses is the guess limit.
func (g Game) MaxGuesses() int { return int(g.maxGuesses) }

// Played is the number of guesses so far.
func (g Game) Played() int { return int(g.played) }

// Remaining is the limit less the guesses played, also after the end.
func (g Game) Remaining() int { return g.MaxGuesses() - g.Played() }

// Outcome says whether the game has ended, and how.
func (g Game) Outcome() Outcome { return g.outcome }

// Over reports whether the game has ended.
func (g Game) Over() bool { return g.outcome != InProgress }

func (g Game) isUntouched() bool { return g.played == 0 && !g.Over() }

// Reveal returns the secret once the game has ended, and "" before.
func (g Game) Reveal() Code {
	if !g.Over() {
		return ""
	}
	return g.code()
}

func (g Game) code() Code { return Code(g.secret[:g.length]) }

// Guess plays a guess on the given turn, counted from 1, or on NextTurn. It reads the
// clues so far only if the game NeedsClues. It refuses with ErrGameOver, a *FieldError,
// a *TurnError or an *IgnoredClueError, in that order, and a refusal changes nothing.
func (g *Game) Guess(text string, turn int, clues iter.Seq[Clue]) (Result, error) {
	if g.Over() {
		return Result{}, ErrGameOver
	}
	guess, err := g.Board().ParseGuess(text)
	if err != nil {
		return Result{}, err
	}
	next := g.Played() + 1
	if turn != NextTurn && turn != next {
		return Result{}, &TurnError{Asked: turn, Next: next}
	}
	if g.NeedsClues() {
		if err := checkHardMode(guess, clues); err != nil {
			return Result{}, err
		}
	}
	g.played++
	result := g.resultOf(guess, g.Played())
	g.outcome = result.Outcome
	return result, nil
}

func (g Game) resultOf(guess Code, turn int) Result {
	clue := Clue{Guess: guess, Keys: Score(g.code(), guess)}
	result := Result{Clue: clue, Turn: turn, Remaining: g.MaxGuesses() - turn}
	switch {
	case result.Keys.Exact == len(guess):
		result.Outcome = Solved
	case result.Remaining == 0:
		result.Outcome = OutOfGuesses
	}
	return result
}

// Resign gives up. Doing so twice is harmless; after any other end it returns ErrGameOver.
func (g *Game) Resign() error {
	if g.Over() && g.outcome != Resigned {
		return ErrGameOver
	}
	g.outcome = Resigned
	return nil
}
