package e2e

import (
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func (c *conn) isReady() bool { return must(c.do("GET", "/readyz", "")).status == 200 }

func TestReadyAgainAfterAFailover(t *testing.T) {
	t.Parallel()
	quick := []string{"--cluster-node-timeout", "2000", "--repl-diskless-sync-delay", "0", "--masterauth", password}
	nodes, url := startCluster(t, quick...)
	ctx, victim, replica := t.Context(), nodes[2], startClusterNode(t, nodes, quick...)
	victimID := must(victim.client.Do(ctx, "cluster", "myid").Text())
	eventually(t, "the replica to meet its primary", func() bool { return replica.client.ClusterReplicate(ctx, victimID).Err() == nil })
	knowsTheReplica := func(node redisServer) bool {
		replicas, _ := node.client.Do(ctx, "cluster", "replicas", victimID).Slice()
		return len(replicas) == 1
	}
	eventually(t, "the replica to be known and in step", func() bool {
		return strings.Contains(replica.client.Info(ctx, "replication").Val(), "master_link_status:up") &&
			knowsTheReplica(nodes[0]) && knowsTheReplica(nodes[1])
	})
	replica.awaitCluster() // one that has not learnt its primary's slots can never take over
	c := startAPI(t, "-store", url).connect()
	for range 20 {
		c.newGame("")
	}
	must(victim.client.Wait(ctx, 1, time.Second).Result())

	victim.kill()
	if c.isReady() {
		t.Error("ready while a third of the games has no primary")
	}
	eventually(t, "readiness", c.isReady)
	for _, node := range []redisServer{nodes[0], nodes[1], replica} { // the news of the failover reaches them one by one
		node.awaitCluster()
	}
	late := startAPI(t, "-store", url).connect()
	late.ok("GET", "/readyz", "")
	for range 20 {
		late.newGame("")
	}
}

func TestNotReadyWhileOneSlotHasNoPrimary(t *testing.T) {
	t.Parallel()
	const slot = 1000
	partial := []string{"--cluster-require-full-coverage", "no"}
	nodes, url := startCluster(t, partial...)
	ctx, c := t.Context(), startAPI(t, "-store", url).connect()
	neverReady := func() {
		t.Helper()
		for range 5 { // each probe starts at a random node
			refused(t, c, "store_unavailable", "GET", "/readyz", "")
		}
	}
	c.ok("GET", "/readyz", "")

	must(nodes[0].client.ClusterDelSlots(ctx, slot).Result())
	neverReady()

	fourth := startClusterNode(t, nodes, partial...)
	fourthID := must(fourth.client.Do(ctx, "cluster", "myid").Text())
	for _, node := range append(nodes, fourth) {
		eventually(t, "the slot to be assigned", func() bool {
			return node.client.Do(ctx, "cluster", "setslot", slot, "node", fourthID).Err() == nil
		})
	}
	must(fourth.client.Do(ctx, "cluster", "bumpepoch").Result())
	eventually(t, "readiness", c.isReady)
	fourth.kill()
	neverReady()
}

func TestReplicaIsNotReady(t *testing.T) {
	primary, r := startRedis(t), startRedis(t, "--masterauth", password)
	before := startAPI(t, "-store", r.url()).connect()
	before.ok("GET", "/readyz", "")

	host, port, _ := net.SplitHostPort(primary.addr)
	must(r.client.Do(t.Context(), "replicaof", host, port).Result())
	after := startAPI(t, "-store", r.url()).connect()
	for _, c := range []*conn{before, after} {
		refused(t, c, "store_unavailable", "GET", "/readyz", "")
	}
	must(r.client.Do(t.Context(), "replicaof", "no", "one").Result())
	after.ok("GET", "/readyz", "")
}

// playBesideAFrozenPrimary returns the times of guesses on the healthy nodes, while others hang on the frozen one.
func playBesideAFrozenPrimary(t testing.TB, hanging int) (times []time.Duration) {
	nodes, url := startCluster(t)
	api := startAPI(t, "-store", url, "-log-level", "error")
	c := api.connect()
	var healthy, stuck []string
	for len(stuck) < hanging {
		if game := c.newGame(endless); nodes[2].client.Exists(t.Context(), keyOf(game)).Val() == 1 {
			stuck = append(stuck, game)
		} else {
			healthy = append(healthy, game)
		}
	}

	freeze.begin(nodes[2].process)
	defer freeze.end(nodes[2].process)
	var refusals atomic.Int64
	var done atomic.Bool
	var wg sync.WaitGroup
	defer wg.Wait()
	defer done.Store(true)
	for _, game := range stuck {
		c := api.connect()
		wg.Go(func() {
			for !done.Load() {
				refused(t, c, "store_unavailable", "POST", game+"/guesses", guessBody("1122", 0))
				refusals.Add(1)
			}
		})
	}
	for refusals.Load() < int64(2*hanging) {
		for _, game := range healthy {
			start := time.Now()
			c.ok("POST", game+"/guesses", guessBody("1122", 0))
			times = append(times, time.Since(start))
		}
	}
	return times
}

func TestFrozenPrimaryFailsOnlyItsOwnGames(t *testing.T) { playBesideAFrozenPrimary(t, 50) }

func BenchmarkPlayBesideAFrozenPrimary(b *testing.B) {
	b.ReportMetric(percentile(playBesideAFrozenPrimary(b, 300), 100).Seconds()*1000, "slowest-ms")
}
