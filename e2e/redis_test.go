package e2e

import (
	"cmp"
	"net"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"codebreaker/internal/play/playtest"
	"codebreaker/internal/store"
	"codebreaker/internal/store/redisstore"
	"codebreaker/internal/store/storetest"
)

const password = "hunter2"

// redisServer is a real Redis on a free loopback port. REDIS_SERVER names another program, such as valkey-server.
type redisServer struct {
	*process
	client *redis.Client
}

var durable = []string{"--appendonly", "yes", "--appendfsync", "always"}

func portOf(addr string) string {
	_, port, _ := net.SplitHostPort(addr)
	return port
}

func startRedis(t testing.TB, flags ...string) redisServer {
	t.Helper()
	addr := freeAddr()
	argv := []string{
		cmp.Or(os.Getenv("REDIS_SERVER"), "redis-server"),
		"--bind", "127.0.0.1", "--port", portOf(addr), "--dir", t.TempDir(), "--save", "", "--requirepass", password,
	}
	r := redisServer{startProcess(t, addr, append(argv, flags...)...), redis.NewClient(&redis.Options{Addr: addr, Password: password})}
	t.Cleanup(func() { r.client.Close() })
	return r
}

func storeURL(scheme, addr string) string { return scheme + "://:" + password + "@" + addr }

func (r redisServer) url() string { return storeURL("redis", r.addr) }

// startClusterNode starts a node without slots, and introduces it to the others.
func startClusterNode(t testing.TB, others []redisServer, flags ...string) redisServer {
	t.Helper()
	bus := portOf(freeAddr())
	node := startRedis(t, slices.Concat(durable, flags, []string{"--cluster-enabled", "yes", "--cluster-port", bus})...)
	for _, other := range others {
		must(other.client.Do(t.Context(), "cluster", "meet", "127.0.0.1", portOf(node.addr), bus).Result())
	}
	return node
}

// startCluster returns three primaries that share the slots, and their URL.
func startCluster(t testing.TB, flags ...string) (nodes []redisServer, url string) {
	t.Helper()
	const slots = 16384
	for i := range 3 {
		node := startClusterNode(t, nodes, flags...)
		must(node.client.ClusterAddSlotsRange(t.Context(), i*slots/3, (i+1)*slots/3-1).Result())
		nodes = append(nodes, node)
	}
	for _, node := range nodes {
		node.awaitCluster()
	}
	return nodes, storeURL("redis+cluster", nodes[0].addr)
}

// awaitCluster waits until a node knows a working primary for every slot.
func (r redisServer) awaitCluster() {
	r.Helper()
	eventually(r, "the cluster", func() bool {
		return strings.Contains(r.client.ClusterInfo(r.Context()).Val(), "cluster_state:ok")
	})
}

func openRedisStore(t *testing.T, url string) store.Store {
	s := must(redisstore.Open(t.Context(), url, redisstore.Timeouts{Open: time.Minute, Call: time.Minute}))
	t.Cleanup(func() { s.Close() })
	return s
}

func checkConformance(t *testing.T, url string) {
	storetest.Run(t, func(t *testing.T) store.Store { return openRedisStore(t, url) })
}

func TestDifferingClocksOnRedis(t *testing.T) {
	_, cluster := startCluster(t)
	for name, url := range map[string]string{"one Redis": startRedis(t).url(), "cluster": cluster} {
		t.Run(name, func(t *testing.T) { playtest.Run(t, func() store.Store { return openRedisStore(t, url) }) })
	}
}

// accessRules returns the rule in the deployment page, and what it adds for a cluster.
func accessRules() (rule, onCluster string) {
	page := readFile("../docs/deployment.md")
	_, rule, _ = strings.Cut(page, "\n~codebreaker:")
	rule, _, _ = strings.Cut(rule, "\n")
	_, onCluster, _ = strings.Cut(page, "On a cluster, add `")
	onCluster, _, _ = strings.Cut(onCluster, "`")
	return "~codebreaker:" + rule, onCluster
}

// The suite runs with no more access than the docs ask for.
func TestRedisConforms(t *testing.T) {
	rule, _ := accessRules()
	checkConformance(t, startRedis(t).urlWithAccess(rule))
}

func TestClusterConforms(t *testing.T) {
	rule, onCluster := accessRules()
	nodes, url := startCluster(t)
	for _, node := range nodes {
		url = node.urlWithAccess(rule + " " + onCluster)
	}
	checkConformance(t, strings.Replace(url, "redis", "redis+cluster", 1))
	for _, node := range nodes {
		if node.client.DBSize(t.Context()).Val() == 0 {
			t.Errorf("%s holds no game", node.addr)
		}
	}
}

func keyOf(game string) string { return "codebreaker:game:" + strings.TrimPrefix(game, "/games/") }

// refused makes a request that must fail for the given reason.
func refused(t testing.TB, c *conn, reason, method, path, body string) {
	t.Helper()
	if r := must(c.do(method, path, body)); r.answer().Reason != reason {
		t.Errorf("%s %s: %v, want %s", method, path, r, reason)
	}
}

func TestGamesSurviveARestartOfTheAPI(t *testing.T) {
	r := startRedis(t)
	api := startAPI(t, "-store", r.url(), "-ttl", "1h")
	c := api.connect()
	game := c.newGame(code1234)
	c.ok("POST", game+"/guesses", guessBody("1122", 1))
	before := c.ok("GET", game, "")
	c.close()
	api.stop()
	api.start()
	if after := c.ok("GET", game, ""); after.String() != before.String() {
		t.Errorf("got %v, want %v", after, before)
	}
	if keys, ttl := r.client.DBSize(t.Context()).Val(), r.client.TTL(t.Context(), keyOf(game)).Val(); keys != 1 || ttl <= 0 || ttl > time.Hour {
		t.Errorf("%d keys; the game's expires in %v", keys, ttl)
	}
}

func TestUnreachableRedisStopsTheStart(t *testing.T) {
	t.Parallel()
	r := startRedis(t)
	nodes, _ := startCluster(t)
	sentinel, config := freeAddr(), filepath.Join(t.TempDir(), "sentinel.conf")
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	startProcess(t, sentinel, r.argv[0], config, "--sentinel", "--bind", "127.0.0.1", "--port", portOf(sentinel))
	for url, want := range map[string]string{
		storeURL("redis", freeAddr()):          "cannot reach Redis at 127.0.0.1:",
		storeURL("redis+cluster", freeAddr()):  "connection refused",
		storeURL("redis+cluster", r.addr):      "cluster support disabled",
		"redis://:" + password + "x@" + r.addr: "WRONGPASS",
		"redis://:" + password + "/@" + r.addr: "%2F",
		r.url() + "?poolsize=4":                `option "poolsize"`,
		nodes[0].url():                         "add +cluster",
		nodes[1].url():                         "add +cluster",
		nodes[2].url() + "/1":                  "add +cluster",
		"redis://" + sentinel:                  "Sentinel, which is not supported; give the address of the primary",
	} {
		if line := failToStart(t, "-addr", freeAddr(), "-store", url); !strings.Contains(line, want) || strings.Contains(line, password) {
			t.Errorf("%s: %s", url, line)
		}
	}
}

// The package managers have no Redis 6, so a relay changes the version that INFO gives.
func TestOldRedisStopsTheStart(t *testing.T) {
	version := regexp.MustCompile(`redis_version:\d`)
	old := serveConnections(t, startRedis(t).addr, func(api, redis net.Conn) {
		for buffer := make([]byte, 1<<16); ; {
			n, err := redis.Read(buffer)
			if err != nil {
				return
			}
			_, _ = api.Write(version.ReplaceAll(buffer[:n], []byte("redis_version:6")))
		}
	})
	if line := failToStart(t, "-addr", freeAddr(), "-store", storeURL("redis", old)); !strings.Contains(line, "it is version 6.") {
		t.Error(line)
	}
}

func TestEvictionPolicyGetsAWarning(t *testing.T) {
	t.Parallel()
	rule, _ := accessRules()
	nodes, cluster := startCluster(t)
	must(nodes[1].client.ConfigSet(t.Context(), "maxmemory-policy", "volatile-lru").Result())
	for url, warns := range map[string]bool{
		startRedis(t, "--maxmemory-policy", "volatile-lru").urlWithAccess(rule) + "/1": true,
		cluster:             true,
		startRedis(t).url(): false,
	} {
		api := startAPI(t, "-store", url)
		api.connect().newGame("")
		if log := api.awaitLog("route=/games"); strings.Contains(log, "level=WARN") != warns || strings.Contains(log, "volatile-lru") != warns {
			t.Errorf("the log is\n%s", log)
		}
	}
}

func TestLongestTTL(t *testing.T) {
	eachStore(t, func(t *testing.T, flags []string) {
		c := startAPI(t, append(flags, "-ttl", "2562047h")...).connect()
		challenge := c.newChallenge("")
		for _, game := range []string{c.join(challenge, "Ada"), c.newGame(""), c.newGame(`{"time_limit_seconds":86400}`)} {
			c.giveUp(game)
			if got := c.ok("GET", game, ""); !strings.Contains(got.String(), `"expires_at":"23`) {
				t.Error(got)
			}
		}
		if got := c.standings(challenge); len(got) != 1 {
			t.Errorf("standings %+v", got)
		}
	})
}

func TestDamageFailsOnlyItsOwnPlayer(t *testing.T) {
	r := startRedis(t)
	api := startAPI(t, "-store", r.url())
	c, ctx := api.connect(), t.Context()
	challenge := c.newChallenge(code1234)
	key := "codebreaker:challenge:" + path.Base(challenge)
	c.join(challenge, "Di")
	for _, field := range must(r.client.HKeys(ctx, key).Result()) {
		if field != "settings" {
			must(r.client.HSet(ctx, key, field, "x").Result())
		}
	}
	ada, bo, cy := c.join(challenge, "Ada"), c.join(challenge, "Bo"), c.join(challenge, "Cy")
	for _, game := range []string{ada, bo, cy} {
		c.ok("POST", game+"/guesses", guessBody("1234", 1))
	}
	must(r.client.Del(ctx, keyOf(ada)).Result())
	must(r.client.RPush(ctx, keyOf(ada), "x").Result())
	must(r.client.SetRange(ctx, keyOf(bo), 11, "6").Result())

	want := []standing{
		{Rank: 1, Score: 1, Wins: 1, Round: 1, Guesses: 1, Player: "Cy", Status: "won"},
		{Rank: 2, Score: 11, Round: 1, Player: "Ada", Status: "lost"},
		{Rank: 2, Score: 11, Round: 1, Player: "Bo", Status: "lost"},
	}
	if got := c.standings(challenge); !slices.Equal(got, want) {
		t.Errorf("standings %+v", got)
	}
	api.awaitLog(`"damaged seats are left out of the standings" count=1`)
	if log := api.awaitLog(`"damaged rounds count as lost" count=2`); strings.Contains(log, path.Base(bo)) {
		t.Errorf("the log is\n%s", log)
	}
}

func TestUnreadableGameIsLoggedAndLeftAlone(t *testing.T) {
	r := startRedis(t)
	api := startAPI(t, "-store", r.url())
	c, ctx := api.connect(), t.Context()
	for cause, spoil := range map[string]func(key string) redis.Cmder{
		"format version is 99":      func(key string) redis.Cmder { return r.client.SetRange(ctx, key, 0, "\x63") },
		"header fails the checksum": func(key string) redis.Cmder { return r.client.SetRange(ctx, key, 11, "6") },
		"size does not fit":         func(key string) redis.Cmder { return r.client.Append(ctx, key, "1111") },
		"holds another type": func(key string) redis.Cmder {
			r.client.Del(ctx, key)
			return r.client.RPush(ctx, key, "x")
		},
	} {
		game := c.newGame(code1234)
		if err := spoil(keyOf(game)).Err(); err != nil {
			t.Fatal(err)
		}
		before := must(r.client.Dump(ctx, keyOf(game)).Result())
		refused(t, c, "internal", "POST", game+"/guesses", guessBody("1234", 0))
		refused(t, c, "internal", "POST", game+"/resign", "")
		refused(t, c, "internal", "GET", game, "")
		if after := r.client.Dump(ctx, keyOf(game)).Val(); after != before {
			t.Errorf("%s: the record changed from %q to %q", cause, before, after)
		}
		if log := api.awaitLog(cause); strings.Contains(log, strings.TrimPrefix(game, "/games/")) {
			t.Errorf("%s: the log is\n%s", cause, log)
		}
	}
}

func TestRedisOutOfMemory(t *testing.T) {
	r := startRedis(t, "--maxmemory-policy", "noeviction")
	c := startAPI(t, "-store", r.url()).connect()
	game := c.newGame(code1234)
	c.ok("POST", game+"/guesses", guessBody("1122", 1))

	must(r.client.ConfigSet(t.Context(), "maxmemory", "1").Result())
	refused(t, c, "store_full", "POST", "/games", "")
	refused(t, c, "store_full", "POST", game+"/guesses", guessBody("3344", 2))
	c.ok("POST", game+"/guesses", guessBody("1122", 1))
	c.ok("GET", "/readyz", "")
	c.ok("GET", game, "")
	if got := c.ok("POST", game+"/resign", "").answer(); got.Code != "1234" || len(got.Guesses) != 1 {
		t.Errorf("resigned game: %+v", got)
	}
	c.ok("DELETE", game, "")
}

func TestServerWaitsForRedisToStart(t *testing.T) {
	// The first attempt finds a port that hangs up, which shows that the server is already trying.
	r := startRedis(t)
	r.stop()
	early := must(net.Listen("tcp", r.addr))
	api := newProgram(t, "api", "-store", storeURL("valkey", r.addr))
	api.launch()
	must(early.Accept()).Close()
	early.Close()
	time.Sleep(time.Second)
	r.start()
	api.awaitListening()
	api.connect().newGame("")
	api.awaitLog("store=redis ")
}

// Someone may have given the server this rule, so it stays enough for plain games.
const plainAccess = "~codebreaker:game:* +get +set +del +exists +getrange +setrange +append +strlen +pexpire +eval +evalsha"

// urlWithAccess returns the URL of a user who may do only what the rule says.
func (r redisServer) urlWithAccess(rule string) string {
	args := []any{"acl", "setuser", "codebreaker", "on", ">" + password}
	for word := range strings.FieldsSeq(rule) {
		args = append(args, word)
	}
	must(r.client.Do(r.Context(), args...).Result())
	return "redis://codebreaker:" + password + "@" + r.addr
}

func TestPlainGamesNeedLittleAccess(t *testing.T) {
	url := startRedis(t).urlWithAccess(plainAccess)
	c, other := startAPI(t, "-store", url).connect(), startAPI(t, "-store", url).connect()
	c.ok("GET", "/readyz", "")
	game := c.newGame(code1234)
	other.ok("POST", game+"/guesses", guessBody("1122", 1))
	c.ok("POST", game+"/resign", "")
	c.ok("DELETE", game, "")
}

func TestRememberedHeadersDecideNothing(t *testing.T) {
	url := startRedis(t).url()
	c, other := startAPI(t, "-store", url).connect(), startAPI(t, "-store", url).connect()
	game := c.newGame(code1234)
	for turn := 1; turn <= 4; turn++ {
		[]*conn{c, other}[turn%2].ok("POST", game+"/guesses", guessBody("1122", turn)) // too early, by what that server remembers
	}
	other.ok("POST", game+"/resign", "")
	refused(t, c, "game_over", "POST", game+"/guesses", guessBody("x", 0))
	c.ok("DELETE", game, "")
	refused(t, other, "game_not_found", "POST", game+"/resign", "")
	refused(t, c, "game_not_found", "POST", game+"/guesses", guessBody("1122", 0))
}
