package rules_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/rules"
)

func TestGameTimesOutAtItsDeadline(t *testing.T) {
	game := must(rules.Options{TimeLimitSeconds: new(30)}.Settings()).Start("1234", noon)
	won := game
	must(won.Guess("1234", 1, nil))
	if game.TimeOut(at(29.999)) || won.TimeOut(at(30)) || newGame(t, rules.Options{}).Overdue(noon) {
		t.Error("a game timed out early, after its end, or without a limit")
	}
	if !game.TimeOut(at(30)) || game.Outcome() != rules.TimedOut || game.Reveal() != "1234" || game.Plain() {
		t.Errorf("at the deadline: %+v", game)
	}
}

func TestHintsAreAllowedOnceAGameEnds(t *testing.T) {
	game := newGame(t, rules.Options{AllowHints: new(false)})
	if game.AllowsHints() || game.Resign() != nil || !game.AllowsHints() || !newGame(t, rules.Options{}).AllowsHints() {
		t.Errorf("%+v", game)
	}
}

func TestDailyOpensWhereItsDayBeginsFirst(t *testing.T) {
	opens := time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)
	for daily, want := range map[string]rules.Date{"today": "2026-12-25", "2026-12-26": "2026-12-26", "1999-01-01": "1999-01-01"} {
		if settings, err := (rules.GameOptions{Daily: &daily}).SettingsAt(opens.In(time.FixedZone("", 14*3600))); err != nil || settings.Daily != want {
			t.Errorf("%s: %q, %v", daily, settings.Daily, err)
		}
	}
	for want, options := range map[string]rules.GameOptions{
		"daily has not begun":       {Daily: new("2026-12-26")},
		"daily is no date":          {Daily: new("2026-02-30")},
		"daily brings its own code": {Daily: new("today"), Options: rules.Options{Code: new("1234")}},
		"length is 0":               {Daily: new("today"), Options: rules.Options{Length: new(0)}},
	} {
		if _, err := options.SettingsAt(opens.Add(-time.Second)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
}
