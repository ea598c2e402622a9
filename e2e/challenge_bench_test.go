package e2e

import (
	"fmt"
	"sync"
	"testing"
)

const endlessChallenge = `{` + hugeBoard + `,"max_guesses":10000}`

const wrongGuess = `{"guess":"0000000000"}`

func startQuiet(b *testing.B, flags []string) *process {
	return startAPI(b, append([]string{"-log-level", "warn"}, flags...)...)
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

// BenchmarkGuessInAChallenge gives three servers the same guesses in alternating slices.
func BenchmarkGuessInAChallenge(b *testing.B) {
	const slices, guessesPerSlice = 20, 100
	eachStore(b, func(b *testing.B, flags []string) {
		newServer := func() *load { return newLoad(startQuiet(b, forAnotherServer(b, flags)), leanClient) }
		plain, unhosted, hosted := newServer(), newServer(), newServer()
		games := map[*load][]string{}
		for l, challenge := range map[*load]string{
			unhosted: unhosted.server.connect().newChallenge(endlessChallenge),
			hosted:   hosted.server.connect().host(hugeBoard + `,"max_guesses":10000`).challenge,
		} {
			for i := range loadConnections {
				games[l] = append(games[l], l.server.connect().join(challenge, fmt.Sprint("Player ", i)))
			}
		}
		for range loadConnections {
			games[plain] = append(games[plain], plain.server.connect().newGame(endlessChallenge))
		}
		cpu := map[*load]float64{}
		for range slices {
			for l, paths := range games {
				cpu[l] += l.server.cpuOf(1, func(int) {
					var wg sync.WaitGroup
					for i, send := range l.senders {
						wg.Go(func() {
							for range guessesPerSlice {
								send("POST", paths[i]+"/guesses", wrongGuess)
							}
						})
					}
					wg.Wait()
				}).Seconds()
			}
		}
		b.ReportMetric(cpu[unhosted]/cpu[plain], "challenge/plain")
		b.ReportMetric(cpu[hosted]/cpu[unhosted], "hosted/challenge")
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
