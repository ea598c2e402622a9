package bench

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

// stall sends a request, and reads only the first byte of the reply.
func stall(tcp net.Conn, path string) {
	must(io.WriteString(tcp, "GET "+path+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	must(tcp.Read(make([]byte, 1)))
}

// residentBesideStalledReaders returns the server's memory once that many clients are stuck on a long game.
func residentBesideStalledReaders(api *harness.Process, code string, readers int) float64 {
	game := harness.LongGame(api, code)
	for range readers {
		stall(harness.DialStalled(api), game)
	}
	c, peak := api.Connect(), 0.0
	for range 20 {
		if got := c.OK("GET", game, "").Answer(); len(got.Guesses) != 9999 {
			api.Errorf("another reader got %d guesses", len(got.Guesses))
		}
		peak = max(peak, api.ResidentBytes())
	}
	return peak
}

func BenchmarkStalledReaders(b *testing.B) {
	harness.EachStore(b, func(b *testing.B, flags []string) {
		for _, code := range []string{"1234", "1234561234"} {
			api := harness.StartAPI(b, append(flags, "-log-level", "error")...)
			b.ReportMetric(residentBesideStalledReaders(api, code, 1000)/1e6, fmt.Sprintf("MB@%d-digits", len(code)))
			api.Kill() // a drain would wait for the readers
		}
	})
}

// BenchmarkStalledStandings has 1,000 clients ask, over eight seconds, for the
// standings of twenty full challenges with long names. None of them reads.
func BenchmarkStalledStandings(b *testing.B) {
	const clients, duration = 1000, 8 * time.Second
	harness.EachStore(b, func(b *testing.B, flags []string) {
		api := harness.StartAPI(b, append(flags, "-log-level", "error")...)
		defer api.Kill() // a drain would wait for the readers
		challenges := make([]string, 20)
		for i := range challenges {
			challenges[i] = api.Connect().NewChallenge("")
			harness.Deployment{api}.Race(1000, challenges[i]+"/games", func(n int) string {
				return harness.JoinBody(fmt.Sprintf("%s%03d", strings.Repeat("<", 29), n)) // JSON takes six bytes for a <
			})
		}
		start, peak := time.Now(), 0.0
		for i := range clients {
			time.Sleep(time.Until(start.Add(duration * time.Duration(i) / clients)))
			must(io.WriteString(harness.DialStalled(api), "GET "+challenges[i%len(challenges)]+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
			peak = max(peak, api.ResidentBytes())
		}
		api.Connect().Standings(challenges[0])
		b.ReportMetric(max(peak, api.ResidentBytes())/1e6, "MB")
	})
}
