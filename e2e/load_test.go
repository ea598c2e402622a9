package e2e

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"
)

const loadConnections = 32

func (p *process) cpu() time.Duration {
	times := must(must(psutil.NewProcess(int32(p.cmd.Process.Pid))).Times())
	return time.Duration((times.User + times.System) * float64(time.Second))
}

func (p *process) residentBytes() float64 {
	return float64(must(must(psutil.NewProcess(int32(p.cmd.Process.Pid))).MemoryInfo()).RSS)
}

// load is what a server has done so far, and what that cost it.
type load struct {
	server     *process
	senders    []sender
	latencies  []time.Duration
	elapsed    time.Duration
	startupCPU time.Duration
}

// sender makes requests that must succeed, one at a time, over a connection of its own.
type sender func(method, path, body string) reply

// standardClient is Go's own client, which costs more CPU than the servers do.
func standardClient(server *process) sender {
	client := &http.Client{Transport: &http.Transport{}}
	server.Cleanup(client.CloseIdleConnections)
	return func(method, path, body string) reply {
		request := must(http.NewRequest(method, server.url()+path, strings.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		response := must(client.Do(request))
		defer response.Body.Close()
		return reply{response.StatusCode, must(io.ReadAll(response.Body))}.succeeded()
	}
}

// leanClient costs less CPU than the servers do, and so saturates them.
func leanClient(server *process) sender { return server.connect().ok }

func newLoad(server *process, client func(*process) sender) *load {
	l := &load{server: server, startupCPU: server.cpu()}
	for range loadConnections {
		l.senders = append(l.senders, client(server))
	}
	return l
}

// playGames plays whole games over all connections: a create, the guesses, a read.
func (l *load) playGames(games, guesses int) {
	var started atomic.Int64
	var wg sync.WaitGroup
	latencies := make([][]time.Duration, len(l.senders))
	start := time.Now()
	for i, send := range l.senders {
		timed := func(method, path, body string) reply {
			start := time.Now()
			r := send(method, path, body)
			latencies[i] = append(latencies[i], time.Since(start))
			return r
		}
		wg.Go(func() {
			for started.Add(1) <= int64(games) {
				// Repeating one guess can win only on the first turn, which keeps nearly every game whole.
				game := "/games/" + timed("POST", "/games", "{}").answer().ID
				for turn := 1; turn <= guesses; turn++ {
					if r := timed("POST", game+"/guesses", guessBody("1122", turn)); turn == 1 && r.answer().Status == "won" {
						break
					}
				}
				timed("GET", game, "")
			}
		})
	}
	wg.Wait()
	l.elapsed += time.Since(start)
	l.latencies = append(l.latencies, slices.Concat(latencies...)...)
}

// cpuPerRequest includes what the server did between slices, such as collecting garbage.
func (l *load) cpuPerRequest() time.Duration {
	return (l.server.cpu() - l.startupCPU) / time.Duration(len(l.latencies))
}

func percentile[T cmp.Ordered](values []T, p int) T {
	slices.Sort(values)
	return values[(len(values)-1)*p/100]
}
