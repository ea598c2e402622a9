package playtest

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// serviceAt returns a service whose clock stands still.
type serviceAt func(now time.Time) *play.Service

func guessRacesTheDeadline(t *testing.T, at serviceAt) {
	ctx, start := t.Context(), time.Now().Truncate(time.Second)
	deadline := start.Add(time.Minute)
	starter, slow, fast := at(start), at(deadline.Add(-time.Nanosecond)), at(deadline)
	request := play.GameRequest{GameOptions: rules.GameOptions{Options: rules.Options{Code: new("1234"), TimeLimitSeconds: new(60)}}}
	outcomes := map[rules.Outcome]int{}
	for i := range 200 {
		id := must(starter.Start(ctx, request)).ID
		must(slow.Guess(ctx, id, "1111", 1)) // so that the slow server remembers the game as in play
		var shown play.Game
		var guessErr error
		steps := []func(){func() { shown = must(fast.Game(ctx, id)) }, func() { _, guessErr = slow.Guess(ctx, id, "1234", 2) }}
		var wg sync.WaitGroup
		for j := range steps {
			if wg.Go(steps[(i+j)%2]); i < 2 {
				wg.Wait() // each order is seen at least once
			}
		}
		wg.Wait()
		final := must(slow.Game(ctx, id)).Outcome()
		if shown.Outcome() != final || (guessErr == nil) != (final == rules.Solved) || guessErr != nil && !errors.Is(guessErr, rules.ErrGameOver) {
			t.Fatalf("shown as %v and ended as %v; the guess got %v", shown.Outcome(), final, guessErr)
		}
		outcomes[final]++
	}
	if len(outcomes) != 2 || outcomes[rules.Solved] == 0 || outcomes[rules.TimedOut] == 0 {
		t.Errorf("outcomes %v", outcomes)
	}
}

// playRacesTheClose has the host on a server whose clock is a minute ahead of the players'.
func playRacesTheClose(t *testing.T, at serviceAt) {
	ctx, start := t.Context(), time.Now()
	slow, fast := at(start), at(start.Add(time.Minute))
	for range 20 {
		opened := must(slow.Open(ctx, play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{
			Options: rules.Options{Length: new(1), Alphabet: new("12")}, Rounds: new(2), SameCodes: new(true), Hosted: new(true), WaitForStart: new(true),
		}}))
		host := play.Host{Challenge: opened.ID, Key: opened.HostKey}
		join := func(name string) (play.Game, error) {
			return slow.Join(ctx, opened.ID, "", play.JoinRequest{Player: name})
		}
		must(fast.Change(ctx, host, play.ChangeRequest{StartInSeconds: new(0)}))
		racer, idler, late := must(join("Racer")).ID, must(join("Idler")).ID, must(join("Late")).ID
		first := must(slow.Resign(ctx, must(join("Quitter")).ID))
		code := string(first.Reveal())

		var shown play.Game
		var guessErr error
		var wg sync.WaitGroup
		wg.Go(func() { _, guessErr = slow.Guess(ctx, racer, code, 1) })
		wg.Go(func() { _, _ = join("Racing join") })
		wg.Go(func() { _, _ = slow.Next(ctx, first.ID) })
		must(slow.Resign(ctx, late))
		must(fast.Change(ctx, host, play.ChangeRequest{Close: true}))
		shown = must(fast.Game(ctx, racer))

		_, lateGuess := slow.Guess(ctx, idler, code, 1)
		_, lateJoin := join("Too late")
		_, lateNext := slow.Next(ctx, late)
		if !errors.Is(lateGuess, rules.ErrGameOver) || !errors.Is(lateJoin, rules.ErrChallengeClosed) || !errors.Is(lateNext, rules.ErrChallengeClosed) {
			t.Errorf("after the close: %v; %v; %v", lateGuess, lateJoin, lateNext)
		}
		wg.Wait()
		if final := must(slow.Game(ctx, racer)); final.Snapshot() != shown.Snapshot() || (guessErr == nil) != (final.Outcome() == rules.Solved) {
			t.Fatalf("shown as %+v and ended as %+v; the guess got %v", shown.Snapshot(), final.Snapshot(), guessErr)
		}
		for _, row := range must(slow.Standings(ctx, opened.ID)).Standings {
			if row.Outcome == rules.InProgress {
				t.Errorf("%s is still in play", row.Player)
			}
		}
	}
}

func dailyDates(t *testing.T, at serviceAt) {
	ctx, midnight := t.Context(), time.Date(2026, 12, 26, 0, 0, 0, 0, time.UTC)
	daily := func(date string) play.GameRequest {
		return play.GameRequest{GameOptions: rules.GameOptions{Daily: &date}}
	}
	before, after := at(midnight.Add(-time.Minute)), at(midnight.Add(time.Minute))
	id := must(before.Start(ctx, daily("today"))).ID
	spare := must(after.Resign(ctx, must(after.Start(ctx, daily("2026-12-25"))).ID))
	must(after.Guess(ctx, id, string(spare.Reveal()), 1))
	if got := must(after.Game(ctx, id)).Game; got.Outcome() != rules.Solved || got.Terms().Daily != "2026-12-25" {
		t.Errorf("after midnight: %+v", got.Snapshot())
	}

	opens := midnight.Add(-14 * time.Hour)
	must(at(opens).Start(ctx, daily("2026-12-26")))
	if _, err := at(opens.Add(-time.Second)).Start(ctx, daily("2026-12-26")); err == nil || !strings.Contains(err.Error(), "opens at 2026-12-25T10:00:00Z") {
		t.Errorf("a second too early: %v", err)
	}
	if _, err := before.Start(ctx, daily("2026-12-27")); err == nil || !strings.Contains(err.Error(), "opens at 2026-12-26T10:00:00Z") {
		t.Errorf("the day after tomorrow: %v", err)
	}
}
