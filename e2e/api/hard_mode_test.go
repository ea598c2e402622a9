package api

import (
	"fmt"
	"testing"

	"codebreaker/e2e/harness"
	"codebreaker/internal/rules"
)

func TestRacingGuessesInHardModeFitAllBeforeThem(t *testing.T) {
	t.Parallel()
	harness.EachDeployment(t, func(t *testing.T, d harness.Deployment) {
		c := d[0].Connect()
		for range 10 {
			game := c.NewGame(`{"code":"00","alphabet":"0123456789","max_guesses":100,"hard_mode":true}`)
			replies := d.Race(32, game+"/guesses", func(i int) string { return harness.GuessBody(fmt.Sprint(10+2*i), 0) })
			played := c.OK("GET", game, "").Answer().Guesses
			if len(played) < 2 || replies[""] != len(played) || replies["guess_ignores_clue"] != 32-len(played) {
				t.Errorf("%d guesses are stored, after the replies %v", len(played), replies)
			}
			for i, later := range played {
				for _, earlier := range played[:i] {
					if rules.Score(rules.Code(later.Guess), rules.Code(earlier.Guess)).String() != earlier.Keys {
						t.Errorf("%s was taken after %s had earned %q", later.Guess, earlier.Guess, earlier.Keys)
					}
				}
			}
		}
	})
}
