package api

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

func TestBadFlagStopsTheStart(t *testing.T) {
	t.Parallel()
	if line := harness.FailToStart(t, "-ttl", "soon"); !strings.HasPrefix(line, "api: -ttl must be") {
		t.Error(line)
	}
}

func TestSignalUnderLoadDropsNoRequest(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		api := harness.NewAPI(t)
		api.Timeouts.DrainGrace = harness.Patience
		api.Start()
		var answered atomic.Int64
		var warm, clients sync.WaitGroup
		for range 32 {
			c := api.Connect()
			warm.Add(1)
			clients.Go(func() {
				c.NewGame("")
				warm.Done()
				for range 100_000 {
					r, err := c.Do("POST", "/games", "")
					if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
						return
					}
					if err != nil || r.Status != 201 {
						t.Errorf("an accepted request got %v, %v", r, err)
						return
					}
					answered.Add(1)
				}
				t.Error("the server never stopped")
			})
		}
		warm.Wait()
		harness.Eventually(t, "load", func() bool { return answered.Load() > 500 })
		api.Signal(signal)
		clients.Wait()
		if err := api.Cmd.Wait(); err != nil {
			t.Errorf("exit after %v: %v", signal, err)
		}
	}
}

func TestHalfARequestIsCutOff(t *testing.T) {
	t.Parallel()
	api := harness.NewAPI(t)
	api.Timeouts.Read = 200 * time.Millisecond
	api.Start()
	var clients sync.WaitGroup
	for _, half := range []string{"", "POST /games HTTP/1.1\r\nHo", "POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{}"} {
		clients.Go(func() {
			tcp := must(net.Dial("tcp", api.Addr))
			defer tcp.Close()
			_ = tcp.SetDeadline(time.Now().Add(harness.Patience))
			must(io.WriteString(tcp, half))
			if said, err := io.ReadAll(tcp); os.IsTimeout(err) || strings.Contains(string(said), "201 Created") {
				t.Errorf("after %q: %v, %s", half, err, said)
			}
		})
	}
	clients.Wait()
}

func TestMetricsHaveTheirOwnListener(t *testing.T) {
	t.Parallel()
	addr := harness.ReserveAddr(t)
	harness.StartAPI(t, "-metrics-addr", addr).Connect().NewGame("")
	scraper := &harness.Conn{Addr: addr}
	defer scraper.Close()
	if page := scraper.OK("GET", "/metrics", "").String(); !strings.Contains(page, "\ncodebreaker_games_started_total 1\n") {
		t.Error(page)
	}
}
