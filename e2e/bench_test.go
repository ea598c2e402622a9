package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func BenchmarkRequests(b *testing.B) {
	b.Run("standard client", func(b *testing.B) { compareServers(b, standardClient) })
	b.Run("lean client", func(b *testing.B) { compareServers(b, leanClient) })
}

// compareServers gives the servers the same games in alternating slices, so
// that the machine's ups and downs fall on all alike.
func compareServers(b *testing.B, client func(*process) sender) {
	const slices, gamesPerSlice = 60, 400
	servers := []struct {
		name string
		*load
	}{
		{"bare Echo", newLoad(startProgram(b, "bare"), client)},
		{"memory", newLoad(startAPI(b, "-log-level", "warn"), client)},
		{"memory, request log", newLoad(startAPI(b), client)},
		{"memory, metrics, rate limit", newLoad(startAPI(b, "-log-level", "warn", "-metrics-addr", freeAddr(), "-rate-limit", "1000000"), client)},
		{"Redis", newLoad(startOnRedis(b, startRedis(b)), client)},
	}
	for range slices {
		for _, s := range servers {
			s.playGames(gamesPerSlice, 8)
		}
	}
	fmt.Printf("\n%-28s %10s %8s %12s %7s\n", "server", "requests/s", "p99", "CPU/request", "× bare")
	for _, s := range servers {
		fmt.Printf("%-28s %10.0f %8v %12v %7.2f\n", s.name, float64(len(s.latencies))/s.elapsed.Seconds(),
			percentile(s.latencies, 99).Round(10*time.Microsecond), s.cpuPerRequest().Round(10*time.Nanosecond),
			float64(s.cpuPerRequest())/float64(servers[0].cpuPerRequest()))
	}
}

const endless = `{"code":"1234","max_guesses":10000}`

func startOnRedis(b *testing.B, r redisServer) *process {
	return startAPI(b, "-log-level", "warn", "-store", r.url())
}

func (r redisServer) info(name string) float64 {
	_, rest, _ := strings.Cut(must(r.client.Info(r.Context()).Result()), "\n"+name+":")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}

// BenchmarkRedis reports what games cost Redis itself, by its own accounts.
func BenchmarkRedis(b *testing.B) {
	const games = 50_000
	r := startRedis(b)
	api := startOnRedis(b, r)
	used, cpu := r.info("used_memory"), r.cpu()
	newLoad(api, leanClient).playGames(games, 9)
	b.ReportMetric((r.info("used_memory")-used)/games, "B/game")
	b.ReportMetric(float64((r.cpu()-cpu).Microseconds())/games, "CPU-µs/game")

	c, received := api.connect(), r.info("total_net_input_bytes")
	long := c.newGame(endless)
	for turn := 1; turn <= 10_000; turn++ {
		c.ok("POST", long+"/guesses", guessBody("1122", turn))
	}
	b.ReportMetric((r.info("total_net_input_bytes")-received)/1e6, "MB-sent/long-game")
}

// BenchmarkResidentMemory reports the growth over the idle server. It takes the
// highest of the readings on the way, since the garbage collector works in waves.
func BenchmarkResidentMemory(b *testing.B) {
	const step = 10_000
	api := startAPI(b, "-log-level", "warn", "-max-memory-mb", "2048")
	idle, peak, l := api.residentBytes(), 0.0, newLoad(api, leanClient)
	b.ReportMetric(idle/1e6, "idle-MB")
	for games := step; games <= 200_000; games += step {
		l.playGames(step, 9)
		peak = max(peak, api.residentBytes())
		if games%100_000 == 0 {
			b.ReportMetric((peak-idle)/float64(games), fmt.Sprintf("B/game@%d", games))
		}
	}
}

// BenchmarkPlayBesideAFullSolver times guesses while sixteen clients ask for hints that no cache can hold.
func BenchmarkPlayBesideAFullSolver(b *testing.B) {
	api := startAPI(b, "-log-level", "error")
	var asked atomic.Int64
	var done atomic.Bool
	var askers sync.WaitGroup
	for range 16 {
		c := api.connect()
		askers.Go(func() {
			for !done.Load() {
				n := asked.Add(1)
				body := fmt.Sprintf(`{"length":%d,"alphabet":"0123456789","remaining_guesses":%d}`, 4+n%7, 10+n%9000)
				must(c.do("POST", "/hints", body))
			}
		})
	}
	eventually(b, "a full solver", func() bool { return asked.Load() > 16 })
	l := newLoad(api, standardClient)
	l.playGames(10_000, 8)
	done.Store(true)
	askers.Wait()
	b.ReportMetric(percentile(l.latencies, 99).Seconds()*1000, "p99-ms")
}

func BenchmarkLateGuess(b *testing.B) {
	eachStore(b, func(b *testing.B, flags []string) { compareLateGuesses(b, startQuiet(b, flags)) })
}

// compareLateGuesses alternates the last thousand turns of a 10,000-guess game with first turns of new games.
func compareLateGuesses(b *testing.B, api *process) {
	c := api.connect()
	timeGuess := func(game string, turn int) time.Duration {
		start := time.Now()
		c.ok("POST", game+"/guesses", guessBody("1122", turn))
		return time.Since(start)
	}
	var first, late []time.Duration
	long := c.newGame(endless)
	for turn := 1; turn <= 10_000; turn++ {
		if elapsed := timeGuess(long, turn); turn > 9000 {
			late, first = append(late, elapsed), append(first, timeGuess(c.newGame(endless), 1))
		}
	}
	b.ReportMetric(float64(percentile(late, 50))/float64(percentile(first, 50)), "late/first")
}
