package play_test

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

// serverAtTheClose shares a store with other servers, and its clock has just reached a challenge's close.
func serverAtTheClose(games store.Store, challenge play.Challenge) *play.Service {
	return play.New(play.Config{Store: games, Now: func() time.Time { return challenge.ClosesAt }})
}

func TestJoinThatLandsJustBeforeTheCloseIsInTheFinalStandings(t *testing.T) {
	games := &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	challenge := open(t, service, rules.ChallengeOptions{})
	games.beforeChange = func() { join(t, service, challenge, "Ada") }
	final := must(serverAtTheClose(games, challenge).Standings(t.Context(), challenge.ID))
	if rows := final.Standings; len(rows) != 1 || rows[0].Outcome != rules.TimedOut {
		t.Errorf("%+v", rows)
	}
}

// interruptedMove runs a function just before the next move.
type interruptedMove struct {
	store.Store
	interrupt func()
}

func (s *interruptedMove) Update(ctx context.Context, id uuid.UUID, stamp store.Stamp, move store.Move) (store.State, bool, error) {
	runOnce(&s.interrupt)
	return s.Store.Update(ctx, id, stamp, move)
}

func TestWinThatLandsJustBeforeItsTimeoutIsInTheFinalStandings(t *testing.T) {
	ctx, games := t.Context(), &interruptedMove{Store: newMemory(t)}
	service := play.New(play.Config{Store: games})
	challenge := open(t, service, rules.ChallengeOptions{Options: rules.Options{Code: new("1234")}})
	ada := join(t, service, challenge, "Ada")
	games.interrupt = func() { must(service.Guess(ctx, ada.ID, "1234", 1)) }
	final := must(serverAtTheClose(games, challenge).Standings(ctx, challenge.ID))
	if rows := final.Standings; rows[0].Outcome != rules.Solved {
		t.Errorf("%+v", rows)
	}
}

func TestNextThatTheCloseRefusesLeavesNoGame(t *testing.T) {
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	challenge, host := host(t, service)
	ended := must(service.Resign(ctx, join(t, service, challenge, "Ada").ID))
	games.beforeChange = func() { must(service.Change(ctx, host, play.ChangeRequest{Close: true})) }
	if _, err := service.Next(ctx, ended.ID); !errors.Is(err, rules.ErrChallengeClosed) || games.Games() != 1 {
		t.Errorf("%v, with %d games", err, games.Games())
	}
}
