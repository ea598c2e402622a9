package store_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

func TestMemoryConforms(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		return store.NewMemory(t.Context(), time.Hour, 1<<30)
	})
}

// fill creates games until the store refuses one.
func fill(t *testing.T, s store.Store) (ids []uuid.UUID) {
	t.Helper()
	game, err := rules.NewGame(rules.Options{Code: new("1234"), MaxGuesses: new(rules.MaxGuessLimit)})
	for err == nil {
		state := storetest.NewState(game, time.Hour)
		if _, _, err = s.Create(t.Context(), state); err == nil {
			ids = append(ids, state.ID)
		}
	}
	if !errors.Is(err, store.ErrFull) {
		t.Fatal(err)
	}
	return ids
}

func TestMemoryBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		s := store.NewMemory(ctx, time.Hour, 40_000)
		ids := fill(t, s)
		if len(ids) != 90 {
			t.Fatalf("%d games fit, want 90: nine tenths of the budget", len(ids))
		}

		var err error
		played := -1
		for ; err == nil; played++ {
			err = storetest.Update(t, s, ids[0], storetest.Guess("1111"))
		}
		if !errors.Is(err, store.ErrFull) || played != 333 {
			t.Fatalf("%v after %d guesses, want the last tenth to hold 333", err, played)
		}
		if record, err := s.Get(ctx, ids[0]); err != nil || record.Game.Played() != played {
			t.Errorf("reading from a full store: %v, %d guesses", err, record.Game.Played())
		}
		if err := errors.Join(storetest.Update(t, s, ids[1], storetest.Resign), s.Delete(ctx, ids[0])); err != nil {
			t.Errorf("resigning and deleting in a full store: %v", err)
		}
		if n := len(fill(t, s)); n != 1 {
			t.Errorf("the delete made room for %d games, want 1", n)
		}

		time.Sleep(time.Hour + time.Minute)
		if n := len(fill(t, s)); n != 90 {
			t.Errorf("expiry made room for %d games, want 90", n)
		}
	})
}

func TestChallengesStayInsideTheBudgetAndAreFreed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const budget = 20_000
		ctx := t.Context()
		s := store.NewMemory(ctx, time.Hour, budget)
		challenge := storetest.OpenChallenge(t, s, rules.ChallengeOptions{OpenSeconds: new(60)})
		var err error
		for err == nil {
			_, _, err = s.UpdateChallenge(ctx, challenge.ID, uuid.New(), storetest.Join("Ada"))
		}
		if !errors.Is(err, store.ErrFull) || s.Bytes() > budget {
			t.Errorf("%v at %d bytes", err, s.Bytes())
		}
		if _, _, err := s.CreateChallenge(ctx, storetest.NewChallenge(t, rules.ChallengeOptions{}, time.Hour)); !errors.Is(err, store.ErrFull) {
			t.Errorf("a new challenge in a full store: %v", err)
		}
		time.Sleep(time.Hour + 2*time.Minute)
		if s.Bytes() != 0 {
			t.Errorf("%d bytes are still counted", s.Bytes())
		}
	})
}

func TestRemovalGivesItsRoomBack(t *testing.T) {
	storetest.RemovalGivesItsRoomBack(t, store.NewMemory(t.Context(), time.Hour, 1<<20))
}
