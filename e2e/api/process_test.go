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

// startHeldOpen returns a server whose stop lasts until the connection is closed.
func startHeldOpen(t *testing.T, wrapper ...string) (*harness.Process, *harness.Conn) {
	api := harness.NewAPI(t, "-store", harness.NewFile(t))
	api.Argv = append(wrapper, api.Argv...)
	api.Timeouts.DrainGrace = harness.Patience
	api.Start()
	c := api.Connect()
	c.NewGame("")
	return api, c
}

func TestSecondHangupDoesNotCutTheStopShort(t *testing.T) {
	t.Parallel()
	api, c := startHeldOpen(t)
	api.Signal(syscall.SIGHUP)
	api.AwaitLog("a backup follows")
	api.Signal(syscall.SIGHUP)
	c.Close()
	if err := api.Cmd.Wait(); err != nil || !strings.Contains(api.Logged(), "made a backup") {
		t.Errorf("%v\n%s", err, api.LogTail())
	}
}

func TestSecondCtrlCSkipsTheBackupAsTheFirstSays(t *testing.T) {
	t.Parallel()
	api, _ := startHeldOpen(t)
	api.Signal(syscall.SIGINT)
	api.AwaitLog("a second Ctrl-C skips it")
	api.Signal(syscall.SIGINT)
	if api.AwaitFailure(); strings.Contains(api.Logged(), "made a backup") {
		t.Error(api.LogTail())
	}
}

func TestServerUnderNohupOutlivesAHangup(t *testing.T) {
	t.Parallel()
	api, c := startHeldOpen(t, "nohup")
	api.Signal(syscall.SIGHUP)
	for range 20 {
		c.NewGame("") // a server that stops closes the connection, and takes no other
	}
	if strings.Contains(api.Logged(), "stopping") {
		t.Error(api.LogTail())
	}
	c.Close()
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
