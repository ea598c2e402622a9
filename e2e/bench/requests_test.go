package bench

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

func BenchmarkRequests(b *testing.B) {
	b.Run("standard client", func(b *testing.B) { compareServers(b, harness.StandardClient) })
	b.Run("lean client", func(b *testing.B) { compareServers(b, harness.LeanClient) })
}

// compareServers gives the servers the same games in alternating slices, so
// that the machine's ups and downs fall on all alike.
func compareServers(b *testing.B, client func(*harness.Process) harness.Sender) {
	const slices, gamesPerSlice = 60, 400
	servers := []struct {
		name string
		*harness.Load
	}{
		{"bare Echo", harness.NewLoad(harness.StartProgram(b, "bare"), client)},
		{"memory", harness.NewLoad(harness.StartAPI(b, "-log-level", "warn"), client)},
		{"memory, request log", harness.NewLoad(harness.StartAPI(b), client)},
		{"memory, metrics, rate limit", harness.NewLoad(harness.StartAPI(b, "-log-level", "warn", "-metrics-addr", harness.ReserveAddr(b), "-rate-limit", "1000000"), client)},
		{"Redis", harness.NewLoad(startOnRedis(b, harness.StartRedis(b)), client)},
	}
	for range slices {
		for _, s := range servers {
			s.PlayGames(gamesPerSlice, 8)
		}
	}
	fmt.Printf("\n%-28s %10s %8s %12s %7s\n", "server", "requests/s", "p99", "CPU/request", "× bare")
	for _, s := range servers {
		fmt.Printf("%-28s %10.0f %8v %12v %7.2f\n", s.name, float64(len(s.Latencies))/s.Elapsed.Seconds(),
			harness.Percentile(s.Latencies, 99).Round(10*time.Microsecond), s.CPUPerRequest().Round(10*time.Nanosecond),
			float64(s.CPUPerRequest())/float64(servers[0].CPUPerRequest()))
	}
}

func startOnRedis(b *testing.B, r harness.Redis) *harness.Process {
	return harness.StartAPI(b, "-log-level", "warn", "-store", r.URL())
}

// BenchmarkResidentMemory reports the growth over the idle server. It takes the
// highest of the readings on the way, since the garbage collector works in waves.
func BenchmarkResidentMemory(b *testing.B) {
	const step = 10_000
	api := harness.StartAPI(b, "-log-level", "warn", "-max-memory-mb", "2048")
	idle, peak, l := api.ResidentBytes(), 0.0, harness.NewLoad(api, harness.LeanClient)
	b.ReportMetric(idle/1e6, "idle-MB")
	for games := step; games <= 200_000; games += step {
		l.PlayGames(step, 9)
		peak = max(peak, api.ResidentBytes())
		if games%100_000 == 0 {
			b.ReportMetric((peak-idle)/float64(games), fmt.Sprintf("B/game@%d", games))
		}
	}
}

// BenchmarkPlayBesideAFullSolver times guesses while sixteen clients ask for hints that no cache can hold.
func BenchmarkPlayBesideAFullSolver(b *testing.B) {
	api := harness.StartAPI(b, "-log-level", "error")
	var asked atomic.Int64
	var done atomic.Bool
	var askers sync.WaitGroup
	for range 16 {
		c := api.Connect()
		askers.Go(func() {
			for !done.Load() {
				n := asked.Add(1)
				body := fmt.Sprintf(`{"length":%d,"alphabet":"0123456789","remaining_guesses":%d}`, 4+n%7, 10+n%9000)
				must(c.Do("POST", "/hints", body))
			}
		})
	}
	harness.Eventually(b, "a full solver", func() bool { return asked.Load() > 16 })
	l := harness.NewLoad(api, harness.StandardClient)
	l.PlayGames(10_000, 8)
	done.Store(true)
	askers.Wait()
	b.ReportMetric(harness.Percentile(l.Latencies, 99).Seconds()*1000, "p99-ms")
}

func BenchmarkLateGuess(b *testing.B) {
	harness.EachStore(b, func(b *testing.B, flags []string) { compareLateGuesses(b, startQuiet(b, flags)) })
}

// compareLateGuesses alternates the last thousand turns of a 10,000-guess game with first turns of new games.
func compareLateGuesses(b *testing.B, api *harness.Process) {
	c := api.Connect()
	timeGuess := func(game string, turn int) time.Duration {
		start := time.Now()
		c.OK("POST", game+"/guesses", harness.GuessBody("1122", turn))
		return time.Since(start)
	}
	var first, late []time.Duration
	long := c.NewGame(harness.Endless)
	for turn := 1; turn <= 10_000; turn++ {
		if elapsed := timeGuess(long, turn); turn > 9000 {
			late, first = append(late, elapsed), append(first, timeGuess(c.NewGame(harness.Endless), 1))
		}
	}
	b.ReportMetric(float64(harness.Percentile(late, 50))/float64(harness.Percentile(first, 50)), "late/first")
}

func startQuiet(b *testing.B, flags []string) *harness.Process {
	return harness.StartAPI(b, append([]string{"-log-level", "warn"}, flags...)...)
}
