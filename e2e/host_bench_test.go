package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

// BenchmarkHostsChange sets the server's CPU for a PATCH beside that for a read, with 1,000 players.
func BenchmarkHostsChange(b *testing.B) {
	eachStore(b, func(b *testing.B, flags []string) {
		api := startQuiet(b, flags)
		c := api.connect()
		h := c.host(`"rounds":1`)
		deployment{api}.race(1000, h.challenge+"/games", func(i int) string { return entry(fmt.Sprint("Player ", i)) })
		var changing, reading time.Duration
		for range 5 {
			changing += api.cpuOf(20, func(i int) { h.change(fmt.Sprintf(`{"locked":%t}`, i%2 == 0)) })
			reading += api.cpuOf(20, func(int) { c.ok("GET", h.challenge, "") })
		}
		b.ReportMetric(float64(changing)/float64(reading), "CPU/read")
	})
}

func (p *process) cpuOf(times int, work func(i int)) time.Duration {
	before := p.cpu()
	for i := range times {
		work(i)
	}
	return p.cpu() - before
}

// BenchmarkRoom has 300 players poll once a second while they wait for the start. All then
// play from the same instant: each takes 2 to 7 seconds over a first guess, and 5 over each other.
func BenchmarkRoom(b *testing.B) {
	const players, waitingSeconds, seconds = 300, 5, 25
	eachStore(b, func(b *testing.B, flags []string) {
		api := startAPI(b, flags...)
		h := api.connect().host(hugeBoard + `,"wait_for_start":true`)
		conns, games := make([]*conn, players), make([]string, players)
		for i := range conns {
			conns[i] = api.connect()
			games[i] = conns[i].join(h.challenge, fmt.Sprint("Player ", i))
		}
		latencies := make([][]time.Duration, players)
		start, cpu := time.Now(), api.cpu()
		startsAt := must(time.Parse(time.RFC3339, h.change(fmt.Sprintf(`{"start_in_seconds":%d}`, waitingSeconds)).StartsAt))
		var wg sync.WaitGroup
		for i, c := range conns {
			reader := api.connect()
			wg.Go(func() {
				time.Sleep(time.Until(startsAt))
				reader.ok("GET", games[i], "")
			})
			wg.Go(func() {
				for second := range seconds {
					time.Sleep(time.Until(start.Add(time.Duration(second*players+i) * time.Second / players)))
					if sent := time.Now(); second >= waitingSeconds+2 && (second+i)%5 == 0 {
						c.ok("POST", games[i]+"/guesses", wrongGuess)
						latencies[i] = append(latencies[i], time.Since(sent))
					}
					c.ok("GET", h.challenge, "")
				}
			})
		}
		wg.Wait()
		b.ReportMetric(100*float64(api.cpu()-cpu)/float64(time.Since(start)), "%-of-a-core")
		b.ReportMetric(percentile(slices.Concat(latencies...), 99).Seconds()*1000, "guess-p99-ms")
	})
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
	b.ReportMetric(percentile(times, 50).Seconds()*1000, "median-ms")
	b.ReportMetric(percentile(times, 99).Seconds()*1000, "p99-ms")
}
