package redisstore

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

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
