package harness

import (
	"sync"
	"testing"
)

// Deployment is the servers that share one store.
type Deployment []*Process

// EachDeployment runs once on each kind of store, and once with two servers on a cluster.
func EachDeployment(t *testing.T, run func(*testing.T, Deployment)) {
	EachStore(t, func(t *testing.T, flags []string) { run(t, Deployment{StartAPI(t, flags...)}) })
	t.Run("two servers on a cluster", func(t *testing.T) {
		_, url := StartCluster(t)
		run(t, Deployment{StartAPI(t, "-store", url), StartAPI(t, "-store", url)})
	})
}

// Race posts n requests at once, to the servers in turn. It counts the ids and the reasons in the replies.
func (d Deployment) Race(n int, path string, body func(i int) string) map[string]int {
	replies := make([]Answer, n)
	var wg sync.WaitGroup
	for worker := range min(n, 64) {
		c := d[worker%len(d)].Connect()
		wg.Go(func() {
			defer c.Close()
			for i := worker; i < n; i += 64 {
				replies[i] = must(c.Do("POST", path, body(i))).Answer()
			}
		})
	}
	wg.Wait()
	counts := map[string]int{}
	for _, r := range replies {
		counts[r.ID+r.Reason]++
	}
	return counts
}

// AtOnce runs each function with a connection of its own, to the servers in turn.
func (d Deployment) AtOnce(runs ...func(*Conn)) {
	var wg sync.WaitGroup
	for i, run := range runs {
		c := d[i%len(d)].Connect()
		wg.Go(func() {
			defer c.Close()
			run(c)
		})
	}
	wg.Wait()
}
