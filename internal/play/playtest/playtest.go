// Package playtest checks the use cases on any store, with several servers whose clocks differ.
package playtest

import (
	"testing"
	"time"

	"codebreaker/internal/play"
	"codebreaker/internal/store"
)

// ttl is so long that a clock in the past makes no game expire.
const ttl = 100 * 365 * 24 * time.Hour

// serviceMaker returns a service with a clock and a connection of its own.
type serviceMaker func(clock func() time.Time) *play.Service

// Run runs the checks. Each call of connect stands for another server on the same store.
func Run(t *testing.T, connect func() store.Store) {
	newService := func(clock func() time.Time) *play.Service {
		return play.New(play.Config{Store: connect(), TTL: ttl, Now: clock})
	}
	at := func(now time.Time) *play.Service { return newService(func() time.Time { return now }) }
	t.Run("play races the close", func(t *testing.T) { playRacesTheClose(t, at) })
	t.Run("closed standings are final", func(t *testing.T) { closedStandingsAreFinal(t, at, connect()) })
	t.Run("hosted play equals a naive model", func(t *testing.T) { hostedPlayEqualsANaiveModel(t, newService) })
	t.Run("a guess races the deadline", func(t *testing.T) { guessRacesTheDeadline(t, at) })
	t.Run("a round's clock starts with its seat", func(t *testing.T) { clockStartsWithTheSeat(t, connect()) })
	t.Run("daily dates", func(t *testing.T) { dailyDates(t, at) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
