package api

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

func setNodeTimeout(nodes []harness.Redis, timeout time.Duration) {
	for _, node := range nodes {
		must(node.Client.ConfigSet(node.Context(), "cluster-node-timeout", fmt.Sprint(timeout.Milliseconds())).Result())
	}
}

var quickReplication = []string{"--repl-diskless-sync-delay", "0", "--masterauth", harness.Password}

// startReplicaOf returns once the replica is in step with its primary, and all the nodes know it.
func startReplicaOf(t *testing.T, primary harness.Redis, nodes []harness.Redis) harness.Redis {
	ctx, replica := t.Context(), harness.StartClusterNode(t, nodes, quickReplication...)
	primaryID := must(primary.Client.Do(ctx, "cluster", "myid").Text())
	harness.Eventually(t, "the replica to meet its primary", func() bool { return replica.Client.ClusterReplicate(ctx, primaryID).Err() == nil })
	missesTheReplica := func(node harness.Redis) bool {
		replicas, _ := node.Client.Do(ctx, "cluster", "replicas", primaryID).Slice()
		return len(replicas) != 1
	}
	harness.Eventually(t, "the replica to be known and in step", func() bool {
		return strings.Contains(replica.Client.Info(ctx, "replication").Val(), "master_link_status:up") &&
			!slices.ContainsFunc(nodes, missesTheReplica)
	})
	replica.AwaitCluster() // one that has not learnt its primary's slots can never take over
	return replica
}

func TestReadyAgainAfterAFailover(t *testing.T) {
	t.Parallel()
	nodes, url := harness.StartCluster(t, quickReplication...)
	ctx, victim := t.Context(), nodes[2]
	replica := startReplicaOf(t, victim, nodes)
	c := harness.StartAPI(t, "-store", url).Connect()
	for range 20 {
		c.NewGame("")
	}
	must(victim.Client.Wait(ctx, 1, harness.Patience).Result())

	victim.Kill()
	if c.IsReady() {
		t.Error("ready while a third of the games has no primary")
	}
	survivors := []harness.Redis{nodes[0], nodes[1], replica}
	setNodeTimeout(survivors, time.Second) // only now do they miss it
	harness.Eventually(t, "readiness", c.IsReady)
	setNodeTimeout(survivors, harness.Patience)
	for _, node := range survivors { // the news of the failover reaches them one by one
		node.AwaitCluster()
	}
	late := harness.StartAPI(t, "-store", url).Connect()
	late.OK("GET", "/readyz", "")
	for range 20 {
		late.NewGame("")
	}
}

func TestNotReadyWhileOneSlotHasNoPrimary(t *testing.T) {
	t.Parallel()
	const slot = 1000
	partial := []string{"--cluster-require-full-coverage", "no"}
	nodes, url := harness.StartCluster(t, partial...)
	ctx, c := t.Context(), harness.StartAPI(t, "-store", url).Connect()
	neverReady := func() {
		t.Helper()
		for range 5 { // each probe starts at a random node
			harness.Refused(t, c, "store_unavailable", "GET", "/readyz", "")
		}
	}
	c.OK("GET", "/readyz", "")

	must(nodes[0].Client.ClusterDelSlots(ctx, slot).Result())
	neverReady()

	fourth := harness.StartClusterNode(t, nodes, partial...)
	fourthID := must(fourth.Client.Do(ctx, "cluster", "myid").Text())
	for _, node := range append(nodes, fourth) {
		harness.Eventually(t, "the slot to be assigned", func() bool {
			return node.Client.Do(ctx, "cluster", "setslot", slot, "node", fourthID).Err() == nil
		})
	}
	must(fourth.Client.Do(ctx, "cluster", "bumpepoch").Result())
	harness.Eventually(t, "readiness", c.IsReady)
	fourth.Kill()
	neverReady()
}

func TestReplicaIsNotReady(t *testing.T) {
	t.Parallel()
	primary, r := harness.StartRedis(t), harness.StartRedis(t, "--masterauth", harness.Password)
	before := harness.StartAPI(t, "-store", r.URL()).Connect()
	before.OK("GET", "/readyz", "")

	host, port, _ := net.SplitHostPort(primary.Addr)
	must(r.Client.Do(t.Context(), "replicaof", host, port).Result())
	after := harness.StartAPI(t, "-store", r.URL()).Connect()
	for _, c := range []*harness.Conn{before, after} {
		harness.Refused(t, c, "store_unavailable", "GET", "/readyz", "")
	}
	must(r.Client.Do(t.Context(), "replicaof", "no", "one").Result())
	after.OK("GET", "/readyz", "")
}

func TestFrozenPrimaryFailsOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	nodes, url := harness.StartCluster(t)
	api := harness.StartAPI(t, "-store", url+"&read_timeout="+harness.Patience.String())
	c := api.Connect()
	stuck, healthy := harness.GamesOnAndOff(c, nodes[2], 50)

	harness.Freeze.Begin(nodes[2].Process)
	var refusals atomic.Int64
	var hanging sync.WaitGroup
	for _, game := range stuck {
		c := api.Connect()
		hanging.Go(func() {
			harness.Refused(t, c, "store_unavailable", "POST", game+"/guesses", harness.GuessBody("1122", 0))
			refusals.Add(1)
		})
	}
	for _, game := range slices.Repeat(healthy, 3) {
		c.OK("POST", game+"/guesses", harness.GuessBody("1122", 0))
	}
	if refusals.Load() > 0 {
		t.Error("guesses on the healthy nodes waited for those on the frozen one")
	}
	nodes[2].Kill()
	hanging.Wait()
}
