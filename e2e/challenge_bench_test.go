package e2e

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"
)

const endlessChallenge = `{` + hugeBoard + `,"max_guesses":10000}`

const wrongGuess = `{"guess":"0000000000"}`

func startQuiet(b *testing.B, flags []string) *process {
	return startAPI(b, append([]string{"-log-level", "warn"}, flags...)...)
}

// BenchmarkPolling has 300 players of one challenge poll each second, and guess every five.
func BenchmarkPolling(b *testing.B) {
	const players, seconds = 300, 20
	eachStore(b, func(b *testing.B, flags []string) {
		api := startAPI(b, flags...)
		challenge := api.connect().newChallenge(endlessChallenge)
		conns, games := make([]*conn, players), make([]string, players)
		for i := range conns {
			conns[i] = api.connect()
			games[i] = conns[i].join(challenge, fmt.Sprint("Player ", i))
		}
		latencies := make([][]time.Duration, players)
		var wg sync.WaitGroup
		start, cpu := time.Now(), api.cpu()
		for i, c := range conns {
			wg.Go(func() {
				for second := range seconds {
					time.Sleep(time.Until(start.Add(time.Duration(second*players+i) * time.Second / players)))
					if sent := time.Now(); (second+i)%5 == 0 {
						c.ok("POST", games[i]+"/guesses", wrongGuess)
						latencies[i] = append(latencies[i], time.Since(sent))
					}
					c.ok("GET", challenge, "") // the standings change between any two polls, so an ETag would save nothing
				}
			})
		}
		wg.Wait()
		b.ReportMetric(100*float64(api.cpu()-cpu)/float64(time.Since(start)), "%-of-a-core")
		b.ReportMetric(percentile(slices.Concat(latencies...), 99).Seconds()*1000, "guess-p99-ms")
	})
}

func BenchmarkFullStandings(b *testing.B) {
	const reads = 100
	eachStore(b, func(b *testing.B, flags []string) {
		api := startQuiet(b, flags)
		c := api.connect()
		challenge := c.newChallenge("")
		for i := range 1000 {
			c.join(challenge, fmt.Sprint("Player ", i))
		}
		cpu := api.cpu()
		for range reads {
			c.ok("GET", challenge, "")
		}
		b.ReportMetric((api.cpu()-cpu).Seconds()*1000/reads, "CPU-ms/read")
	})
}

// BenchmarkGuessInAChallenge gives two servers the same guesses in alternating slices.
func BenchmarkGuessInAChallenge(b *testing.B) {
	const slices, guessesPerSlice = 40, 100
	eachStore(b, func(b *testing.B, flags []string) {
		plain, inChallenge := newLoad(startQuiet(b, flags), leanClient), newLoad(startQuiet(b, forAnotherServer(b, flags)), leanClient)
		c, games := plain.server.connect(), map[*load][]string{}
		host := inChallenge.server.connect()
		challenge := host.newChallenge(endlessChallenge)
		for i := range loadConnections {
			games[plain] = append(games[plain], c.newGame(endlessChallenge))
			games[inChallenge] = append(games[inChallenge], host.join(challenge, fmt.Sprint("Player ", i)))
		}
		for range slices {
			for _, l := range []*load{plain, inChallenge} {
				var wg sync.WaitGroup
				for i, send := range l.senders {
					wg.Go(func() {
						for range guessesPerSlice {
							send("POST", games[l][i]+"/guesses", wrongGuess)
						}
					})
				}
				wg.Wait()
			}
		}
		b.ReportMetric(float64(inChallenge.server.cpu()-inChallenge.startupCPU)/float64(plain.server.cpu()-plain.startupCPU), "CPU/plain")
	})
}

// BenchmarkChallengeMemory measures challenges of 1,000 players whose games have no guesses.
func BenchmarkChallengeMemory(b *testing.B) {
	measure := func(b *testing.B, api *process, players int, bytes func() float64) {
		c, games := api.connect(), make([]string, players)
		growth := func(step func(i int)) float64 {
			before, peak := bytes(), 0.0
			for i := range players {
				if step(i); i%1000 == 999 {
					peak = max(peak, bytes())
				}
			}
			return (peak - before) / float64(players)
		}
		var challenge string
		b.ReportMetric(growth(func(i int) {
			if i%1000 == 0 {
				challenge = c.newChallenge(`{"rounds":2}`)
			}
			games[i] = c.join(challenge, fmt.Sprint("Player ", i))
		}), "B/player+round")
		b.ReportMetric(growth(func(i int) {
			c.giveUp(games[i])
			c.next(games[i])
		}), "B/round")
	}
	b.Run("memory", func(b *testing.B) {
		api := startQuiet(b, nil)
		measure(b, api, 60_000, api.residentBytes)
	})
	b.Run("Redis", func(b *testing.B) {
		r := startRedis(b)
		measure(b, startOnRedis(b, r), 10_000, func() float64 { return r.info("used_memory") })
	})
}
