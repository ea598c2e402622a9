package api

import (
	"encoding/csv"
	"encoding/json"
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

func TestBotWaitsOutTheThrottleAndSaysWhyOnce(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	proxy := harness.StartProxy(t, api)
	var tries atomic.Int32
	proxy.On("/next", func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) > 30 {
			proxy.Upstream.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Retry-After", "0.001")
		http.Error(w, `{"detail":"too many new games"}`, http.StatusTooManyRequests)
	})
	challenge := api.Connect().NewChallenge(`{"rounds":2}`)
	printed := harness.Output(t, besideTheExamples(t), "node", "examples/bot.mjs", proxy.URL+challenge, "Ada")
	if !strings.HasPrefix(printed, "Waiting: too many new games\nAda has rank 1") {
		t.Error(printed)
	}
}

// runGrade returns the rows that grade.mjs prints, and what it complains of. It must exit with 1 if it complains.
func runGrade(t *testing.T, link, hostKey string) (rows [][]string, complaints string) {
	t.Helper()
	var printed, stderr strings.Builder
	grade := exec.CommandContext(t.Context(), "node", "examples/grade.mjs", link)
	grade.Dir, grade.Env = harness.InRepo("."), append(os.Environ(), "HOST_KEY="+hostKey)
	grade.Stdout, grade.Stderr = &printed, &stderr
	if err := grade.Run(); grade.ProcessState.ExitCode() != min(1, stderr.Len()) {
		t.Errorf("%v, with the complaints %q", err, &stderr)
	}
	return must(csv.NewReader(strings.NewReader(printed.String())).ReadAll()), stderr.String()
}

func grades(t *testing.T, link, hostKey string) [][]string {
	t.Helper()
	rows, complaints := runGrade(t, link, hostKey)
	if complaints != "" {
		t.Fatal(complaints)
	}
	return rows
}

func TestNoGradesWithoutReviews(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t, "-hints=false")
	c := api.Connect()
	h := c.Host(`"code":"1234"`)
	c.OK("POST", c.Join(h.Challenge, "Ada")+"/guesses", harness.GuessBody("1234", 0))
	if rows, complaints := runGrade(t, api.URL()+h.Challenge, h.Key); len(rows) > 0 || !strings.Contains(complaints, "Grade with hints on") {
		t.Errorf("%v\n%s", rows, complaints)
	}
}

func TestPlayerWhoCanStillPlayHasNoGrade(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"rounds":2`)
	c.GiveUp(c.Join(h.Challenge, "Between"))
	playing, done := c.Join(h.Challenge, "Playing"), c.Join(h.Challenge, "Done")
	c.GiveUp(playing)
	c.Next(playing)
	c.GiveUp(done)
	c.GiveUp(c.Next(done))
	rows, complaints := runGrade(t, api.URL()+h.Challenge, h.Key)
	want := [][]string{{"Done", "1", "22", "0", "2", "", "10.0000"}, {"Between", "1", "22", "0", "1", "", ""}, {"Playing", "1", "22", "0", "2", "", ""}}
	if !cmp.Equal(rows[1:], want) || !strings.Contains(complaints, `"Between" has no grade`) || !strings.Contains(complaints, `"Playing" has no grade`) {
		t.Errorf("%v\n%s", rows, complaints)
	}
}

func TestGradesAreSortedByCostAndNotByLuck(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1111","allow_hints":true`)
	c.OK("POST", c.Join(h.Challenge, "Lucky")+"/guesses", harness.GuessBody("1111", 0))
	careful := c.Join(h.Challenge, "Careful")
	for status := "in_progress"; status == "in_progress"; {
		var hint struct{ Guess string }
		if err := json.Unmarshal(c.OK("GET", careful+"/hint", "").Body, &hint); err != nil {
			t.Fatal(err)
		}
		status = c.OK("POST", careful+"/guesses", harness.GuessBody(hint.Guess, 0)).Answer().Status
	}
	if rows := grades(t, api.URL()+h.Challenge, h.Key); rows[1][0] != "Careful" || rows[1][1] != "2" {
		t.Error(rows)
	}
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
	h.Change(`{"status":"closed"}`)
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
	h.Change(`{"status":"closed"}`)
	link := api.URL() + "/#challenge=" + path.Base(h.Challenge)
	got := grades(t, link, h.Key)
	want := [][]string{
		{"player", "rank", "score", "wins", "rounds_played", "mean_cost", "cost_per_round"},
		{"'=1+1", "1", "1", "1", "1", "0.0370", "0.0370"},
		{`Bo, "B" & Co`, "2", "2", "1", "1", "0.2904", "0.5807"},
		{"'-Cy", "3", "11", "0", "1", "0.5347", "10.0000"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, complaints := runGrade(t, link, "wrong"); !strings.HasPrefix(complaints, "only the host") {
		t.Errorf("with a wrong key: %s", complaints)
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

		rows, complaints := runGrade(t, api.URL()+h.Challenge, h.Key)
		rows = slices.DeleteFunc(rows[1:], func(row []string) bool { return strings.Join(row, ",") == "Ada,2,11,0,1,," })
		if !strings.Contains(complaints, want) || !cmp.Equal(rows, [][]string{{"Bo", "1", "1", "1", "1", "0.0370", "0.0370"}}) {
			t.Errorf("%v\n%s", rows, complaints)
		}
	}
}
