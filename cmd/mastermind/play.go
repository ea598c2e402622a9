package main

import (
	"errors"
	"fmt"
	"slices"

	"codebreaker/internal/rules"
	"codebreaker/internal/solver"
)

// playGames plays until the player has had enough, and then sums up.
func (c console) playGames(options rules.Options) error {
	var total tally
	for again := true; again; {
		game, err := makeSecret(options)
		if err != nil {
			return err
		}
		if total.played == 0 {
			c.say("%s", describe(game))
		}
		clues, staying := c.playGame(&game)
		total.add(game)
		again = staying && c.askAgain(game, clues)
		options.Code = nil
		options.Length = new(game.Board().Length)
	}
	c.say("%s", total)
	return nil
}

// playGame returns the game's clues, and whether the player stayed to the end.
func (c console) playGame(game *rules.Game) (clues []rules.Clue, staying bool) {
	for !game.Over() {
		result, ok := c.readGuess(game, clues)
		if !ok {
			return clues, false
		}
		clues = append(clues, result.Clue)
		if result.Outcome == rules.Solved {
			c.say("You got it right in %s.", count(result.Turn, "turn", "turns"))
			break
		}
		c.say("There are %d exactly right and %d in the wrong spot.", result.Keys.Exact, result.Keys.Misplaced)
		if result.Outcome == rules.OutOfGuesses {
			c.say("You are out of guesses. The code was %s.", game.Reveal())
		}
	}
	return clues, true
}

// readGuess asks until a guess is played, or reports false if the player leaves.
func (c console) readGuess(game *rules.Game, clues []rules.Clue) (rules.Result, bool) {
	for {
		answer, ok := c.ask("What is your guess?")
		switch {
		case !ok:
			return rules.Result{}, false
		case answer == "hint":
			c.giveHint(solver.Position{
				Board:    game.Board(),
				Clues:    clues,
				Left:     game.Remaining(),
				HardMode: game.Terms().HardMode,
			})
			continue
		case answer == "quit":
			_ = game.Resign() // cannot fail while the game is in play
			c.say("The code was %s.", game.Reveal())
			return rules.Result{}, false
		}
		result, err := game.Guess(answer, rules.NextTurn, slices.Values(clues))
		if err == nil {
			return result, true
		}
		if _, ignoresClue := errors.AsType[*rules.IgnoredClueError](err); ignoresClue {
			c.say("That cannot be the code: %v (p is exactly right, v is the wrong spot). It costs no turn.", err)
		} else {
			c.say("Your %v.", err)
		}
	}
}

func (c console) askAgain(last rules.Game, clues []rules.Clue) bool {
	for {
		answer, ok := c.ask("Do you wish to play again (y or n)?")
		switch {
		case answer == "y" || answer == "yes":
			return true
		case answer == "n" || answer == "no" || answer == "quit" || !ok:
			return false
		case answer == "review":
			c.review(last, clues)
		default:
			c.say("Type y to play again, n or quit to stop, or review to see what each guess cost.")
		}
	}
}

func describe(game rules.Game) string {
	board := game.Board()
	repeats := "repeats allowed"
	terms := ""
	if !board.AllowRepeats {
		repeats = "no repeats"
	}
	if game.MaxGuesses() < rules.MaxGuessLimit {
		terms = " You have " + count(game.MaxGuesses(), "guess", "guesses") + "."
	}
	if game.Terms().HardMode {
		terms += " Hard mode: each guess must fit all the clues so far."
	}
	length := count(board.Length, "digit", "digits")
	const help = "Type hint for a free hint, or quit to give up. After a game, type review to see what each guess cost."
	return fmt.Sprintf("Break my code: %s from %s, %s.%s %s", length, board.Alphabet, repeats, terms, help)
}

type tally struct{ played, won, guessesInWins int }

// add leaves out a game that the end of input cut off before it began.
func (t *tally) add(game rules.Game) {
	if game.Over() || game.Played() > 0 {
		t.played++
	}
	if game.Outcome() == rules.Solved {
		t.won++
		t.guessesInWins += game.Played()
	}
}

func (t tally) String() string {
	summary := fmt.Sprintf("Games played: %d. Games won: %d.", t.played, t.won)
	if t.won > 0 {
		summary += fmt.Sprintf(" Average guesses in a win: %.2f.", float64(t.guessesInWins)/float64(t.won))
	}
	return summary
}
