package main

import (
	"context"
	"fmt"
	"text/tabwriter"

	"codebreaker/internal/rules"
	"codebreaker/internal/solver"
)

// The solver cannot fail on the true clues of a game, so its errors are dropped here.

func (c console) giveHint(position solver.Position) {
	hint, _ := solver.Best(context.Background(), position)
	advice := fmt.Sprintf("%s. Try %s.", count(hint.Candidates, "code still fits", "codes still fit"), hint.Guess)
	if !hint.Possible {
		advice += " It cannot be the code, but its answer will tell you more."
	}
	c.say("%s", advice)
}

func (c console) review(game rules.Game, clues []rules.Clue) {
	opening := solver.Position{Board: game.Board(), Left: game.MaxGuesses(), HardMode: game.Terms().HardMode}
	turns, _ := solver.Review(context.Background(), opening, clues, solver.Alone{})
	columns := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	table := console{out: columns}
	table.say("Turn\tGuess\tRight\tWrong spot\tCodes left\tCost\tInstead")
	for i, turn := range turns {
		table.say("%d\t%s\t%d\t%d\t%d\t%s\t%s", i+1, turn.Guess,
			turn.Keys.Exact, turn.Keys.Misplaced, turn.CandidatesAfter, costOf(turn), alternativeTo(turn))
	}
	_ = columns.Flush() // fails as say does
	if len(turns) < len(clues) {
		c.say("These are the first %d of %d turns.", len(turns), len(clues))
	}
	c.say("The cost is how many guesses yours added on average.")
	for i, turn := range turns {
		if turn.Played.Lost > turn.Best.Lost {
			c.sayLostChance(i+1, turn)
		}
	}
}

func (c console) sayLostChance(number int, turn solver.Turn) {
	left := turn.Played.Secrets
	playedWins := left - turn.Played.Lost
	bestWins := turn.Best.Secrets - turn.Best.Lost
	c.say("Turn %d threw away a chance to win: of the %d codes that were left, "+
		"%s could still win against %d, and %s against %d.",
		number, left, turn.Guess, playedWins, turn.BestGuess, bestWins)
}

func costOf(turn solver.Turn) string {
	if turn.Optimal || turn.BestGuess == turn.Guess {
		return fmt.Sprintf("%.2f", turn.Cost)
	}
	return fmt.Sprintf("about %.1f", turn.Cost)
}

// alternativeTo calls a guess best only with a proof.
func alternativeTo(turn solver.Turn) string {
	switch {
	case turn.BestGuess == turn.Guess:
		return "-"
	case turn.Optimal:
		return string(turn.BestGuess) + " (best)"
	}
	return string(turn.BestGuess) + " (suggested)"
}
