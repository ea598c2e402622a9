package filestore

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

func openWithTimeout(t *testing.T, timeout time.Duration) *Store {
	config := configFor(newPath(t))
	config.Timeout = timeout
	return must(Open(config))
}

func expectStalled(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, store.ErrUnavailable) || !strings.Contains(fmt.Sprint(err), "disk has not answered") {
		t.Errorf("got %v, want a stalled disk", err)
	}
}

func TestStalledDiskIsAnOutageThatHeals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), openWithTimeout(t, 5*time.Second)
		id := storetest.Create(t, s, endless)
		release, start := holdCommit(s), time.Now()
		check(t, s.Ping(ctx), nil)
		expectStalled(t, guessIn(t, s, id, "2")())
		expectStalled(t, s.Ping(ctx))
		if waited := time.Since(start); waited != 5*time.Second || must(s.Get(ctx, id)).Game.Played() != 0 {
			t.Errorf("the guess waited for %v, or was played", waited)
		}

		release()
		check(t, guessIn(t, s, id, "2")(), nil)
		check(t, errors.Join(s.Ping(ctx), s.Close()), nil)
	})
}

func TestWriteThatHasGivenUpNeverRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openWithTimeout(t, 5*time.Second)
		slowWrite := func() error {
			return s.writeUntil(nil, func(*transaction) error { time.Sleep(time.Minute); return nil })
		}
		ran := false
		errs := inOneBatch(s, slowWrite, func() error {
			return s.write(func(*transaction) error { ran = true; return nil })
		})
		if expectStalled(t, errs[1]); ran {
			t.Error("the write ran after it had returned")
		}
		check(t, s.Close(), nil)
	})
}

func TestCloseGivesUpOnAStalledDisk(t *testing.T) {
	for stalledFor, want := range map[time.Duration]time.Duration{0: 5 * time.Second, time.Minute: 0} {
		synctest.Test(t, func(t *testing.T) {
			s := openWithTimeout(t, 5*time.Second)
			defer holdCommit(s)()
			time.Sleep(stalledFor)
			start := time.Now()
			if check(t, s.Close(), nil); time.Since(start) != want {
				t.Errorf("after a stall of %v, Close took %v", stalledFor, time.Since(start))
			}
		})
	}
}

// A commit that grows the file waits for every open read, and meanwhile lets no new read begin.
func TestReadGivesUpOnACommitThatHoldsItsLock(t *testing.T) {
	s := openWithTimeout(t, 50*time.Millisecond)
	open := must(s.db.Begin(false))
	grown := make(chan error)
	go func() {
		grown <- s.writeUntil(nil, func(tx *transaction) error { tx.put(metaBucket, probeName, make([]byte, 1<<20)); return nil })
	}()
	var err error
	for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); {
		_, err = s.DailyKey(t.Context())
	}
	expectStalled(t, err)
	check(t, errors.Join(open.Rollback(), <-grown, s.Close()), nil)
}
