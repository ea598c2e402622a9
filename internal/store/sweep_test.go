package store

import (
	"runtime"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// BenchmarkExpiryStall reports the longest time for which a sweep holds a lock
// when a million games expire at once.
func BenchmarkExpiryStall(b *testing.B) {
	game, err := rules.NewGame(rules.Options{})
	if err != nil {
		b.Fatal(err)
	}
	var longest time.Duration
	for b.Loop() {
		m := NewMemory(b.Context(), time.Hour, 1<<40)
		for range 1_000_000 {
			if _, _, err := m.Create(b.Context(), State{ID: uuid.New(), Game: game, ExpiresAt: time.Now().Add(time.Hour)}); err != nil {
				b.Fatal(err)
			}
		}
		runtime.GC() // finish collecting the set-up's garbage
		for i := range m.shards {
			start := time.Now()
			m.sweep(&m.shards[i], start.Add(time.Hour))
			longest = max(longest, time.Since(start))
		}
		if used := m.Bytes(); used != 0 {
			b.Fatalf("%d bytes still in use", used)
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
