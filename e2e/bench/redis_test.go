package bench

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

// BenchmarkRedis reports what games cost Redis itself, by its own accounts.
func BenchmarkRedis(b *testing.B) {
	const games = 50_000
	r := harness.StartRedis(b)
	api := startOnRedis(b, r)
	used, cpu := r.Info("used_memory"), r.CPU()
	harness.NewLoad(api, harness.LeanClient).PlayGames(games, 9)
	b.ReportMetric((r.Info("used_memory")-used)/games, "B/game")
	b.ReportMetric(float64((r.CPU()-cpu).Microseconds())/games, "CPU-µs/game")

	c, received := api.Connect(), r.Info("total_net_input_bytes")
	long := c.NewGame(harness.Endless)
	for turn := 1; turn <= 10_000; turn++ {
		c.OK("POST", long+"/guesses", harness.GuessBody("1122", turn))
	}
	b.ReportMetric((r.Info("total_net_input_bytes")-received)/1e6, "MB-sent/long-game")
}

// BenchmarkDistantRedis has each client guess as fast as it can for five seconds, with Redis 20 ms away.
func BenchmarkDistantRedis(b *testing.B) {
	for _, clients := range []int{500, 2000} {
		b.Run(fmt.Sprint(clients, " clients"), func(b *testing.B) {
			distant := harness.StartDistant(b, harness.StartRedis(b), func() { time.Sleep(20 * time.Millisecond) })
			api := harness.StartAPI(b, "-log-level", "error", "-store", harness.StoreURL("redis", distant))
			var played, refusals atomic.Int64
			var wg sync.WaitGroup
			const duration = 5 * time.Second
			end := time.Now().Add(duration)
			for range clients {
				c := api.Connect()
				wg.Go(func() {
					for game := ""; time.Now().Before(end); {
						path, body := game+"/guesses", harness.GuessBody("1122", 0)
						if game == "" {
							path, body = "/games", harness.Endless
						}
						switch r := must(c.Do("POST", path, body)); {
						case r.Status != 201:
							refusals.Add(1)
						case game == "":
							game = "/games/" + r.Answer().ID
						default:
							played.Add(1)
						}
					}
				})
			}
			wg.Wait()
			b.ReportMetric(float64(played.Load())/duration.Seconds(), "guesses/s")
			b.ReportMetric(100*float64(refusals.Load())/float64(played.Load()+refusals.Load()), "refused-%")
		})
	}
}

func BenchmarkOutage(b *testing.B) {
	harness.EachOutage(func(name string, measure func(testing.TB) (time.Duration, time.Duration)) {
		b.Run(name, func(b *testing.B) {
			refusal, recovery := measure(b)
			b.ReportMetric(refusal.Seconds(), "slowest-503-s")
			b.ReportMetric(recovery.Seconds(), "recovery-s")
		})
	})
}

// BenchmarkPlayBesideAFrozenPrimary times guesses on the healthy nodes, while 300 others hang on the frozen one.
func BenchmarkPlayBesideAFrozenPrimary(b *testing.B) {
	nodes, url := harness.StartCluster(b)
	api := harness.StartAPI(b, "-store", url, "-log-level", "error")
	c := api.Connect()
	stuck, healthy := harness.GamesOnAndOff(c, nodes[2], 300)

	harness.Freeze.Begin(nodes[2].Process)
	defer harness.Freeze.End(nodes[2].Process)
	var hanging sync.WaitGroup
	var refusals atomic.Int64
	for _, game := range stuck {
		c := api.Connect()
		hanging.Go(func() {
			for range 2 {
				harness.Refused(b, c, "store_unavailable", "POST", game+"/guesses", harness.GuessBody("1122", 0))
				refusals.Add(1)
			}
		})
	}
	var slowest time.Duration
	for refusals.Load() < int64(2*len(stuck)) {
		for _, game := range healthy {
			start := time.Now()
			c.OK("POST", game+"/guesses", harness.GuessBody("1122", 0))
			slowest = max(slowest, time.Since(start))
		}
	}
	hanging.Wait()
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
