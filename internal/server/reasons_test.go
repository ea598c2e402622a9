package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// knownValues returns one of the spec's named enums, sorted.
func knownValues(name string) (values []string) {
	for _, value := range strictSpec.Components.Schemas[name].Value.Enum {
		values = append(values, value.(string))
	}
	slices.Sort(values)
	return values
}

// The harness also checks the reason of every error in these tests against KnownReason.
func TestNamedEnumsAreWhatTheServerCanSend(t *testing.T) {
	errs := []error{jsonbody.InvalidError(""), &rules.FieldError{}, &play.ContradictionError{}, &rules.TurnError{}, &rules.IgnoredClueError{}, rateLimited{}}
	for _, fixed := range fixedProblems {
		errs = append(errs, fixed.err)
	}
	sent := map[string][]string{}
	for _, err := range errs {
		sent["KnownReason"] = append(sent["KnownReason"], problemFor(err).Reason)
	}
	for _, outcome := range rules.Endings {
		sent["KnownEndReason"] = append(sent["KnownEndReason"], viewStatus(outcome, "").EndReason)
	}
	sent["KnownEndReason"] = append(sent["KnownEndReason"], viewStatusOfRound(rules.InProgress, true).EndReason)
	for _, rule := range rules.BoardRules {
		sent["KnownRule"] = append(sent["KnownRule"], string(rule))
	}
	for name, values := range sent {
		if slices.Sort(values); !slices.Equal(slices.Compact(values), knownValues(name)) {
			t.Errorf("the server sends %v, but %s is %v", values, name, knownValues(name))
		}
	}
}

func TestCodeThatDoesNotFitNamesTheRule(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"allow_repeats":false}`)
	for code, rule := range map[string]string{"123": "length", "1237": "alphabet", "1231": "repeat", "77": "alphabet", "11": "length"} {
		want := `{"reason":"invalid_field", "rule":"` + rule + `"}`
		c.guess(game, code).is(400, want)
		c.post("/hints", `{"allow_repeats":false,"guesses":[{"guess":"`+code+`","keys":""}]}`).is(400, want)
		for _, path := range []string{"/games", "/challenges"} {
			c.post(path, `{"length":4,"allow_repeats":false,"code":"`+code+`"}`).is(400, want)
		}
	}
	c.post("/games", `{"code":"12345612345"}`).is(400, `{"field":"code", "rule":"length"}`)
	c.post("/games", `{"code":"1234561","allow_repeats":false}`).is(400, `{"field":"code", "rule":"repeat"}`)
	for _, body := range []string{`{"code":1234}`, `{"length":7,"allow_repeats":false}`, `{"alphabet":"11"}`} {
		c.post("/games", body).is(400, `{"rule":null}`)
	}
}

func TestHardModeSaysWhatAGuessWouldHaveEarned(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234","hard_mode":true}`, "1122")
	c.guess(game, "1356").is(409, `{"turn":1, "would_earn":"p"}`)
	c.guess(game, "3456").is(409, `{"turn":1, "would_earn":""}`)
}

func TestRowSaysWhyAndWhenARoundEnds(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	h := c.host(`"code":"1234","max_guesses":1,"time_limit_seconds":60`)
	late := h.add("Late")
	clock.advance(2 * time.Minute)
	wrong := c.join(h.challenge, `"player":"Wrong"`)
	c.guess(wrong, "1111")
	quitter := c.post(c.join(h.challenge, `"player":"Quitter"`)+"/resign", "")
	slow := h.add("Slow")
	standings := func(slowEnd string) string {
		const row = `{"rank":1, "score":2, "wins":0, "round":1, `
		return `{"wait_for_start":false, "standings":[` +
			row + fmt.Sprintf(`"player":"Late", "guesses":0, "status":"lost", "end_reason":"timed_out", "deadline":%q, "ended_at":%[1]q},`, late.fields["deadline"]) +
			row + fmt.Sprintf(`"player":"Wrong", "guesses":1, "status":"lost", "end_reason":"out_of_guesses", "ended_at":%q},`, c.get(wrong).fields["ended_at"]) +
			row + fmt.Sprintf(`"player":"Quitter", "guesses":0, "status":"lost", "end_reason":"resigned", "ended_at":%q},`, quitter.fields["ended_at"]) +
			row + `"player":"Slow", "guesses":0, ` + slowEnd + `}]}`
	}
	c.get(h.challenge).is(200, standings(fmt.Sprintf(`"status":"in_progress", "deadline":%q`, slow.fields["deadline"])))
	closed := h.change(`{"status":"closed"}`)
	closed.is(200, standings(fmt.Sprintf(`"status":"lost", "end_reason":"timed_out", "ended_at":%q`, closed.fields["closes_at"])))

	neverStarted := c.host(`"wait_for_start":true`)
	neverStarted.change(`{"status":"closed"}`).is(200, `{"wait_for_start":true, "waiting":false}`)
	c.get(c.newChallenge("")).is(200, `{"wait_for_start":null}`)
}

func TestReviewGivesTheChanceToWinThatAGuessLost(t *testing.T) {
	c := start(t)
	turns := c.get(c.newGame(`{"code":"3","alphabet":"1234","max_guesses":2}`, "1", "1") + "/review").fields["turns"].([]any)
	for i, want := range [][2]float64{{0.5, 0.5}, {0, 1.0 / 3}} {
		if turn := turns[i].(map[string]any); turn["win_probability"] != want[0] || turn["best_win_probability"] != want[1] {
			t.Errorf("got %v, want the chances %v", turn, want)
		}
	}
}
