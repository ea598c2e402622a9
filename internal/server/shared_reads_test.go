package server

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
)

func TestReadersShareOnlyAReadThatBeginsAfterThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fetches atomic.Int32
		reads := newSharedReads(func(context.Context, uuid.UUID) (*encodedReply, error) {
			defer time.Sleep(10 * time.Millisecond)
			return &encodedReply{json: fmt.Append(nil, fetches.Add(1))}, nil
		})
		var readers sync.WaitGroup
		for i := range 50 {
			readers.Go(func() {
				if got, want := string(must(reads.read(t.Context(), uuid.Nil)).json), strconv.Itoa(min(i+1, 2)); got != want {
					t.Errorf("reader %d got read %s, want %s", i, got, want)
				}
			})
			time.Sleep(time.Millisecond)
		}
		readers.Wait()
		time.Sleep(time.Second)
		reads.mu.Lock()
		defer reads.mu.Unlock()
		if len(reads.waiting)+len(reads.running) != 0 {
			t.Error("an idle challenge is remembered")
		}
	})
}

func TestPanicInASharedReadIsAnError(t *testing.T) {
	reads := newSharedReads(func(context.Context, uuid.UUID) (*encodedReply, error) { panic("loose wire") })
	if _, err := reads.read(t.Context(), uuid.Nil); err == nil {
		t.Error("no error")
	}
}
