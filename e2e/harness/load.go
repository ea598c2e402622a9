package harness

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// LoadConnections is how many clients make a Load.
const LoadConnections = 32

// Load is what a server has done so far, and what that cost it.
type Load struct {
	Server     *Process
	Senders    []Sender
	Latencies  []time.Duration
	Elapsed    time.Duration
	startupCPU time.Duration
}

// Sender makes requests that must succeed, one at a time, over a connection of its own.
type Sender func(method, path, body string) Reply

// StandardClient is Go's own client, which costs more CPU than the servers do.
func StandardClient(server *Process) Sender {
	client := &http.Client{Transport: &http.Transport{}}
	server.Cleanup(client.CloseIdleConnections)
	return func(method, path, body string) Reply {
		request := must(http.NewRequest(method, server.URL()+path, strings.NewReader(body)))
		request.Header.Set("Content-Type", "application/json")
		response := must(client.Do(request))
		defer response.Body.Close()
		return Reply{response.StatusCode, must(io.ReadAll(response.Body))}.Succeeded()
	}
}

// LeanClient costs less CPU than the servers do, and so saturates them.
func LeanClient(server *Process) Sender { return server.Connect().OK }

// NewLoad connects the clients of a load.
func NewLoad(server *Process, client func(*Process) Sender) *Load {
	l := &Load{Server: server, startupCPU: server.CPU()}
	for range LoadConnections {
		l.Senders = append(l.Senders, client(server))
	}
	return l
}

// PlayGames plays whole games over all connections: a create, the guesses, a read.
func (l *Load) PlayGames(games, guesses int) {
	var started atomic.Int64
	var wg sync.WaitGroup
	latencies := make([][]time.Duration, len(l.Senders))
	start := time.Now()
	for i, send := range l.Senders {
		timed := func(method, path, body string) Reply {
			start := time.Now()
			r := send(method, path, body)
			latencies[i] = append(latencies[i], time.Since(start))
			return r
		}
		wg.Go(func() {
			for started.Add(1) <= int64(games) {
				// Repeating one guess can win only on the first turn, which keeps nearly every game whole.
				game := "/games/" + timed("POST", "/games", "{}").Answer().ID
				for turn := 1; turn <= guesses; turn++ {
					if r := timed("POST", game+"/guesses", GuessBody("1122", turn)); turn == 1 && r.Answer().Status == "won" {
						break
					}
				}
				timed("GET", game, "")
			}
		})
	}
	wg.Wait()
	l.Elapsed += time.Since(start)
	l.Latencies = append(l.Latencies, slices.Concat(latencies...)...)
}

// CPUPerRequest includes what the server did between slices, such as collecting garbage.
func (l *Load) CPUPerRequest() time.Duration {
	return (l.Server.CPU() - l.startupCPU) / time.Duration(len(l.Latencies))
}

// Percentile sorts the values, and returns the one at p percent.
func Percentile[T cmp.Ordered](values []T, p int) T {
	slices.Sort(values)
	return values[(len(values)-1)*p/100]
}
