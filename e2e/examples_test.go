package e2e

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestThreeBotsPlayThoughRepliesGetLost(t *testing.T) {
	t.Parallel()
	api := startAPI(t)
	flaky := startFront(t, api)
	var requests, nexts atomic.Int32
	flaky.on("/", func(w http.ResponseWriter, r *http.Request) {
		// The first request is a join, and the twentieth most likely a guess.
		if n := requests.Add(1); n == 1 || n == 20 || strings.HasSuffix(r.URL.Path, "/next") && nexts.Add(1) == 1 {
			flaky.loseReply(w, r)
		}
		flaky.proxy.ServeHTTP(w, r)
	})

	c := api.connect()
	challenge := c.newChallenge(`{"rounds":5}`)
	printed := make([]string, 3)
	var bots sync.WaitGroup
	for i := range printed {
		bots.Go(func() {
			printed[i] = output(t, besideTheExamples(t), "node", "examples/bot.mjs", flaky.url+challenge, fmt.Sprint("Bot ", i))
		})
	}
	bots.Wait()
	rows := c.standings(challenge)
	for i, line := range printed {
		// One strategy on the same codes makes a tie.
		if len(rows) != 3 || rows[i].Rank != 1 || rows[i].Wins != 5 ||
			!strings.HasPrefix(line, fmt.Sprintf("Bot %d has rank 1 of ", i)) || !strings.HasSuffix(line, fmt.Sprintf("score of %d.\n", rows[i].Score)) {
			t.Errorf("%q beside %+v", line, rows)
		}
	}
}

func TestBotWaitsForTheStartAndCarriesOnAfterACrash(t *testing.T) {
	t.Parallel()
	api, dir := startAPI(t), besideTheExamples(t)
	c, front := api.connect(), startFront(t, api)
	h := c.host(`"wait_for_start":true,"rounds":3`)
	bot := exec.CommandContext(t.Context(), "node", "examples/bot.mjs", front.url+h.challenge, "Ada")
	bot.Dir, bot.Env = dir, append(os.Environ(), "no_proxy=*")
	var polls, guesses atomic.Int32
	inRound2 := make(chan struct{})
	var wentOn atomic.Bool
	front.on("/games/", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodGet:
			polls.Add(1)
		case strings.HasSuffix(r.URL.Path, "/next"):
			wentOn.Store(true)
		case wentOn.Load() && guesses.Add(1) == 1:
			defer func() { close(inRound2); <-t.Context().Done() }() // the guess is played, but its reply hangs
			w = httptest.NewRecorder()
		}
		front.proxy.ServeHTTP(w, r)
	})
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the bot to wait", func() bool { return polls.Load() > 0 })
	h.change(`{"start_in_seconds":0}`)
	<-inRound2
	_ = bot.Process.Kill()
	_ = bot.Wait() // reports the signal

	printed := output(t, dir, "node", "examples/bot.mjs", api.url()+h.challenge, "Ada")
	if rows := c.standings(h.challenge); len(rows) != 1 || rows[0].Wins != 3 || !strings.HasPrefix(printed, "Ada has rank 1 of 1") {
		t.Errorf("%q beside %+v", printed, rows)
	}
}

func TestGradesAreCSVThatASpreadsheetTakesAsText(t *testing.T) {
	t.Parallel()
	api := startAPI(t)
	c := api.connect()
	h := c.host(`"code":"1234"`)
	for player, guesses := range map[string][]string{`=1+1`: {"1234"}, `Bo, "B" & Co`: {"1111", "1234"}, "-Cy": {"1111"}} {
		game := c.join(h.challenge, player)
		for _, guess := range guesses {
			c.ok("POST", game+"/guesses", guessBody(guess, 0))
		}
	}
	grade := []string{"node", "examples/grade.mjs", api.url() + "/#challenge=" + path.Base(h.challenge)}
	got := must(csv.NewReader(strings.NewReader(output(t, "..", "env", append([]string{"HOST_KEY=" + h.key}, grade...)...))).ReadAll())
	want := [][]string{
		{"player", "rank", "score", "wins", "rounds_played", "mean_cost"},
		{"'=1+1", "1", "1", "1", "1", "0.0370"},
		{`Bo, "B" & Co`, "2", "2", "1", "1", "0.2904"},
		{"'-Cy", "3", "11", "0", "1", ""}, // a game in play has no review
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	wrongKey := exec.CommandContext(t.Context(), grade[0], grade[1:]...)
	wrongKey.Dir, wrongKey.Env = "..", append(os.Environ(), "HOST_KEY=wrong")
	if out, err := wrongKey.CombinedOutput(); err == nil || !strings.HasPrefix(string(out), "only the host") {
		t.Errorf("with a wrong key: %v, %s", err, out)
	}
}
