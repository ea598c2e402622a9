package playtest

import (
	"context"
	"reflect"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// staleHost makes each move on the challenge as it once was, like a server that read it just before the close.
type staleHost struct {
	store.Store
	challenge rules.Challenge
}

func (s staleHost) Update(ctx context.Context, id uuid.UUID, stamp store.Stamp, move store.Move) (store.State, bool, error) {
	return s.Store.Update(ctx, id, stamp, func(game *rules.Game, context store.MoveContext) (rules.Code, error) {
		if context.Hosted != nil {
			context.Hosted.ChallengeSeat.Challenge = s.challenge
		}
		return move(game, context)
	})
}

// closedStandingsAreFinal has requests that began before the close land after it has been shown.
func closedStandingsAreFinal(t *testing.T, at serviceAt, games store.Store) {
	ctx, start := t.Context(), time.Now()
	for name, tc := range map[string]struct{ hosted, closedByHost bool }{
		"by the clock": {}, "by the clock, with a host": {hosted: true}, "by the host": {true, true},
	} {
		opened := must(at(start).Open(ctx, play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{
			Rounds: new(2), SameCodes: new(true), OpenSeconds: new(60), Hosted: &tc.hosted,
		}}))
		stale := staleHost{games, must(games.Roster(ctx, opened.ID)).Rules}
		late := play.New(play.Config{Store: stale, TTL: ttl, Now: func() time.Time { return start }})
		join := func(name string) (play.Game, error) {
			return late.Join(ctx, opened.ID, "", play.JoinRequest{Player: name})
		}
		guesser, quitter, ended := must(join("Guesser")), must(join("Quitter")), must(late.Resign(ctx, must(join("Ended")).ID))

		var shown play.Challenge
		if tc.closedByHost {
			shown = must(at(start).Change(ctx, play.Host{Challenge: opened.ID, Key: opened.HostKey}, play.ChangeRequest{Close: true}))
		} else {
			shown = must(at(opened.ClosesAt).Standings(ctx, opened.ID))
		}
		_, guessErr := late.Guess(ctx, guesser.ID, string(ended.Reveal()), 1)
		_, resignErr := late.Resign(ctx, quitter.ID)
		_, nextErr := late.Next(ctx, ended.ID)
		_, joinErr := join("Latecomer")
		if guessErr == nil || resignErr == nil || nextErr == nil || joinErr == nil {
			t.Errorf("closed %s, but got %v; %v; %v; %v", name, guessErr, resignErr, nextErr, joinErr)
		}
		if again := must(late.Standings(ctx, opened.ID)); !shown.Closed || !reflect.DeepEqual(again, shown) {
			t.Errorf("closed %s, it was %+v, and then %+v", name, shown, again)
		}
	}
}
