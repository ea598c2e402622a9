package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestPlayGoesOnWithoutALog(t *testing.T) {
	for name, isClosed := range map[string]bool{"blocked": false, "closed": true} {
		t.Run(name, func(t *testing.T) {
			reader, writer, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer reader.Close()
			defer writer.Close()
			if isClosed {
				reader.Close()
			}
			scraper := &conn{addr: freeAddr()}
			defer scraper.close()
			api := newProgram(t, "api", "-metrics-addr", scraper.addr, "-log-format", "json")
			api.stderr = writer
			api.start()

			players := newLoad(api, leanClient)
			eventually(t, "dropped lines", func() bool {
				players.playGames(200, 8)
				return !strings.Contains(scraper.ok("GET", "/metrics", "").String(), "\ncodebreaker_log_lines_dropped_total 0\n")
			})
			players.playGames(10, 8)
			api.stop() // which checks the exit status
		})
	}
}

// longGame returns the path of a game of 9,999 guesses.
func longGame(api *process, code string) string {
	c := api.connect()
	defer c.close()
	game := c.newGame(`{"max_guesses":10000,"code":"` + code + `"}`)
	for range 9999 {
		c.ok("POST", game+"/guesses", guessBody(strings.Repeat("1", len(code)), 0))
	}
	return game
}

// dialStalled opens a connection that the test will not read. It has the small
// packets of a real network, without which the kernel would buffer a whole reply.
func dialStalled(api *process) net.Conn {
	dialer := net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 1400)
			_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096)
		})
	}}
	tcp := must(dialer.Dial("tcp", api.addr))
	api.Cleanup(func() { tcp.Close() })
	return tcp
}

// stall sends a request, and reads only the first byte of the reply.
func stall(tcp net.Conn, path string) {
	must(io.WriteString(tcp, "GET "+path+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	must(tcp.Read(make([]byte, 1)))
}

// residentBesideStalledReaders returns the server's memory once that many clients are stuck on a long game.
func residentBesideStalledReaders(api *process, code string, readers int) float64 {
	game := longGame(api, code)
	for range readers {
		stall(dialStalled(api), game)
	}
	c, peak := api.connect(), 0.0
	for range 20 {
		if got := c.ok("GET", game, "").answer(); len(got.Guesses) != 9999 {
			api.Errorf("another reader got %d guesses", len(got.Guesses))
		}
		peak = max(peak, api.residentBytes())
	}
	return peak
}

func BenchmarkStalledReaders(b *testing.B) {
	eachStore(b, func(b *testing.B, flags []string) {
		for _, code := range []string{"1234", "1234561234"} {
			api := startAPI(b, append(flags, "-log-level", "error")...)
			b.ReportMetric(residentBesideStalledReaders(api, code, 1000)/1e6, fmt.Sprintf("MB@%d-digits", len(code)))
			api.kill() // a drain would wait for the readers
		}
	})
}

// BenchmarkStalledStandings has 1,000 clients ask, over eight seconds, for the
// standings of twenty full challenges with long names. None of them reads.
func BenchmarkStalledStandings(b *testing.B) {
	const clients, duration = 1000, 8 * time.Second
	eachStore(b, func(b *testing.B, flags []string) {
		api := startAPI(b, append(flags, "-log-level", "error")...)
		defer api.kill() // a drain would wait for the readers
		challenges := make([]string, 20)
		for i := range challenges {
			challenges[i] = api.connect().newChallenge("")
			deployment{api}.race(1000, challenges[i]+"/games", func(n int) string {
				return entry(fmt.Sprintf("%s%03d", strings.Repeat("<", 29), n)) // JSON takes six bytes for a <
			})
		}
		start, peak := time.Now(), 0.0
		for i := range clients {
			time.Sleep(time.Until(start.Add(duration * time.Duration(i) / clients)))
			must(io.WriteString(dialStalled(api), "GET "+challenges[i%len(challenges)]+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
			peak = max(peak, api.residentBytes())
		}
		api.connect().standings(challenges[0])
		b.ReportMetric(max(peak, api.residentBytes())/1e6, "MB")
	})
}

func TestStalledReaderDoesNotSpoilTheExit(t *testing.T) {
	t.Parallel()
	api := startAPI(t)
	game, tcp := longGame(api, "1234"), dialStalled(api)
	api.connect().ok("GET", "/healthz", "") // the server accepts in order, so it has the other connection too
	api.signal(syscall.SIGTERM)
	api.awaitLog("draining")
	stall(tcp, game)
	if err := api.cmd.Wait(); err != nil || !strings.Contains(api.log(), "level=WARN") {
		t.Errorf("exit: %v, and the log ends with\n%s", err, api.logTail())
	}
}
