package play_test

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/coach"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newMemory(t *testing.T) *store.Memory { return store.NewMemory(t.Context(), time.Hour, 1<<30) }

func newCoach() *coach.Coach { return coach.New(1, coach.Timeouts{Queue: time.Hour, Total: time.Hour}) }

func request(options rules.Options) play.GameRequest {
	return play.GameRequest{GameOptions: rules.GameOptions{Options: options}}
}

// failingOver writes to a primary, and reads from a replica that has taken over just after.
type failingOver struct {
	store.Store
	replica store.Store
}

func (f failingOver) Get(ctx context.Context, id uuid.UUID) (store.Record, error) {
	return f.replica.Get(ctx, id)
}

func TestRepeatedGuessOnAReplicaThatKnowsFewerTurns(t *testing.T) {
	ctx, replica := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: failingOver{newMemory(t), replica}})
	game := must(service.Start(ctx, request(rules.Options{Code: new("1234")})))
	if _, _, err := replica.Create(ctx, store.State{ID: game.ID, Game: game.Game, ExpiresAt: game.ExpiresAt}); err != nil {
		t.Fatal(err)
	}
	must(service.Guess(ctx, game.ID, "1122", 1))
	_, err := service.Guess(ctx, game.ID, "1122", 1)
	if _, isConflict := errors.AsType[*rules.TurnError](err); !isConflict {
		t.Errorf("got %v, want a conflict", err)
	}
}

// keptBy returns how many bytes stay on the heap for each call of work.
func keptBy(calls int, work func(i int)) int {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	for i := range calls {
		work(i)
	}
	kept := (live() - before) / calls
	runtime.KeepAlive(work)
	return kept
}

func TestPaddingIsNotKept(t *testing.T) {
	service := play.New(play.Config{Store: newMemory(t)})
	padded := func(text string) *string { return new(text + strings.Repeat(" ", 16_000)) }
	if kept := keptBy(500, func(int) {
		game := must(service.Start(t.Context(), request(rules.Options{Code: padded("1234"), Alphabet: padded("12345")})))
		must(service.Guess(t.Context(), game.ID, *padded("1122"), 1))
	}); kept > 400 {
		t.Errorf("a padded game keeps %d bytes", kept)
	}
}

func TestPaddingOfANameIsNotKept(t *testing.T) {
	service := play.New(play.Config{Store: newMemory(t)})
	challenge := must(service.Open(t.Context(), play.ChallengeRequest{}))
	if kept := keptBy(500, func(i int) {
		must(service.Join(t.Context(), challenge.ID, "", play.JoinRequest{Player: strconv.Itoa(i) + strings.Repeat(" ", 16_000)}))
	}); kept > 1000 {
		t.Errorf("a player with a padded name keeps %d bytes", kept)
	}
}

func TestRoundThatTheStoreLostCountsAsLostAndStaysSo(t *testing.T) {
	ctx, games := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: games})
	challenge := must(service.Open(ctx, play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{Rounds: new(2)}}))
	ada := play.JoinRequest{Player: "Ada", RequestID: new(uuid.NewString())}
	first := must(service.Join(ctx, challenge.ID, "", ada))
	must(service.Resign(ctx, first.ID))
	if err := games.Delete(ctx, must(service.Next(ctx, first.ID)).ID); err != nil {
		t.Fatal(err)
	}
	_, nextErr := service.Next(ctx, first.ID)
	if err := games.Delete(ctx, first.ID); err != nil {
		t.Fatal(err)
	}
	_, joinErr := service.Join(ctx, challenge.ID, "", ada)
	row := must(service.Standings(ctx, challenge.ID)).Standings[0]
	if !errors.Is(nextErr, play.ErrGameNotFound) || !errors.Is(joinErr, play.ErrGameNotFound) || row.Outcome == rules.InProgress || row.Score != 22 {
		t.Errorf("next: %v; join: %v; %+v", nextErr, joinErr, row)
	}
}

func TestCachedReviewKeepsNoHistory(t *testing.T) {
	ctx := t.Context()
	service := play.New(play.Config{Store: newMemory(t), Coach: newCoach()})
	if kept := keptBy(10, func(i int) {
		game := must(service.Start(ctx, request(rules.Options{Code: new("111111"), Alphabet: new("12"), MaxGuesses: new(10_000 - i)})))
		for range 9000 {
			must(service.Guess(ctx, game.ID, "222222", rules.NextTurn))
		}
		must(service.Review(ctx, "", game.ID))
		if err := service.Delete(ctx, game.ID); err != nil {
			t.Fatal(err)
		}
	}); kept > 20_000 {
		t.Errorf("the review of a game of 54,000 digits keeps %d bytes", kept)
	}
}

func TestRepeatsGetTheirFirstAnswer(t *testing.T) {
	ctx, service := t.Context(), play.New(play.Config{Store: newMemory(t)})
	daily := play.GameRequest{GameOptions: rules.GameOptions{Daily: new("today"), Options: hugeBoard}, RequestID: new(must(uuid.NewV7()).String())}
	game := must(service.Start(ctx, daily))
	if again := must(service.Start(ctx, daily)); again.ID != game.ID {
		t.Error("the same request_id made two games")
	}
	daily.RequestID = nil
	code := codeOf(t, service, must(service.Start(ctx, daily)))
	won := must(service.Guess(ctx, game.ID, string(code), 1))
	_, otherErr := service.Guess(ctx, game.ID, "0000000000", 1)
	if again, err := service.Guess(ctx, game.ID, string(code), 1); err != nil || again != won || won.Code != code || !errors.Is(otherErr, rules.ErrGameOver) {
		t.Errorf("%+v, then %+v, %v; another guess got %v", won, again, err, otherErr)
	}
}

func TestCoachWaitsForTheEndOfAGameWithoutHints(t *testing.T) {
	ctx, service := t.Context(), play.New(play.Config{Store: newMemory(t), Coach: newCoach()})
	game := must(service.Start(ctx, request(rules.Options{Code: new("1"), AllowHints: new(false)})))
	_, inPlay := service.Review(ctx, "", game.ID)
	must(service.Guess(ctx, game.ID, "1", 1))
	if review, err := service.Review(ctx, "", game.ID); !errors.Is(inPlay, play.ErrHintsNotAllowed) || err != nil || len(review.Turns) != 1 || review.Truncated {
		t.Errorf("in play: %v; afterwards: %+v, %v", inPlay, review, err)
	}
}
