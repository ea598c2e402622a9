// Package rules is Mastermind itself: boards, codes, scoring, the life of a
// game, and the life of a challenge. It never reads a clock or makes an id: it is
// handed the time, and ids that it only compares.
package rules

import (
	"fmt"
	"strings"
)

// Code is a secret or a guess: one ASCII digit for each position.
type Code string

// FieldError says which input is wrong and how to put it right.
type FieldError struct {
	Field   string // such as "guess" or "alphabet"
	Problem string // the rest of a sentence that starts with the field's name
	Range   *Range // set if the field is a number out of this range
	Rule    Rule   // set if the field is a code that does not fit its board
}

// Rule is a way in which a code must fit its board.
type Rule string

// The rules of a board, by their names in replies.
const (
	RuleLength   Rule = "length"
	RuleAlphabet Rule = "alphabet"
	RuleRepeat   Rule = "repeat"
)

// BoardRules lists them all.
var BoardRules = []Rule{RuleLength, RuleAlphabet, RuleRepeat}

func (r Rule) errorf(field, format string, args ...any) error {
	return &FieldError{Field: field, Problem: fmt.Sprintf(format, args...), Rule: r}
}

// Range is the least and the greatest that a number may be.
type Range struct{ Minimum, Maximum int }

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

func fieldErrorf(field, format string, args ...any) error {
	return &FieldError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// ParseGuess reads a guess as a person typed it. It returns a *FieldError if
// the guess does not fit the board.
func (b Board) ParseGuess(text string) (Code, error) {
	return b.parseCode("guess", text)
}

func (b Board) parseCode(field, text string) (Code, error) {
	digits := tidyCode(text)
	for _, r := range digits {
		if !strings.ContainsRune(b.Alphabet, r) {
			return "", RuleAlphabet.errorf(field, "holds %q; this game needs %s, each one of %s",
				r, digitCount(b.Length), b.Alphabet)
		}
	}
	if len(digits) != b.Length {
		return "", RuleLength.errorf(field, "has %s; this game needs %d, each one of %s",
			digitCount(len(digits)), b.Length, b.Alphabet)
	}
	if !b.AllowRepeats {
		if digit, found := firstRepeat(digits); found {
			const problem = "repeats %c; this game allows no repeats and needs %d different digits of %s"
			return "", RuleRepeat.errorf(field, problem, digit, b.Length, b.Alphabet)
		}
	}
	return Code(strings.Clone(digits)), nil // digits may sit in a buffer as large as the text
}

func firstRepeat(digits string) (digit rune, found bool) {
	for i, r := range digits {
		if strings.ContainsRune(digits[:i], r) {
			return r, true
		}
	}
	return 0, false
}

func digitCount(n int) string {
	if n == 1 {
		return "1 digit"
	}
	return fmt.Sprintf("%d digits", n)
}
