package play_test

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"codebreaker/internal/play"
	"codebreaker/internal/play/playtest"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
)

func TestDifferingClocksInMemory(t *testing.T) {
	memory := newMemory(t)
	playtest.Run(t, func() store.Store { return memory })
}

func TestDifferingClocksOnAFile(t *testing.T) {
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: 1 << 30}))
	defer file.Close()
	playtest.Run(t, func() store.Store { return file })
}

func TestOnlyTheMemoryStoreIsNotDurable(t *testing.T) {
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: 1 << 30}))
	defer file.Close()
	for games, want := range map[store.Store]bool{newMemory(t): false, file: true} {
		if got := play.New(play.Config{Store: games}).IsDurable(); got != want {
			t.Errorf("%s: got %t", games.Kind(), got)
		}
	}
}

func TestLaterRoundsUseTheLastTenthOfTheBudget(t *testing.T) {
	const budget = 40_000
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: budget}))
	defer file.Close()
	for _, games := range []store.Store{store.NewMemory(t.Context(), time.Hour, budget), file} {
		ctx, service := t.Context(), play.New(play.Config{Store: games})
		challenge := open(t, service, rules.ChallengeOptions{Rounds: new(100)})
		round := join(t, service, challenge, "Ada")
		var err error
		for err == nil {
			_, err = service.Start(ctx, play.GameRequest{})
		}
		if _, err := service.Join(ctx, challenge.ID, "", play.JoinRequest{Player: "Bo"}); !errors.Is(err, play.ErrStoreFull) {
			t.Errorf("%s: a new player got %v", games.Kind(), err)
		}
		for range 5 {
			round = must(service.Next(ctx, must(service.Resign(ctx, round.ID)).ID))
		}
		if _, err := service.Next(ctx, must(service.Resign(ctx, round.ID)).ID); !errors.Is(err, play.ErrStoreFull) {
			t.Errorf("%s: a round beyond the budget got %v", games.Kind(), err)
		}
	}
}
