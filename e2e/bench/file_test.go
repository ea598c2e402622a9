package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/e2e/harness"
	"codebreaker/internal/rules"
	"codebreaker/internal/store/filestore"
	"codebreaker/internal/store/storetest"
)

// fileOfGames returns the value of -store for a file with that many classic games of
// five guesses. It fills the file through the store, which is quicker than HTTP.
func fileOfGames(b *testing.B, games int64) string {
	file := harness.NewFile(b)
	s := must(filestore.Open(filestore.Config{Path: strings.TrimPrefix(file, "file:"), Budget: 1 << 30}))
	defer s.Close()
	var made atomic.Int64
	var players sync.WaitGroup
	for range 64 {
		players.Go(func() {
			for made.Add(1) <= games {
				id := storetest.CreateFor(b, s, rules.Options{Code: new("1234")}, 24*time.Hour)
				// Guesses made at once share a commit, and so write their page once.
				var guesses sync.WaitGroup
				for range 5 {
					guesses.Go(func() {
						if err := storetest.UpdateFor(b, s, id, storetest.Guess("1122"), 24*time.Hour); err != nil {
							b.Error(err)
						}
					})
				}
				guesses.Wait()
			}
		})
	}
	players.Wait()
	return file
}

// guessesPerSecond has each client guess as fast as it can, in a game of its own.
func guessesPerSecond(api *harness.Process, clients int) float64 {
	conns, games := make([]*harness.Conn, clients), make([]string, clients)
	for i := range conns {
		conns[i] = api.Connect()
		defer conns[i].Close()
		games[i] = conns[i].NewGame(harness.Endless)
	}
	var played atomic.Int64
	var wg sync.WaitGroup
	start := time.Now()
	for i, c := range conns {
		wg.Go(func() {
			for turn := 1; turn <= 10_000 && time.Since(start) < time.Second; turn++ {
				c.OK("POST", games[i]+"/guesses", harness.GuessBody("1122", turn))
				played.Add(1)
			}
		})
	}
	wg.Wait()
	return float64(played.Load()) / time.Since(start).Seconds()
}

// BenchmarkFileStore compares the durable stores in interleaved rounds, and reports medians.
func BenchmarkFileStore(b *testing.B) {
	const games, rounds = 1_000_000, 9
	full := fileOfGames(b, games)
	b.ReportMetric(float64(must(os.Stat(strings.TrimPrefix(full, "file:"))).Size())/games, "B/game")
	start := time.Now()
	onFull := startQuiet(b, []string{"-store", full, "-backup-dir", "off"}) // the backup is timed apart, below
	onFull.Connect().OK("GET", "/readyz", "")
	b.ReportMetric(time.Since(start).Seconds(), "start-s")

	servers := []struct {
		name string
		api  *harness.Process
	}{
		{"empty file", startQuiet(b, []string{"-store", harness.NewFile(b)})},
		{"a million games", onFull},
		{"Redis, appendfsync always", startOnRedis(b, harness.StartRedis(b, harness.Durable...))},
	}
	one, many := make([][]float64, len(servers)), make([][]float64, len(servers))
	for range rounds {
		for i, s := range servers {
			one[i], many[i] = append(one[i], guessesPerSecond(s.api, 1)), append(many[i], guessesPerSecond(s.api, 32))
		}
	}
	fmt.Printf("\n%-28s %10s %10s\n", "guesses a second", "1 client", "32 clients")
	for i, s := range servers {
		fmt.Printf("%-28s %10.0f %10.0f\n", s.name, harness.Percentile(one[i], 50), harness.Percentile(many[i], 50))
	}
	onFull.Stop()
	compareGuessesDuringABackup(b, full)
}

// compareGuessesDuringABackup has one client guess from the start of a server until its first backup is done,
// and then for as long again with no backup.
func compareGuessesDuringABackup(b *testing.B, file string) {
	dir := b.TempDir()
	c := startQuiet(b, []string{"-store", file, "-backup-dir", dir}).Connect()
	c.OK("GET", "/readyz", "")
	slowestGuessUntil := func(done func() bool) (slowest time.Duration) {
		for !done() {
			game := c.NewGame(harness.Endless)
			for range 50 {
				start := time.Now()
				c.OK("POST", game+"/guesses", harness.GuessBody("1122", 0))
				slowest = max(slowest, time.Since(start))
			}
		}
		return slowest
	}
	start := time.Now()
	during := slowestGuessUntil(func() bool { return len(must(filepath.Glob(filepath.Join(dir, "*.db")))) > 0 })
	took := time.Since(start)
	after := slowestGuessUntil(func() bool { return time.Since(start) > 2*took })
	b.ReportMetric(took.Seconds(), "backup-s")
	b.ReportMetric(during.Seconds()*1000, "slowest-ms-in-backup")
	b.ReportMetric(after.Seconds()*1000, "slowest-ms-otherwise")
}

// BenchmarkSync times the disk alone. A commit of the file store syncs twice.
func BenchmarkSync(b *testing.B) {
	file := must(os.Create(filepath.Join(b.TempDir(), "page")))
	defer file.Close()
	times := make([]time.Duration, 500)
	for i := range times {
		must(file.WriteAt(make([]byte, 4096), 0))
		start := time.Now()
		if err := file.Sync(); err != nil {
			b.Fatal(err)
		}
		times[i] = time.Since(start)
	}
	b.ReportMetric(harness.Percentile(times, 50).Seconds()*1000, "median-ms")
	b.ReportMetric(harness.Percentile(times, 99).Seconds()*1000, "p99-ms")
}
