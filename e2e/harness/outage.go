package harness

import (
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Outage is a way for a server to fail and come back.
type Outage struct{ Begin, End func(*Process) }

// The outages.
var (
	Crash  = Outage{(*Process).Kill, (*Process).Start}
	Freeze = Outage{
		func(p *Process) {
			p.Signal(syscall.SIGSTOP)
			p.Cleanup(func() { _ = p.Cmd.Process.Signal(syscall.SIGCONT) }) // in case the test fails first
		},
		func(p *Process) { p.Signal(syscall.SIGCONT) },
	}
)

// StartImpatient starts a server that gives up on Redis after a second, so any request to it may need a retry.
func StartImpatient(t testing.TB, url string) *Process {
	api := NewAPI(t, "-store", url)
	api.Timeouts.Redis.Call = time.Second
	api.Start()
	return api
}

// measureOutage takes Redis away and back. It returns how long the slowest refusal took, and the recovery.
func measureOutage(t testing.TB, o Outage, url string, nodes ...Redis) (refusal, recovery time.Duration) {
	api := StartImpatient(t, url+"&pool_size=20")
	c := api.Connect()
	var game string
	Eventually(t, "a game", func() bool {
		created := must(c.Do("POST", "/games", Code1234))
		game = "/games/" + created.Answer().ID
		return created.Status == 201
	})
	for _, node := range nodes {
		o.Begin(node.Process)
	}

	// More requests at once than the Redis client has connections.
	requests := slices.Repeat([][3]string{
		{"POST", "/games", ""}, {"GET", game, ""}, {"POST", game + "/guesses", GuessBody("1122", 1)},
		{"POST", game + "/resign", ""}, {"DELETE", "/games/0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90", ""}, {"GET", "/readyz", ""},
	}, 10)
	elapsed := make([]time.Duration, len(requests))
	var wg sync.WaitGroup
	for i, request := range requests {
		c := api.Connect()
		wg.Go(func() {
			start := time.Now()
			Refused(t, c, "store_unavailable", request[0], request[1], request[2])
			elapsed[i] = time.Since(start)
		})
	}
	wg.Wait()
	c.OK("GET", "/healthz", "")

	for _, node := range nodes {
		o.End(node.Process)
	}
	start := time.Now()
	Eventually(t, "service to resume", func() bool {
		return must(c.Do("GET", "/readyz", "")).Status == 200 && must(c.Do("GET", game, "")).Status == 200
	})
	recovery = time.Since(start)
	if log := api.AwaitLog("store_unavailable"); strings.Contains(log, Password) || strings.Contains(log, strings.TrimPrefix(game, "/games/")) {
		t.Errorf("the log holds the password or the id:\n%s", log)
	}
	return slices.Max(elapsed), recovery
}

// EachOutage calls run with each way to lose each kind of Redis.
func EachOutage(run func(name string, measure func(testing.TB) (refusal, recovery time.Duration))) {
	for name, o := range map[string]Outage{"killed": Crash, "frozen": Freeze} {
		run("one Redis "+name, func(t testing.TB) (time.Duration, time.Duration) {
			r := StartRedis(t, Durable...)
			return measureOutage(t, o, r.URL(), r)
		})
		run("cluster "+name, func(t testing.TB) (time.Duration, time.Duration) {
			nodes, url := StartCluster(t)
			return measureOutage(t, o, url, nodes...)
		})
	}
}
