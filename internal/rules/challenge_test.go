package rules_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/rules"
)

var noon = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

// at is so many seconds after noon.
func at(seconds float64) time.Time { return noon.Add(time.Duration(seconds * float64(time.Second))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// openAtNoon opens a challenge that closes 100 seconds later.
func openAtNoon(options rules.ChallengeOptions) rules.Challenge {
	options.OpenSeconds = new(100)
	return must(options.Settings()).Open(noon)
}

func TestChallengeDefaults(t *testing.T) {
	want := rules.ChallengeSettings{
		Settings: rules.Settings{Board: classic, MaxGuesses: 10, NoHints: true}, Rounds: 1, OpenSeconds: 604_800,
	}
	if got := must(rules.ChallengeOptions{}.Settings()); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestChallengeRefusals(t *testing.T) {
	ownCode := rules.Options{Code: new("1234")}
	for want, options := range map[string]rules.ChallengeOptions{
		"rounds is 0":                 {Rounds: new(0)},
		"rounds is 1001":              {Rounds: new(1001)},
		"open_seconds is 2592001":     {OpenSeconds: new(2_592_001)},
		"time_limit_seconds is 86401": {Options: rules.Options{TimeLimitSeconds: new(86_401)}},
		"wait_for_start needs a host": {WaitForStart: new(true)},
		"locked needs a host":         {Locked: new(true), Hosted: new(false)},
		"code needs one round":        {Options: ownCode, Rounds: new(2)},
		"code needs one round, in":    {Options: ownCode, SameCodes: new(false)},
	} {
		if _, err := options.Settings(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s…", err, want)
		}
	}
	largest := rules.ChallengeOptions{Options: rules.Options{TimeLimitSeconds: new(86_400)}, Rounds: new(1000), OpenSeconds: new(2_592_000)}
	if _, err := largest.Settings(); err != nil {
		t.Error(err)
	}
}

func TestNumberOutOfRangeNamesTheRange(t *testing.T) {
	_, err := rules.ChallengeOptions{Rounds: new(0)}.Settings()
	if wrong, ok := errors.AsType[*rules.FieldError](err); !ok || *wrong.Range != (rules.Range{Minimum: 1, Maximum: 1000}) {
		t.Errorf("got %#v", err)
	}
}

func TestChosenCodeIsPlayedButNotShown(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Options: rules.Options{Code: new("1234")}})
	game := challenge.StartRound("6666", noon)
	if result := must(game.Guess("1234", 1, nil)); result.Outcome != rules.Solved || challenge.Settings().Code != "" {
		t.Errorf("%+v; the settings show %q", result, challenge.Settings().Code)
	}
}

func TestRoundEndsWithTheChallengeAtTheLatest(t *testing.T) {
	timed, untimed := openAtNoon(rules.ChallengeOptions{Options: rules.Options{TimeLimitSeconds: new(30)}}), openAtNoon(rules.ChallengeOptions{})
	for want, game := range map[float64]rules.Game{
		40:  timed.StartRound("1234", at(10)),
		41:  timed.StartRound("1234", at(10.001)),
		100: timed.StartRound("1234", at(71)),
	} {
		if got := game.Terms().Deadline; !got.Equal(at(want)) {
			t.Errorf("deadline %v, want %v s after noon", got, want)
		}
	}
	if got := untimed.StartRound("1234", noon).Terms().Deadline; !got.Equal(at(100)) || untimed.Closed(at(99.999)) || !untimed.Closed(at(100)) {
		t.Errorf("deadline %v; closes at %v", got, untimed.ClosesAt())
	}
}

func TestRestoreChallenge(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Options: rules.Options{Code: new("1234"), TimeLimitSeconds: new(5), AllowHints: new(true)}})
	snapshot := challenge.Snapshot()
	if restored, err := snapshot.Restore(); err != nil || restored != challenge {
		t.Errorf("got %+v, %v", restored, err)
	}
	snapshot.Settings.Code = "7890"
	if _, err := snapshot.Restore(); err == nil || strings.Contains(err.Error(), "7") {
		t.Errorf("a code off the board: %v", err)
	}
}

func TestOnlyAnUntouchedRoundGetsItsTimeAgain(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Options: rules.Options{TimeLimitSeconds: new(30)}, OpenSeconds: new(100)})
	untouched := challenge.StartRound("1234", at(10))
	guessed, resigned := untouched, untouched
	must(guessed.Guess("1111", 1, nil))
	_ = resigned.Resign() // cannot fail in play
	for i, tc := range []struct {
		game          rules.Game
		now, deadline time.Time
	}{{untouched, at(50), at(80)}, {untouched, at(90), at(100)}, {untouched, at(0), at(40)}, {guessed, at(50), at(40)}, {resigned, at(50), at(40)}} {
		if challenge.RestartClock(&tc.game, tc.now); !tc.game.Terms().Deadline.Equal(tc.deadline) {
			t.Errorf("case %d: the deadline is %v, want %v", i+1, tc.game.Terms().Deadline, tc.deadline)
		}
	}
}
