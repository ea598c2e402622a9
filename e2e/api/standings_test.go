package api

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"codebreaker/e2e/harness"
	"codebreaker/internal/play/playtest"
)

// modelPlayer remembers every game, as the games themselves say.
type modelPlayer struct {
	name  string
	games []harness.Answer
}

func modelStandings(players []*modelPlayer, rounds, maxGuesses int) []harness.Standing {
	model := make([]playtest.Player, len(players))
	for i, p := range players {
		model[i].Name = p.name
		for _, game := range p.games {
			model[i].Rounds = append(model[i].Rounds, playtest.Round{Status: game.Status, Guesses: len(game.Guesses)})
		}
	}
	return playtest.NaiveStandings(model, rounds, maxGuesses)
}

func TestStandingsEqualANaiveModel(t *testing.T) {
	t.Parallel()
	const rounds, maxGuesses = 4, 5
	codes := []string{"777", "778", "787", "788", "877", "878", "887", "888"}
	harness.EachDeployment(t, func(t *testing.T, d harness.Deployment) {
		random, writer, reader := rand.New(rand.NewPCG(1, 2)), d[0].Connect(), d[len(d)-1].Connect()
		challenge := writer.NewChallenge(fmt.Sprintf(`{"length":3,"alphabet":"78","rounds":%d,"max_guesses":%d}`, rounds, maxGuesses))
		var players []*modelPlayer
		for step := range 600 {
			if step%25 == 0 {
				name := fmt.Sprint("Player ", step)
				players = append(players, &modelPlayer{name, []harness.Answer{writer.OK("POST", challenge+"/games", harness.JoinBody(name)).Answer()}})
			}
			p := players[random.IntN(len(players))]
			latest := &p.games[len(p.games)-1]
			switch game := "/games/" + latest.ID; {
			case latest.Status == "in_progress" && random.IntN(10) == 0:
				*latest = writer.OK("POST", game+"/resign", "").Answer()
			case latest.Status == "in_progress":
				writer.OK("POST", game+"/guesses", harness.GuessBody(codes[random.IntN(len(codes))], 0))
				*latest = writer.OK("GET", game, "").Answer()
			case len(p.games) < rounds:
				p.games = append(p.games, writer.OK("POST", game+"/next", "").Answer())
			}
			if step%20 == 19 {
				if diff := cmp.Diff(modelStandings(players, rounds, maxGuesses), reader.Standings(challenge)); diff != "" {
					t.Fatalf("step %d, -model +server:\n%s", step, diff)
				}
			}
		}

		public := reader.OK("GET", challenge, "").String()
		for _, secret := range append(slices.Clone(codes), "code", "guess", "keys") {
			if strings.Contains(public, `"`+secret+`"`) {
				t.Errorf("%s is in %s", secret, public)
			}
		}
		writer.Close()
		reader.Close()
		var log string
		for _, api := range d {
			api.Stop()
			log += api.Logged()
		}
		if strings.Contains(log, path.Base(challenge)) || strings.Contains(log, "Player") || !strings.Contains(log, "/challenges/:id/games") {
			t.Errorf("the log is\n%.2000s", log)
		}
		for _, p := range players {
			for _, game := range p.games {
				if strings.Contains(public+log, game.ID) {
					t.Errorf("a game's id is in the standings or the log")
				}
			}
		}
	})
}
