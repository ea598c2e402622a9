package playtest

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// refusingSeats stores games but no seat, as when a server dies or a disk fills between the two writes.
type refusingSeats struct{ store.Store }

func (refusingSeats) UpdateChallenge(context.Context, uuid.UUID, uuid.UUID, store.Change) (rules.ChallengeSeat, bool, error) {
	return rules.ChallengeSeat{}, false, store.ErrUnavailable
}

func clockStartsWithTheSeat(t *testing.T, games store.Store) {
	ctx, now := t.Context(), time.Now().Truncate(time.Second)
	clock := func() time.Time { return now }
	working, failing := play.New(play.Config{Store: games, TTL: ttl, Now: clock}), play.New(play.Config{Store: refusingSeats{games}, TTL: ttl, Now: clock})
	failThenRetry := func(request func(*play.Service) (play.Game, error)) play.Game {
		t.Helper()
		if _, err := request(failing); !errors.Is(err, store.ErrUnavailable) {
			t.Fatalf("the first try got %v", err)
		}
		now = now.Add(time.Hour)
		game, deadline := must(request(working)), now.Add(time.Minute)
		now = now.Add(time.Hour)
		repeated := must(request(working))
		if game.Over() || !game.Terms().Deadline.Equal(deadline) || repeated.Outcome() != rules.TimedOut || !repeated.Terms().Deadline.Equal(deadline) {
			t.Errorf("the retry got %+v, and a repeat after the limit %+v; want the deadline %v", game.Snapshot(), repeated.Snapshot(), deadline)
		}
		return game
	}
	for _, hosted := range []bool{false, true} {
		challenge := must(working.Open(ctx, play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{
			Options: rules.Options{TimeLimitSeconds: new(60)}, Rounds: new(2), Hosted: &hosted,
		}}))
		ada := play.JoinRequest{Player: "Ada", RequestID: new(uuid.NewString())}
		first := failThenRetry(func(s *play.Service) (play.Game, error) { return s.Join(ctx, challenge.ID, "", ada) })
		failThenRetry(func(s *play.Service) (play.Game, error) { return s.Next(ctx, first.ID) })
	}
}
