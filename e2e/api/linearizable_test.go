package api

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"codebreaker/e2e/harness"
)

const (
	modelSecret = "6666"
	modelLimit  = 20
)

// call is a request to one game: a guess, with or without a turn, a read or a resignation.
type call struct {
	kind, guess string
	turn        int
}

// modelGame is the API's promise for one game, written without the product's code.
type modelGame struct {
	history  string // the guesses, end to end
	resigned bool
}

func (g modelGame) played() int { return len(g.history) / len(modelSecret) }

func (g modelGame) status() string {
	switch {
	case strings.HasSuffix(g.history, modelSecret):
		return "won"
	case g.resigned || g.played() == modelLimit:
		return "lost"
	}
	return "in_progress"
}

// step returns the next state and the answer, in the form of summary.
func (g modelGame) step(c call) (modelGame, string) {
	over := g.status() != "in_progress"
	switch {
	case c.kind == "read":
		return g, g.status() + g.history
	case c.kind == "resign" && (!over || g.resigned):
		return modelGame{g.history, true}, "lost" + g.history
	case c.turn > 0 && c.turn <= g.played() && strings.HasPrefix(g.history[(c.turn-1)*len(c.guess):], c.guess):
		return g, fmt.Sprint("turn ", c.turn)
	case over:
		return g, "game_over"
	case c.turn > 0 && c.turn != g.played()+1:
		return g, "turn_conflict"
	}
	return modelGame{history: g.history + c.guess}, fmt.Sprint("turn ", g.played()+1)
}

var model = porcupine.Model{
	Init: func() any { return modelGame{} },
	Step: func(state, input, output any) (bool, any) {
		next, want := state.(modelGame).step(input.(call))
		return output == want, next
	},
}

func summary(a harness.Answer) string {
	switch {
	case a.Reason != "":
		return a.Reason
	case a.Turn > 0:
		return fmt.Sprint("turn ", a.Turn)
	}
	text := a.Status
	for _, played := range a.Guesses {
		text += played.Guess
	}
	return text
}

func randomCall(random *rand.Rand, lastTurnSeen int) call {
	guess := []string{"1111", "2222", "3333"}[random.IntN(3)]
	switch n := random.IntN(200); {
	case n == 0:
		return call{kind: "resign"}
	case n == 1:
		return call{kind: "guess", guess: modelSecret}
	case n < 50:
		return call{kind: "read"}
	case n < 130:
		return call{kind: "guess", guess: guess, turn: max(1, lastTurnSeen+random.IntN(3))}
	}
	return call{kind: "guess", guess: guess}
}

func (c call) send(to *harness.Conn, game string) harness.Answer {
	switch c.kind {
	case "read":
		return must(to.Do("GET", game, "")).Answer()
	case "resign":
		return must(to.Do("POST", game+"/resign", "")).Answer()
	}
	return must(to.Do("POST", game+"/guesses", harness.GuessBody(c.guess, c.turn))).Answer()
}

func TestTwoServersAreLinearizable(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	servers := []*harness.Process{harness.StartAPI(t, "-store", r.URL()), harness.StartAPI(t, "-store", r.URL())}
	var conns []*harness.Conn
	for i := range 32 {
		conns = append(conns, servers[i%2].Connect())
	}
	for round := range uint64(5) {
		// With fewer games, so many calls overlap on each that the checker cannot finish.
		games := make([]string, 8)
		for i := range games {
			games[i] = conns[0].NewGame(fmt.Sprintf(`{"code":%q,"max_guesses":%d}`, modelSecret, modelLimit))
		}
		for game, history := range race(conns, games, round) {
			if verdict := porcupine.CheckOperationsTimeout(model, history, harness.Patience); verdict != porcupine.Ok {
				t.Fatalf("round %d is %s: %+v", round, verdict, history)
			}
			if played := len(conns[0].OK("GET", game, "").Answer().Guesses); played > modelLimit {
				t.Errorf("round %d: %d guesses", round, played)
			}
		}
	}
}

// race has every client call every game at random, and returns each game's calls.
func race(conns []*harness.Conn, games []string, seed uint64) map[string][]porcupine.Operation {
	var mu sync.Mutex
	var wg sync.WaitGroup
	histories, start := map[string][]porcupine.Operation{}, time.Now()
	for i, conn := range conns {
		wg.Go(func() {
			random, lastTurnSeen := rand.New(rand.NewPCG(seed, uint64(i))), map[string]int{}
			for range 3 * len(games) {
				game := games[random.IntN(len(games))]
				c, called := randomCall(random, lastTurnSeen[game]), time.Since(start)
				got := c.send(conn, game)
				operation := porcupine.Operation{ClientId: i, Input: c, Call: int64(called), Output: summary(got), Return: int64(time.Since(start))}
				lastTurnSeen[game] = max(lastTurnSeen[game], got.Turn, len(got.Guesses))
				mu.Lock()
				histories[game] = append(histories[game], operation)
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	return histories
}
