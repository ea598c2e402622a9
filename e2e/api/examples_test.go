package api

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"codebreaker/e2e/harness"
)

func TestThreeBotsPlayThoughRepliesGetLost(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	flaky := harness.StartProxy(t, api)
	var requests, nexts atomic.Int32
	flaky.On("/", func(w http.ResponseWriter, r *http.Request) {
		// The first request is a join, and the twentieth most likely a guess.
		if n := requests.Add(1); n == 1 || n == 20 || strings.HasSuffix(r.URL.Path, "/next") && nexts.Add(1) == 1 {
			flaky.LoseReply(w, r)
		}
		flaky.Upstream.ServeHTTP(w, r)
	})

	c := api.Connect()
	challenge := c.NewChallenge(`{"rounds":5,"same_codes":true}`)
	printed := make([]string, 3)
	var bots sync.WaitGroup
	for i := range printed {
		bots.Go(func() {
			printed[i] = harness.Output(t, besideTheExamples(t), "node", "examples/bot.mjs", flaky.URL+challenge, fmt.Sprint("Bot ", i))
		})
	}
	bots.Wait()
	rows := c.Standings(challenge)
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
	api, dir := harness.StartAPI(t), besideTheExamples(t)
	c, proxy := api.Connect(), harness.StartProxy(t, api)
	h := c.Host(`"wait_for_start":true,"rounds":3`)
	bot := exec.CommandContext(t.Context(), "node", "examples/bot.mjs", proxy.URL+h.Challenge, "Ada")
	bot.Dir, bot.Env = dir, append(os.Environ(), "no_proxy=*")
	var polls, guesses atomic.Int32
	inRound2 := make(chan struct{})
	var wentOn atomic.Bool
	proxy.On("/games/", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodGet:
			polls.Add(1)
		case strings.HasSuffix(r.URL.Path, "/next"):
			wentOn.Store(true)
		case wentOn.Load() && guesses.Add(1) == 1:
			defer func() { close(inRound2); <-t.Context().Done() }() // the guess is played, but its reply hangs
			w = httptest.NewRecorder()
		}
		proxy.Upstream.ServeHTTP(w, r)
	})
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	harness.Eventually(t, "the bot to wait", func() bool { return polls.Load() > 0 })
	h.Change(`{"start_in_seconds":0}`)
	<-inRound2
	_ = bot.Process.Kill()
	_ = bot.Wait() // reports the signal

	printed := harness.Output(t, dir, "node", "examples/bot.mjs", api.URL()+h.Challenge, "Ada")
	if rows := c.Standings(h.Challenge); len(rows) != 1 || rows[0].Wins != 3 || !strings.HasPrefix(printed, "Ada has rank 1 of 1") {
		t.Errorf("%q beside %+v", printed, rows)
	}
}

func grades(t *testing.T, link, hostKey string) [][]string {
	printed := harness.Output(t, harness.InRepo("."), "env", "HOST_KEY="+hostKey, "node", "examples/grade.mjs", link)
	return must(csv.NewReader(strings.NewReader(printed)).ReadAll())
}

func TestGivingUpGradesWorst(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1234","max_guesses":30`)
	harness.Output(t, besideTheExamples(t), "node", "examples/bot.mjs", api.URL()+h.Challenge, "Bot")
	slow, quitter := c.Join(h.Challenge, "Slow"), c.Join(h.Challenge, "Quitter")
	for _, guess := range append(slices.Repeat([]string{"1123"}, 22), "1234") {
		c.OK("POST", slow+"/guesses", harness.GuessBody(guess, 0))
	}
	c.OK("POST", quitter+"/guesses", harness.GuessBody("1123", 0))
	c.OK("POST", quitter+"/resign", "")

	rows := grades(t, api.URL()+h.Challenge, h.Key)
	const name, meanCost, costPerRound = 0, 5, 6
	if rows[1][name] != "Bot" || must(strconv.ParseFloat(rows[1][costPerRound], 64)) > 3 ||
		rows[2][costPerRound] != "22.0000" || rows[3][meanCost] != "0.0000" || rows[3][costPerRound] != "30.0000" {
		t.Error(rows)
	}

	h = c.Host(`"rounds":4`)
	c.Join(h.Challenge, "Idle")
	if rows := grades(t, api.URL()+h.Challenge, h.Key); rows[1][costPerRound] != "10.0000" {
		t.Errorf("rounds that were never begun: %v", rows)
	}
}

func TestGradesAreCSVThatASpreadsheetTakesAsText(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1234"`)
	for player, guesses := range map[string][]string{`=1+1`: {"1234"}, `Bo, "B" & Co`: {"1111", "1234"}, "-Cy": {"1111"}} {
		game := c.Join(h.Challenge, player)
		for _, guess := range guesses {
			c.OK("POST", game+"/guesses", harness.GuessBody(guess, 0))
		}
	}
	link := api.URL() + "/#challenge=" + path.Base(h.Challenge)
	got := grades(t, link, h.Key)
	want := [][]string{
		{"player", "rank", "score", "wins", "rounds_played", "mean_cost", "cost_per_round"},
		{"'=1+1", "1", "1", "1", "1", "0.0370", "0.0370"},
		{`Bo, "B" & Co`, "2", "2", "1", "1", "0.2904", "0.5807"},
		{"'-Cy", "3", "11", "0", "1", "", "10.0000"}, // a game in play has no review
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	wrongKey := exec.CommandContext(t.Context(), "node", "examples/grade.mjs", link)
	wrongKey.Dir, wrongKey.Env = harness.InRepo("."), append(os.Environ(), "HOST_KEY=wrong")
	if out, err := wrongKey.CombinedOutput(); err == nil || !strings.HasPrefix(string(out), "only the host") {
		t.Errorf("with a wrong key: %v, %s", err, out)
	}
}

func TestLostGameOrSeatGetsNoGrade(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	api := harness.StartAPI(t, "-store", r.URL())
	c := api.Connect()
	for want, harm := range map[string]func(challenge, game string){
		`"Ada" has no grade`:        func(_, game string) { must(r.Client.Del(t.Context(), harness.KeyOf(game)).Result()) },
		"cannot read their seat: 1": func(challenge, _ string) { r.DamageSeats(challenge) },
	} {
		h := c.Host(`"code":"1234"`)
		ada := c.Join(h.Challenge, "Ada")
		c.OK("POST", ada+"/guesses", harness.GuessBody("1234", 0))
		harm(h.Challenge, ada)
		c.OK("POST", c.Join(h.Challenge, "Bo")+"/guesses", harness.GuessBody("1234", 0))

		var complaints strings.Builder
		grade := exec.CommandContext(t.Context(), "node", "examples/grade.mjs", api.URL()+h.Challenge)
		grade.Dir, grade.Env, grade.Stderr = harness.InRepo("."), append(os.Environ(), "HOST_KEY="+h.Key), &complaints
		printed, _ := grade.Output()
		rows := strings.TrimSuffix(strings.SplitN(string(printed), "\n", 2)[1], `"Ada",2,11,0,1,,`+"\n")
		if grade.ProcessState.ExitCode() != 1 || !strings.Contains(complaints.String(), want) || rows != `"Bo",1,1,1,1,0.0370,0.0370`+"\n" {
			t.Errorf("%v\n%s%s", grade.ProcessState, printed, &complaints)
		}
	}
}
