package redisstore

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/google/uuid"

	"codebreaker/internal/store"
)

func TestErrorsHoldNoID(t *testing.T) {
	id := uuid.New()
	err := translate(errors.New("NOPERM no permissions to access the '" + gameKey(id) + "' key"))
	if !errors.Is(err, store.ErrUnavailable) || strings.Contains(err.Error(), id.String()) {
		t.Error(err)
	}
}

func TestLongestLifetimeDoesNotOverflow(t *testing.T) {
	now := time.Now()
	expires := now.Add(30 * 24 * time.Hour).Add(math.MaxInt64)
	if got, want := lifetimeMillis(now, expires), int64(30*24*3_600_000+math.MaxInt64/1_000_000); got < want || got > want+1 {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestEverySlotHasAProbeKey(t *testing.T) {
	if got := slotOf("123456789"); got != 0x31c3 { // the check value of this CRC
		t.Errorf("got slot %d", got)
	}
	slots := map[int]bool{}
	for n := range 200_000 {
		slots[slotOf(probeKey(n))] = true
	}
	if key := probeKeyIn(redis.ClusterSlot{Start: 7, End: 7}); len(slots) != clusterSlots || slotOf(key) != 7 {
		t.Errorf("%d slots have a key, and that of slot 7 is %s", len(slots), key)
	}
}
