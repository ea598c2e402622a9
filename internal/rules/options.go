package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits on a game's settings. Each starts at 1 but the alphabet's size.
const (
	MaxLength       = 10
	MinAlphabetSize = 2
	MaxGuessLimit   = 10000
)

// The classic game.
const (
	DefaultLength     = 4
	DefaultAlphabet   = "123456"
	DefaultMaxGuesses = 10
)

// Options are what a request asks of a game, not yet checked. A nil field takes its default.
type Options struct {
	Length       *int // defaults to the length of Code, if there is one
	Alphabet     *string
	AllowRepeats *bool
	MaxGuesses   *int
	Code         *string // defaults to a random one

	TimeLimitSeconds *int
	AllowHints       *bool
	HardMode         *bool
}

// Settings are options that have been checked, with their defaults filled in.
type Settings struct {
	Board      Board
	MaxGuesses int
	Code       Code // empty unless the player chose one
	Daily      Date // empty unless the game is a daily puzzle
	TimeLimit  int  // seconds; 0 for none
	NoHints    bool
	HardMode   bool
}

// Settings checks the options, and fails with a *FieldError.
func (o Options) Settings() (Settings, error) {
	board, err := o.Board()
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{
		Board:      board,
		MaxGuesses: valueOr(o.MaxGuesses, DefaultMaxGuesses),
		NoHints:    !valueOr(o.AllowHints, true),
		HardMode:   valueOr(o.HardMode, false),
	}
	if err := checkRange("max_guesses", settings.MaxGuesses, MaxGuessLimit); err != nil {
		return Settings{}, err
	}
	if o.TimeLimitSeconds != nil {
		settings.TimeLimit = *o.TimeLimitSeconds
		if err := checkRange("time_limit_seconds", settings.TimeLimit, MaxTimeLimit); err != nil {
			return Settings{}, err
		}
	}
	if o.Code != nil {
		if settings.Code, err = board.parseCode("code", *o.Code); err != nil {
			return Settings{}, err
		}
	}
	return settings, nil
}

// Board returns the board that the options describe, or a *FieldError.
func (o Options) Board() (Board, error) {
	alphabet, err := parseAlphabet(valueOr(o.Alphabet, DefaultAlphabet))
	if err != nil {
		return Board{}, err
	}
	length, err := o.length()
	if err != nil {
		return Board{}, err
	}
	board := Board{Length: length, Alphabet: alphabet, AllowRepeats: valueOr(o.AllowRepeats, true)}
	if board.Size() == 0 {
		const problem = "calls for %d different digits, but %s has only %d; shorten it, add digits or allow repeats"
		if o.Code != nil {
			return Board{}, RuleRepeat.errorf("code", problem, length, alphabet, len(alphabet))
		}
		return Board{}, fieldErrorf("length", problem, length, alphabet, len(alphabet))
	}
	return board, nil
}

func (o Options) length() (int, error) {
	if o.Length != nil || o.Code == nil {
		length := valueOr(o.Length, DefaultLength)
		return length, checkRange("length", length, MaxLength)
	}
	length := utf8.RuneCountInString(tidyCode(*o.Code))
	if length < 1 || length > MaxLength {
		return 0, RuleLength.errorf("code", "has %d characters; it needs 1 to %d digits", length, MaxLength)
	}
	return length, nil
}

func parseAlphabet(text string) (string, error) {
	digits := tidy(text)
	for _, r := range digits {
		if !strings.ContainsRune(Digits, r) {
			return "", fieldErrorf("alphabet", "holds %q; write out its digits, such as %s", r, DefaultAlphabet)
		}
	}
	if digit, found := firstRepeat(digits); found {
		return "", fieldErrorf("alphabet", "repeats %c; name each digit once", digit)
	}
	if len(digits) < MinAlphabetSize {
		return "", fieldErrorf("alphabet", "has %s; write out %d to %d different ones, such as %s",
			digitCount(len(digits)), MinAlphabetSize, len(Digits), DefaultAlphabet)
	}
	return alphabets[digitSetOf(digits)], nil
}

func checkRange(field string, n, most int) error {
	if n < 1 || n > most {
		problem := fmt.Sprintf("is %d; it must be from 1 to %d", n, most)
		return &FieldError{Field: field, Problem: problem, Range: &Range{Minimum: 1, Maximum: most}}
	}
	return nil
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
