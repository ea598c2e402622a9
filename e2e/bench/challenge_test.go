package bench

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"codebreaker/e2e/harness"
)

const endlessChallenge = `{` + harness.HugeBoard + `,"max_guesses":10000}`

func BenchmarkFullStandings(b *testing.B) {
	const reads = 100
	harness.EachStore(b, func(b *testing.B, flags []string) {
		api := startQuiet(b, flags)
		c := api.Connect()
		challenge := c.NewChallenge("")
		for i := range 1000 {
			c.Join(challenge, fmt.Sprint("Player ", i))
		}
		cpu := api.CPU()
		for range reads {
			c.OK("GET", challenge, "")
		}
		b.ReportMetric((api.CPU()-cpu).Seconds()*1000/reads, "CPU-ms/read")
	})
}

// BenchmarkGuessInAChallenge gives three servers the same guesses in alternating slices.
func BenchmarkGuessInAChallenge(b *testing.B) {
	const slices, guessesPerSlice = 20, 100
	harness.EachStore(b, func(b *testing.B, flags []string) {
		newServer := func() *harness.Load {
			return harness.NewLoad(startQuiet(b, forAnotherServer(b, flags)), harness.LeanClient)
		}
		plain, unhosted, hosted := newServer(), newServer(), newServer()
		games := map[*harness.Load][]string{}
		for l, challenge := range map[*harness.Load]string{
			unhosted: unhosted.Server.Connect().NewChallenge(endlessChallenge),
			hosted:   hosted.Server.Connect().Host(harness.HugeBoard + `,"max_guesses":10000`).Challenge,
		} {
			for i := range harness.LoadConnections {
				games[l] = append(games[l], l.Server.Connect().Join(challenge, fmt.Sprint("Player ", i)))
			}
		}
		for range harness.LoadConnections {
			games[plain] = append(games[plain], plain.Server.Connect().NewGame(endlessChallenge))
		}
		cpu := map[*harness.Load]float64{}
		for range slices {
			for l, paths := range games {
				cpu[l] += l.Server.CPUOf(1, func(int) {
					var wg sync.WaitGroup
					for i, send := range l.Senders {
						wg.Go(func() {
							for range guessesPerSlice {
								send("POST", paths[i]+"/guesses", harness.WrongGuess)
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
	measure := func(b *testing.B, api *harness.Process, players int, bytes func() float64) {
		c, games := api.Connect(), make([]string, players)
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
				challenge = c.NewChallenge(`{"rounds":2}`)
			}
			games[i] = c.Join(challenge, fmt.Sprint("Player ", i))
		}), "B/player+round")
		b.ReportMetric(growth(func(i int) {
			c.GiveUp(games[i])
			c.Next(games[i])
		}), "B/round")
	}
	b.Run("memory", func(b *testing.B) {
		api := startQuiet(b, nil)
		measure(b, api, 60_000, api.ResidentBytes)
	})
	b.Run("Redis", func(b *testing.B) {
		r := harness.StartRedis(b)
		measure(b, startOnRedis(b, r), 10_000, func() float64 { return r.Info("used_memory") })
	})
}

// forAnotherServer returns flags from eachStore that a second server can use beside the first.
func forAnotherServer(t testing.TB, flags []string) []string {
	if len(flags) > 0 && strings.HasPrefix(flags[1], "file:") {
		return []string{"-store", harness.NewFile(t)}
	}
	return flags
}
