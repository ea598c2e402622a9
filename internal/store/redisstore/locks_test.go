package redisstore

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
)

func TestALockHoldsUpOnlyItsOwnGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		locks := &newStore(nil, 0).locks
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var id uuid.UUID
		var unlocks []func()
		for range 5000 {
			id = uuid.New()
			unlock, err := locks.lock(ctx, id)
			if err != nil {
				t.Fatalf("after %d other games: %v", len(unlocks), err)
			}
			unlocks = append(unlocks, unlock)
		}
		if _, err := locks.lock(ctx, id); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second lock on one game: %v", err)
		}
		for _, unlock := range unlocks {
			unlock()
		}
		if len(locks.inUse) != 0 {
			t.Errorf("%d locks are left", len(locks.inUse))
		}
	})
}
