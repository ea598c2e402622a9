package bench

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

// BenchmarkHostsChange sets the server's CPU for a PATCH beside that for a read, with 1,000 players.
// It then closes the challenge, with all of them in play.
func BenchmarkHostsChange(b *testing.B) {
	harness.EachStore(b, func(b *testing.B, flags []string) {
		api := startQuiet(b, flags)
		c := api.Connect()
		h := c.Host(`"rounds":1`)
		harness.Deployment{api}.Race(1000, h.Challenge+"/games", func(i int) string { return harness.JoinBody(fmt.Sprint("Player ", i)) })
		var changing, reading time.Duration
		for range 5 {
			changing += api.CPUOf(20, func(i int) { h.Change(fmt.Sprintf(`{"locked":%t}`, i%2 == 0)) })
			reading += api.CPUOf(20, func(int) { c.OK("GET", h.Challenge, "") })
		}
		b.ReportMetric(float64(changing)/float64(reading), "CPU/read")

		start := time.Now()
		h.Change(`{"status":"closed"}`)
		b.ReportMetric(time.Since(start).Seconds(), "close-s")
		readingClosed := api.CPUOf(100, func(int) { c.OK("GET", h.Challenge, "") })
		b.ReportMetric(float64(readingClosed)/float64(reading), "closed-read/read")
	})
}

// BenchmarkRoom has 300 players poll once a second while they wait for the start. All then
// play from the same instant: each takes 2 to 7 seconds over a first guess, and 5 over each other.
func BenchmarkRoom(b *testing.B) {
	const players, waitingSeconds, seconds = 300, 5, 25
	harness.EachStore(b, func(b *testing.B, flags []string) {
		api := harness.StartAPI(b, flags...)
		h := api.Connect().Host(harness.HugeBoard + `,"wait_for_start":true`)
		conns, games := make([]*harness.Conn, players), make([]string, players)
		for i := range conns {
			conns[i] = api.Connect()
			games[i] = conns[i].Join(h.Challenge, fmt.Sprint("Player ", i))
		}
		latencies := make([][]time.Duration, players)
		start, cpu := time.Now(), api.CPU()
		startsAt := must(time.Parse(time.RFC3339, h.Change(fmt.Sprintf(`{"start_in_seconds":%d}`, waitingSeconds)).StartsAt))
		var wg sync.WaitGroup
		for i, c := range conns {
			reader := api.Connect()
			wg.Go(func() {
				time.Sleep(time.Until(startsAt))
				reader.OK("GET", games[i], "")
			})
			wg.Go(func() {
				for second := range seconds {
					time.Sleep(time.Until(start.Add(time.Duration(second*players+i) * time.Second / players)))
					if sent := time.Now(); second >= waitingSeconds+2 && (second+i)%5 == 0 {
						c.OK("POST", games[i]+"/guesses", harness.WrongGuess)
						latencies[i] = append(latencies[i], time.Since(sent))
					}
					c.OK("GET", h.Challenge, "")
				}
			})
		}
		wg.Wait()
		b.ReportMetric(100*float64(api.CPU()-cpu)/float64(time.Since(start)), "%-of-a-core")
		b.ReportMetric(harness.Percentile(slices.Concat(latencies...), 99).Seconds()*1000, "guess-p99-ms")
	})
}
