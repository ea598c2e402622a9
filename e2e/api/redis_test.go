package api

import (
	"encoding/hex"
	"net"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"codebreaker/e2e/harness"
	"codebreaker/internal/play/playtest"
	"codebreaker/internal/store"
	"codebreaker/internal/store/redisstore"
	"codebreaker/internal/store/storetest"
)

func openRedisStore(t *testing.T, url string) store.Store {
	s := must(redisstore.Open(t.Context(), url, redisstore.Timeouts{Open: harness.Patience, Call: harness.Patience}))
	t.Cleanup(func() { s.Close() })
	return s
}

func checkConformance(t *testing.T, url string) {
	storetest.Run(t, func(t *testing.T) store.Store { return openRedisStore(t, url) })
}

func TestDifferingClocksOnRedis(t *testing.T) {
	t.Parallel()
	_, cluster := harness.StartCluster(t)
	for name, url := range map[string]string{"one Redis": harness.StartRedis(t).URL(), "cluster": cluster} {
		t.Run(name, func(t *testing.T) { playtest.Run(t, func() store.Store { return openRedisStore(t, url) }) })
	}
}

// accessRules returns the rule in the deployment page, and what it adds for a cluster.
func accessRules() (rule, onCluster string) {
	page := harness.ReadFile("docs/deployment.md")
	_, rule, _ = strings.Cut(page, "\n~codebreaker:")
	rule, _, _ = strings.Cut(rule, "\n")
	_, onCluster, _ = strings.Cut(page, "On a cluster, add `")
	onCluster, _, _ = strings.Cut(onCluster, "`")
	return "~codebreaker:" + rule, onCluster
}

// The suite runs with no more access than the docs ask for.
func TestRedisConforms(t *testing.T) {
	t.Parallel()
	rule, _ := accessRules()
	checkConformance(t, harness.StartRedis(t).URLWithAccess(rule))
}

func TestClusterConforms(t *testing.T) {
	t.Parallel()
	rule, onCluster := accessRules()
	nodes, url := harness.StartCluster(t)
	for _, node := range nodes {
		url = node.URLWithAccess(rule + " " + onCluster)
	}
	checkConformance(t, strings.Replace(url, "redis", "redis+cluster", 1))
	for _, node := range nodes {
		if node.Client.DBSize(t.Context()).Val() == 0 {
			t.Errorf("%s holds no game", node.Addr)
		}
	}
}

func TestGamesSurviveARestartOfTheAPI(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	api := harness.StartAPI(t, "-store", r.URL(), "-ttl", "1h")
	c := api.Connect()
	game := c.NewGame(harness.Code1234)
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 1))
	before := c.OK("GET", game, "")
	c.Close()
	api.Stop()
	api.Start()
	if after := c.OK("GET", game, ""); after.String() != before.String() {
		t.Errorf("got %v, want %v", after, before)
	}
	if keys, ttl := r.Client.DBSize(t.Context()).Val(), r.Client.TTL(t.Context(), harness.KeyOf(game)).Val(); keys != 1 || ttl <= 0 || ttl > time.Hour {
		t.Errorf("%d keys; the game's expires in %v", keys, ttl)
	}
}

func TestStoredGameOfEachVersionTakesAGuess(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	c := harness.StartAPI(t, "-store", r.URL()).Connect()
	for _, name := range []string{"v1/in-play", "v2/daily", "v3/hard-mode"} {
		game := "/games/" + uuid.NewString()
		stored := must(hex.DecodeString(strings.TrimSpace(harness.ReadFile("internal/store/record/testdata/" + name + ".hex"))))
		must(r.Client.Set(t.Context(), harness.KeyOf(game), stored, time.Hour).Result())
		c.OK("POST", game+"/guesses", harness.GuessBody("1234", 0))
		if got := c.OK("GET", game, "").Answer(); got.Status != "won" {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestWrongRedisURLStopsTheStart(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	nodes, _ := harness.StartCluster(t)
	sentinel, config := harness.ReserveAddr(t), filepath.Join(t.TempDir(), "sentinel.conf")
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	harness.StartProcess(t, sentinel, r.Argv[0], config, "--sentinel", "--bind", "127.0.0.1", "--port", harness.PortOf(sentinel))
	for url, want := range map[string]string{
		harness.StoreURL("redis+cluster", r.Addr):      "cluster support disabled",
		"redis://:" + harness.Password + "x@" + r.Addr: "WRONGPASS",
		"redis://:" + harness.Password + "/@" + r.Addr: "%2F",
		r.URL() + "&poolsize=4":                        `option "poolsize"`,
		nodes[0].URL():                                 "add +cluster",
		nodes[1].URL():                                 "add +cluster",
		harness.StoreURL("redis", nodes[2].Addr+"/1"):  "add +cluster",
		"redis://" + sentinel:                          "Sentinel, which is not supported; give the address of the primary",
	} {
		if line := harness.FailToStart(t, "-store", url); !strings.Contains(line, want) || strings.Contains(line, harness.Password) {
			t.Errorf("%s: %s", url, line)
		}
	}
}

func TestRedisThatIsDownStopsTheStart(t *testing.T) {
	t.Parallel()
	for scheme, want := range map[string]string{"redis": "cannot reach Redis at 127.0.0.1:", "redis+cluster": "connection refused"} {
		// On a slow machine the server may run out of time before its first attempt has failed.
		wait := 250 * time.Millisecond
		harness.Eventually(t, want, func() bool {
			api := harness.NewAPI(t, "-store", harness.StoreURL(scheme, harness.ReserveAddr(t)))
			api.Timeouts.Redis.Open, wait = wait, 2*wait
			line := api.RefusalToStart()
			return strings.Contains(line, want) && !strings.Contains(line, harness.Password)
		})
	}
}

// The package managers have no Redis 6, so a relay changes the version that INFO gives.
func TestOldRedisStopsTheStart(t *testing.T) {
	t.Parallel()
	version := regexp.MustCompile(`redis_version:\d`)
	old := harness.ServeConnections(t, harness.StartRedis(t).Addr, func(api, redis net.Conn) {
		for buffer := make([]byte, 1<<16); ; {
			n, err := redis.Read(buffer)
			if err != nil {
				return
			}
			_, _ = api.Write(version.ReplaceAll(buffer[:n], []byte("redis_version:6")))
		}
	})
	if line := harness.FailToStart(t, "-store", harness.StoreURL("redis", old)); !strings.Contains(line, "it is version 6.") {
		t.Error(line)
	}
}

func TestLongestTTL(t *testing.T) {
	t.Parallel()
	harness.EachStore(t, func(t *testing.T, flags []string) {
		c := harness.StartAPI(t, append(flags, "-ttl", "2562047h")...).Connect()
		challenge := c.NewChallenge("")
		for _, game := range []string{c.Join(challenge, "Ada"), c.NewGame(""), c.NewGame(`{"time_limit_seconds":86400}`)} {
			c.GiveUp(game)
			if got := c.OK("GET", game, ""); !strings.Contains(got.String(), `"expires_at":"23`) {
				t.Error(got)
			}
		}
		if got := c.Standings(challenge); len(got) != 1 {
			t.Errorf("standings %+v", got)
		}
	})
}

func TestDamageFailsOnlyItsOwnPlayer(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	api := harness.StartAPI(t, "-store", r.URL())
	c, ctx := api.Connect(), t.Context()
	challenge := c.NewChallenge(harness.Code1234)
	c.Join(challenge, "Di")
	r.DamageSeats(challenge)
	ada, bo, cy := c.Join(challenge, "Ada"), c.Join(challenge, "Bo"), c.Join(challenge, "Cy")
	for _, game := range []string{ada, bo, cy} {
		c.OK("POST", game+"/guesses", harness.GuessBody("1234", 1))
	}
	must(r.Client.Del(ctx, harness.KeyOf(ada)).Result())
	must(r.Client.RPush(ctx, harness.KeyOf(ada), "x").Result())
	must(r.Client.SetRange(ctx, harness.KeyOf(bo), 11, "6").Result())

	want := []harness.Standing{
		{Rank: 1, Score: 1, Wins: 1, Round: 1, Guesses: 1, Player: "Cy", Status: "won"},
		{Rank: 2, Score: 11, Round: 1, Player: "Ada", Status: "lost"},
		{Rank: 2, Score: 11, Round: 1, Player: "Bo", Status: "lost"},
	}
	if got := c.Standings(challenge); !slices.Equal(got, want) {
		t.Errorf("standings %+v", got)
	}
	api.AwaitLog(`"damaged seats are left out of the standings" count=1`)
	if log := api.AwaitLog(`"missing or damaged rounds count as lost" count=2`); strings.Contains(log, path.Base(bo)) {
		t.Errorf("the log is\n%s", log)
	}
}

func TestUnreadableGameIsLoggedAndLeftAlone(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	api := harness.StartAPI(t, "-store", r.URL())
	c, ctx := api.Connect(), t.Context()
	for cause, spoil := range map[string]func(key string) redis.Cmder{
		"format version is 99":      func(key string) redis.Cmder { return r.Client.SetRange(ctx, key, 0, "\x63") },
		"header fails the checksum": func(key string) redis.Cmder { return r.Client.SetRange(ctx, key, 11, "6") },
		"size does not fit":         func(key string) redis.Cmder { return r.Client.Append(ctx, key, "1111") },
		"holds another type": func(key string) redis.Cmder {
			r.Client.Del(ctx, key)
			return r.Client.RPush(ctx, key, "x")
		},
	} {
		game := c.NewGame(harness.Code1234)
		if err := spoil(harness.KeyOf(game)).Err(); err != nil {
			t.Fatal(err)
		}
		before := must(r.Client.Dump(ctx, harness.KeyOf(game)).Result())
		harness.Refused(t, c, "internal", "POST", game+"/guesses", harness.GuessBody("1234", 0))
		harness.Refused(t, c, "internal", "POST", game+"/resign", "")
		harness.Refused(t, c, "internal", "GET", game, "")
		if after := r.Client.Dump(ctx, harness.KeyOf(game)).Val(); after != before {
			t.Errorf("%s: the record changed from %q to %q", cause, before, after)
		}
		if log := api.AwaitLog(cause); strings.Contains(log, strings.TrimPrefix(game, "/games/")) {
			t.Errorf("%s: the log is\n%s", cause, log)
		}
	}
}

func TestRedisOutOfMemory(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t, "--maxmemory-policy", "noeviction")
	c := harness.StartAPI(t, "-store", r.URL()).Connect()
	game := c.NewGame(harness.Code1234)
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 1))
	round := c.Join(c.NewChallenge(`{"rounds":2}`), "Ada")
	c.GiveUp(round)

	must(r.Client.ConfigSet(t.Context(), "maxmemory", "1").Result())
	harness.Refused(t, c, "store_full", "POST", round+"/next", "")
	harness.Refused(t, c, "store_full", "POST", "/games", "")
	harness.Refused(t, c, "store_full", "POST", game+"/guesses", harness.GuessBody("3344", 2))
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 1))
	c.OK("GET", "/readyz", "")
	c.OK("GET", game, "")
	if got := c.OK("POST", game+"/resign", "").Answer(); got.Code != "1234" || len(got.Guesses) != 1 {
		t.Errorf("resigned game: %+v", got)
	}
	c.OK("DELETE", game, "")
}

func TestServerWaitsForRedisToStart(t *testing.T) {
	t.Parallel()
	// The first attempt finds a port that hangs up, which shows that the server is already trying.
	r := harness.StartRedis(t)
	r.Stop()
	early := must(net.Listen("tcp", r.Addr))
	api := harness.NewAPI(t, "-store", harness.StoreURL("valkey", r.Addr))
	api.Launch()
	must(early.Accept()).Close()
	early.Close()
	r.Start()
	api.AwaitListening()
	api.Connect().NewGame("")
	api.AwaitLog("store=redis ")
}

func TestRememberedHeadersDecideNothing(t *testing.T) {
	t.Parallel()
	url := harness.StartRedis(t).URL()
	c, other := harness.StartAPI(t, "-store", url).Connect(), harness.StartAPI(t, "-store", url).Connect()
	game := c.NewGame(harness.Code1234)
	for turn := 1; turn <= 4; turn++ {
		[]*harness.Conn{c, other}[turn%2].OK("POST", game+"/guesses", harness.GuessBody("1122", turn)) // too early, by what that server remembers
	}
	other.OK("POST", game+"/resign", "")
	harness.Refused(t, c, "game_over", "POST", game+"/guesses", harness.GuessBody("x", 0))
	c.OK("DELETE", game, "")
	harness.Refused(t, other, "game_not_found", "POST", game+"/resign", "")
	harness.Refused(t, c, "game_not_found", "POST", game+"/guesses", harness.GuessBody("1122", 0))
}

// A distant Redis is slow for each request, so the server must let many wait for it side by side.
func TestManyRequestsWaitForRedisAtOnce(t *testing.T) {
	t.Parallel()
	const clients = 100
	var holding atomic.Bool
	var held atomic.Int64
	allWait := make(chan struct{})
	api := harness.StartAPI(t, "-store", harness.StoreURL("redis", harness.StartDistant(t, harness.StartRedis(t), func() {
		if holding.Load() {
			if held.Add(1) == clients {
				close(allWait)
			}
			select {
			case <-allWait:
			case <-t.Context().Done():
			}
		}
	})))
	holding.Store(true)
	var wg sync.WaitGroup
	for range clients {
		c := api.Connect()
		wg.Go(func() {
			if r := must(c.Do("POST", "/games", "")); r.Status != 201 {
				t.Errorf("with %d replies held: %v", held.Load(), r)
			}
		})
	}
	wg.Wait()
}
