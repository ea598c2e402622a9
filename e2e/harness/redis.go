package harness

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

// Password is that of every Redis here.
const Password = "hunter2"

// Redis is a real Redis on a free loopback port. REDIS_SERVER names another program, such as valkey-server.
type Redis struct {
	*Process
	Client *redis.Client
}

// Durable are the flags with which Redis syncs each write.
var Durable = []string{"--appendonly", "yes", "--appendfsync", "always"}

// PortOf returns the port of an address.
func PortOf(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	return port
}

// StartRedis starts a Redis that stops with the test.
func StartRedis(t testing.TB, flags ...string) Redis {
	t.Helper()
	addr := ReserveAddr(t)
	argv := []string{
		cmp.Or(os.Getenv("REDIS_SERVER"), "redis-server"),
		"--bind", "127.0.0.1", "--port", PortOf(addr), "--dir", t.TempDir(), "--save", "", "--requirepass", Password,
	}
	r := Redis{StartProcess(t, addr, append(argv, flags...)...), redis.NewClient(&redis.Options{Addr: addr, Password: Password, ReadTimeout: Patience})}
	t.Cleanup(func() { r.Client.Close() })
	return r
}

// AllowLoss is in each URL here, since most tests and benchmarks run Redis without an append-only file.
const AllowLoss = "?allow_loss=true"

// StoreURL is the value of -store for a Redis at an address. More options can follow after &.
func StoreURL(scheme, addr string) string { return scheme + "://:" + Password + "@" + addr + AllowLoss }

// URL is where the server is reached.
func (r Redis) URL() string { return StoreURL("redis", r.Addr) }

// URLWithAccess returns the URL of a user who may do only what the rule says.
func (r Redis) URLWithAccess(rule string) string {
	args := []any{"acl", "setuser", "codebreaker", "on", ">" + Password}
	for word := range strings.FieldsSeq(rule) {
		args = append(args, word)
	}
	must(r.Client.Do(r.Context(), args...).Result())
	return "redis://codebreaker:" + Password + "@" + r.Addr + AllowLoss
}

// Info returns a number from Redis's INFO.
func (r Redis) Info(name string) float64 {
	_, rest, _ := strings.Cut(must(r.Client.Info(r.Context()).Result()), "\n"+name+":")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}

// KeyOf is the key in Redis of the game with this path.
func KeyOf(game string) string { return "codebreaker:game:" + strings.TrimPrefix(game, "/games/") }

// StartClusterNode starts a node without slots, and introduces it to the others.
func StartClusterNode(t testing.TB, others []Redis, flags ...string) Redis {
	t.Helper()
	bus := PortOf(ReserveAddr(t))
	node := StartRedis(t, slices.Concat(Durable, flags, []string{"--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-node-timeout", fmt.Sprint(Patience.Milliseconds())})...)
	for _, other := range others {
		must(other.Client.Do(t.Context(), "cluster", "meet", "127.0.0.1", PortOf(node.Addr), bus).Result())
	}
	return node
}

// StartCluster returns three primaries that share the slots, and their URL.
func StartCluster(t testing.TB, flags ...string) (nodes []Redis, url string) {
	t.Helper()
	const slots = 16384
	for i := range 3 {
		node := StartClusterNode(t, nodes, flags...)
		must(node.Client.ClusterAddSlotsRange(t.Context(), i*slots/3, (i+1)*slots/3-1).Result())
		nodes = append(nodes, node)
	}
	for _, node := range nodes {
		node.AwaitCluster()
	}
	return nodes, StoreURL("redis+cluster", nodes[0].Addr)
}

// AwaitCluster waits until a node knows a working primary for every slot.
func (r Redis) AwaitCluster() {
	r.Helper()
	Eventually(r, "the cluster", func() bool {
		return strings.Contains(r.Client.ClusterInfo(r.Context()).Val(), "cluster_state:ok")
	})
}

// GamesOnAndOff creates games until so many are on one node of a cluster, and returns those and the others.
func GamesOnAndOff(c *Conn, node Redis, count int) (on, off []string) {
	for len(on) < count {
		if game := c.NewGame(Endless); node.Client.Exists(node.Context(), KeyOf(game)).Val() == 1 {
			on = append(on, game)
		} else {
			off = append(off, game)
		}
	}
	return on, off
}

// DamageSeats makes every seat that a challenge has so far unreadable.
func (r Redis) DamageSeats(challenge string) {
	key := "codebreaker:challenge:" + strings.TrimPrefix(challenge, "/challenges/")
	for _, field := range must(r.Client.HKeys(r.Context(), key).Result()) {
		if field != "settings" && field != "joins" {
			must(r.Client.HSet(r.Context(), key, field, "x").Result())
		}
	}
}
