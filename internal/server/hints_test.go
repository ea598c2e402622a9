package server

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"codebreaker/internal/coach"
)

func TestOpeningHint(t *testing.T) {
	c := start(t)
	game := c.newGame("")
	before := c.get(game)
	c.get(game+"/hint").is(200, `{"guess":"1123", "candidates":1296, "possible":true, "optimal":true,
		"expected_guesses":4.340277777777778, "win_probability":1}`)
	c.get(game).is(200, before.body)
}

func TestHintKnowsOnlyTheClues(t *testing.T) {
	// Two servers, so that no cache can make the answers equal.
	first, second := start(t), start(t)
	hint := first.get(first.newGame(`{"code":"3456"}`, "1122")+"/hint").is(200, `{"candidates":256}`)
	game := second.newGame(`{"code":"6633"}`, "1122")
	second.get(game+"/hint").is(200, hint.body)

	history := second.get(game).fields["guesses"]
	start(t).post("/hints", asJSON(map[string]any{"guesses": history, "remaining_guesses": 9})).is(200, hint.body)
}

func TestFollowingHintsWins(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"alphabet":"0189","length":3,"max_guesses":4}`)
	for status := "in_progress"; status == "in_progress"; {
		hint := c.get(game+"/hint").is(200, `{"optimal":true, "win_probability":1}`)
		status = fmt.Sprint(c.guess(game, fmt.Sprint(hint.fields["guess"])).fields["status"])
	}
	c.get(game).is(200, `{"status":"won"}`)
	c.get(game+"/hint").refuses(409, "game_over")
	for _, turn := range c.get(game+"/review").is(200, `{"truncated":false}`).fields["turns"].([]any) {
		if turn := turn.(map[string]any); turn["best_guess"] != turn["guess"] || turn["expected_guesses"] != turn["best_expected_guesses"] {
			t.Errorf("the review faults a hint: %v", turn)
		}
	}
	c.get("/games/nope/hint").refuses(404, "game_not_found")
	c.get("/games/nope/review").refuses(404, "game_not_found")
}

func TestReview(t *testing.T) {
	c := start(t)
	c.get(c.newGame("")+"/review").is(200, `{"turns":[], "truncated":false}`)
	c.get(c.newGame(`{"alphabet":"12","code":"2"}`, "1", "1", "2")+"/review").is(200, `{"truncated":false, "turns":[
		{"turn":1, "guess":"1", "keys":"", "candidates_before":2, "candidates_after":1, "possible":true,
		 "best_guess":"1", "cost":0, "optimal":true, "expected_guesses":1.5, "best_expected_guesses":1.5, "win_probability":1, "best_win_probability":1},
		{"turn":2, "guess":"1", "keys":"", "candidates_before":1, "candidates_after":1, "possible":false,
		 "best_guess":"2", "cost":1, "optimal":true, "expected_guesses":2, "best_expected_guesses":1, "win_probability":1, "best_win_probability":1},
		{"turn":3, "guess":"2", "keys":"p", "candidates_before":1, "candidates_after":1, "possible":true,
		 "best_guess":"2", "cost":0, "optimal":true, "expected_guesses":1, "best_expected_guesses":1, "win_probability":1, "best_win_probability":1}]}`)

	long := c.newGame(`{"code":"1234561","max_guesses":50}`, slices.Repeat([]string{"1122334"}, 21)...)
	review := c.get(long+"/review").is(200, `{"truncated":true}`)
	if len(review.fields["turns"].([]any)) != 20 || strings.Contains(review.body, "expected_guesses") ||
		strings.Contains(review.body, "win_probability") || strings.Contains(review.body, "1234561") {
		t.Error(review.body)
	}
}

func TestHintForAGamePlayedElsewhere(t *testing.T) {
	c := start(t)
	clean := c.post("/hints", `{"guesses":[{"guess":"1234","keys":"ppv"}]}`).is(200, `{"candidates":48}`)
	c.post("/hints", `{"length":null,"guesses":[{"guess":"1, 2, 3, 4","keys":"V, p P","turn":7,"p":2,"v":null}]}`).is(200, clean.body)
	c.post("/hints", `{"remaining_guesses":1,"guesses":null,"length":10,"alphabet":"0123456789"}`).
		is(200, `{"candidates":1e10, "optimal":true, "expected_guesses":1, "win_probability":1e-10}`)
	c.post("/hints", `{"length":7}`).is(200, `{"candidates":279936, "optimal":false, "expected_guesses":null, "win_probability":null}`)
}

func TestCluesThatCannotBe(t *testing.T) {
	c := start(t)
	c.post("/hints", `{"guesses":[{"guess":"1234","keys":"pppv"}]}`).is(400, `{"reason":"contradictory_clues", "turn":1}`)
	c.post("/hints", `{"guesses":[{"guess":"1234","keys":"pppp"}]}`).refuses(409, "game_over")
	c.post("/hints", `{"guesses":[{"guess":"1234","keys":"pppp"},{"guess":"1111","keys":""}]}`).is(400, `{"turn":2}`)

	// The code is 3456. The mistake on turn 41 leaves codes that fit until turn 43.
	clues := slices.Repeat([]string{`{"guess":"1122","keys":""}`}, 100)
	clues[40] = `{"guess":"3333","keys":"pp"}`
	clues[41] = `{"guess":"4444","keys":"p"}`
	clues[42] = `{"guess":"5566","keys":"pv"}`
	c.post("/hints", `{"guesses":[`+strings.Join(clues, ",")+`]}`).is(400, `{"reason":"contradictory_clues", "turn":43}`).says("turn 43")
}

func TestWrongCluesGetAdvice(t *testing.T) {
	c := start(t)
	const good = `{"guess":"1122","keys":""},`
	for _, tc := range []struct{ entries, field, advice string }{
		{good + good + `{"guess":"1234","keys":"pbw"}`, "guesses[2].keys", "guesses[2].keys holds 'b'; write p"},
		{`{"guess":"1234","keys":"ppvvv"}`, "guesses[0].keys", "has 5 letters"},
		{`{"guess":"1234"}`, "guesses[0].keys", `is missing; it must be a string in quotes, such as "pv"`},
		{`{"guess":"123","keys":""}`, "guesses[0].guess", "has 3 digits"},
		{`{"guess":1234,"keys":""}`, "guesses[0].guess", "string in quotes"},
		{`{"guess":"1234","keys":"pv","p":2}`, "guesses[0].p", "keys has 1"},
		{`{"guess":"1234","keys":"pv","v":0}`, "guesses[0].v", "keys has 1"},
		{`{"guess":"1234","keys":"","black":1}`, "guesses[0].black", "the fields are guess, keys, p, turn, v"},
		{good + `null`, "guesses[1]", `an object such as {"guess":"1122","keys":"pv"}`},
		{strings.Repeat(good, 100) + "{}", "guesses", "is an array of 101; it must be an array of at most 100"},
	} {
		c.post("/hints", `{"guesses":[`+tc.entries+`]}`).is(400, `{"reason":"invalid_field", "field":"`+tc.field+`"}`).says(tc.advice)
	}
	c.post("/hints", `{"remaining_guesses":0}`).is(400, `{"field":"remaining_guesses"}`)
	c.post("/hints", `{"length":7,"allow_repeats":false}`).is(400, `{"field":"length"}`)
	c.post("/hints", `{"code":"1234"}`).is(400, `{"field":"code"}`)
}

func TestHintsOff(t *testing.T) {
	start(t).get("/healthz").is(200, `{"hints":true}`)
	c := start(t, func(config *setup) { config.Coach = nil })
	c.get("/healthz").is(200, `{"hints":false}`)
	c.get(c.newGame("")+"/hint").refuses(403, "hints_disabled")
	c.get("/games/nope/review").refuses(403, "hints_disabled")
	c.post("/hints", strings.Repeat("x", 20_000)).refuses(403, "hints_disabled")
	c.get("/hints").refuses(405, "method_not_allowed")
}

func TestThirtyAskAtOnce(t *testing.T) {
	c := start(t)
	for _, r := range atOnce(30, func(i int) reply {
		return c.post("/hints", fmt.Sprintf(`{"length":3,"remaining_guesses":%d}`, 100+i))
	}) {
		r.is(200, `{"candidates":216}`)
	}
}

func TestFullSolverRefusesWhilePlayGoesOn(t *testing.T) {
	noWorkers := func(wait time.Duration) func(*setup) {
		return func(config *setup) { config.Coach = coach.New(0, coach.Timeouts{Queue: wait, Total: time.Hour}) }
	}
	start(t, noWorkers(time.Millisecond)).post("/hints", "").refuses(503, "solver_busy").hasHeader("Retry-After", "1")

	c := start(t, noWorkers(time.Hour))
	ctx, hangUp := context.WithCancel(t.Context())
	var waiting sync.WaitGroup
	waiting.Go(func() {
		c.server.Config.Handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodPost, "/hints", nil))
	})
	c.newGame("", "1122")
	hangUp()
	waiting.Wait()
	if log := c.stop(); strings.Contains(log, "level=ERROR") || !strings.Contains(log, "status=499") {
		t.Errorf("a client that hangs up is no fault of the server:\n%s", log)
	}
}
