package rules

import (
	"cmp"
	"fmt"
	"iter"
)

// Fits reports whether a code could be the secret, as far as this clue tells.
func (c Clue) Fits(code Code) bool { return Score(code, c.Guess) == c.Keys }

// IgnoredClueError refuses a guess in hard mode. It follows from the clues alone, and so gives nothing away.
type IgnoredClueError struct {
	Guess Code
	Turn  int  // the first that rules the guess out
	Clue  Clue // the guess and keys that rule the new guess out
}

// WouldEarn is the keys that the guess of that turn would have earned, if the refused guess were the code.
func (e *IgnoredClueError) WouldEarn() Keys { return Score(e.Guess, e.Clue.Guess) }

func (e *IgnoredClueError) Error() string {
	inWords := func(keys Keys) string { return cmp.Or(keys.String(), "no keys") }
	return fmt.Sprintf("if the code were %s, guess %d (%s) would have earned %s, not %s",
		e.Guess, e.Turn, e.Clue.Guess, inWords(e.WouldEarn()), inWords(e.Clue.Keys))
}

// NeedsClues reports whether the next guess must be checked against those before it.
func (g Game) NeedsClues() bool { return g.Terms().HardMode && !g.Over() && g.played > 0 }

// checkHardMode refuses a guess that could not be the secret.
func checkHardMode(guess Code, clues iter.Seq[Clue]) error {
	turn := 0
	for clue := range clues {
		turn++
		if !clue.Fits(guess) {
			return &IgnoredClueError{Guess: guess, Turn: turn, Clue: clue}
		}
	}
	return nil
}
