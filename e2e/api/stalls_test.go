package api

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

func TestPlayGoesOnWithoutALog(t *testing.T) {
	t.Parallel()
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
			scraper := &harness.Conn{Addr: harness.ReserveAddr(t)}
			defer scraper.Close()
			api := harness.NewAPI(t, "-metrics-addr", scraper.Addr, "-log-format", "json")
			api.Stderr = writer
			api.Start()

			players := harness.NewLoad(api, harness.LeanClient)
			harness.Eventually(t, "dropped lines", func() bool {
				players.PlayGames(200, 8)
				return !strings.Contains(scraper.OK("GET", "/metrics", "").String(), "\ncodebreaker_log_lines_dropped_total 0\n")
			})
			players.PlayGames(10, 8)
			api.Stop() // which checks the exit status
		})
	}
}

func TestStalledReaderDoesNotSpoilTheExit(t *testing.T) {
	t.Parallel()
	url := harness.StartRedis(t).URL()
	game, api := harness.LongGame(harness.StartAPI(t, "-store", url), "1234"), harness.NewAPI(t, "-store", url)
	api.Timeouts.DrainGrace, api.Timeouts.Write = harness.Patience, time.Second
	api.Start()
	tcp, later := harness.DialStalled(api), api.Connect()
	_, _ = later.Do("GET", "/healthz", "") // the server accepts in order, so it now has the other connection too
	later.Close()
	api.Signal(syscall.SIGTERM)
	api.AwaitLog("draining")
	must(io.WriteString(tcp, "GET "+game+" HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	if err := api.Cmd.Wait(); err != nil || !strings.Contains(api.Logged(), "level=WARN") {
		t.Errorf("exit: %v, and the log ends with\n%s", err, api.LogTail())
	}
}
