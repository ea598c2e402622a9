package api

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"codebreaker/e2e/harness"
)

func withoutAllowLoss(url string) string { return strings.TrimSuffix(url, harness.AllowLoss) }

func TestRedisThatLosesGamesStopsTheStartUnlessAllowed(t *testing.T) {
	t.Parallel()
	const appendOnly, noEviction = "appendonly yes", "maxmemory-policy noeviction"
	rule, _ := accessRules()
	evicting := harness.StartRedis(t, "--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru")
	nodes, cluster := harness.StartCluster(t, "--maxmemory", "1gb")
	must(nodes[1].Client.ConfigSet(t.Context(), "maxmemory-policy", "volatile-lru").Result())
	for url, want := range map[string][]string{
		harness.StartRedis(t).URL():                                  {appendOnly},
		strings.Replace(evicting.URLWithAccess(rule), "?", "/1?", 1): {appendOnly, noEviction},
		cluster: {noEviction},
	} {
		refusal := harness.FailToStart(t, "-store", withoutAllowLoss(url))
		api := harness.StartAPI(t, "-store", url)
		api.Connect().NewGame("")
		log := api.AwaitLog(`level=WARN msg="Redis can lose games`)
		for _, setting := range []string{appendOnly, noEviction} {
			if named := slices.Contains(want, setting); strings.Contains(refusal, setting) != named || strings.Contains(log, setting) != named {
				t.Errorf("want only %q in\n%s\n%s", want, refusal, log)
			}
		}
		if !strings.Contains(refusal, "allow_loss=true") || strings.Contains(refusal, harness.Password) {
			t.Error(refusal)
		}
	}
}

func TestRedisThatLosesNothingStartsQuietly(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t, "--appendonly", "yes", "--maxmemory-policy", "volatile-lru") // which has no maxmemory
	api := harness.StartAPI(t, "-store", withoutAllowLoss(r.URL()))
	api.Connect().NewGame("")
	if log := api.AwaitLog("route=/games"); strings.Contains(log, "level=WARN") {
		t.Error(log)
	}
}

func TestRedisThatRefusesInfoCountsAsOneThatLosesGames(t *testing.T) {
	t.Parallel()
	rule, _ := accessRules()
	url := harness.StartRedis(t, harness.Durable...).URLWithAccess(rule + " -info")
	if line := harness.FailToStart(t, "-store", withoutAllowLoss(url)); !strings.Contains(line, "+info") || !strings.Contains(line, "allow_loss=true") {
		t.Error(line)
	}
	harness.StartAPI(t, "-store", url).AwaitLog(`level=WARN msg="Redis can lose games`)
}

var quotedCommand = regexp.MustCompile(`'(CONFIG [^']+)'`)

func TestAdviceOnTheAppendOnlyFileKeepsTheGames(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	r.Stop()
	configFile := filepath.Join(t.TempDir(), "redis.conf")
	if err := os.WriteFile(configFile, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	r.Argv = slices.Concat(r.Argv[:1], []string{configFile}, r.Argv[1:], []string{"--save", "3600 1"})
	r.Start()
	before := harness.StartAPI(t, "-store", r.URL())
	game := before.Connect().NewGame("")
	before.Stop()

	advice := harness.FailToStart(t, "-store", withoutAllowLoss(r.URL()))
	for _, command := range quotedCommand.FindAllStringSubmatch(advice, -1) {
		var args []any
		for word := range strings.FieldsSeq(command[1]) {
			args = append(args, word)
		}
		must(r.Client.Do(t.Context(), args...).Result())
		if !strings.Contains(harness.ReadFile("docs/deployment.md"), command[1]) {
			t.Errorf("the manual lacks %s", command[1])
		}
	}
	harness.Eventually(t, "the append-only file", func() bool {
		return r.Info("aof_rewrite_scheduled") == 0 && r.Info("aof_rewrite_in_progress") == 0
	})
	r.Kill()
	r.Start()
	harness.StartAPI(t, "-store", withoutAllowLoss(r.URL())).Connect().OK("GET", game, "")
}

func TestReplicasAreCheckedUnlessTheyAreDown(t *testing.T) {
	t.Parallel()
	nodes, url := harness.StartCluster(t, quickReplication...)
	replica := startReplicaOf(t, nodes[0], nodes)
	must(replica.Client.ConfigSet(t.Context(), "appendonly", "no").Result())
	harness.GamesOnAndOff(harness.StartAPI(t, "-store", url).Connect(), nodes[0], 1) // a replica is listed once it has data
	for _, node := range nodes {
		harness.Eventually(t, "the replica to be listed", func() bool {
			slotMap := node.Client.Do(t.Context(), "cluster", "slots").Val()
			return strings.Contains(fmt.Sprint(slotMap), strings.Replace(replica.Addr, ":", " ", 1))
		})
	}
	if line := harness.FailToStart(t, "-store", withoutAllowLoss(url)); !strings.Contains(line, "appendonly yes") {
		t.Error(line)
	}
	replica.Kill()
	harness.StartAPI(t, "-store", withoutAllowLoss(url)).AwaitLog("the node at " + replica.Addr + " does not answer")
}

func TestPoolSizeIsTheMostConnections(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	before := r.Info("connected_clients")
	api := harness.StartAPI(t, "-store", r.URL()+"&pool_size=4")
	challenge := api.Connect().NewChallenge("")
	harness.Deployment{api}.Race(200, challenge+"/games", always(harness.JoinBody("Ada")))
	if opened := r.Info("connected_clients") - before; opened < 1 || opened > 4 {
		t.Errorf("%v connections are open", opened)
	}
}

// In a silent failover the open connections go dead without a word, and new ones reach the new primary.
func TestSilentFailoverFailsFewRequestsWithAShortIdleTime(t *testing.T) {
	t.Parallel()
	const connections = 30
	var failedOver atomic.Bool
	var sentToTheDead, open atomic.Int64
	enoughAreOpen := make(chan struct{})
	var filling atomic.Bool
	relay := harness.ServeConnections(t, harness.StartRedis(t).Addr, func(api, redis net.Conn) {
		isToOldPrimary := !failedOver.Load()
		if open.Add(1) == connections {
			close(enoughAreOpen)
		}
		for buffer := make([]byte, 4096); ; {
			n, err := redis.Read(buffer)
			if err != nil {
				return
			}
			if isToOldPrimary && failedOver.Load() {
				sentToTheDead.Add(1)
				_, _ = io.Copy(io.Discard, redis)
				return
			}
			if filling.Load() {
				<-enoughAreOpen
			}
			_, _ = api.Write(buffer[:n])
		}
	})
	api := harness.StartImpatient(t, harness.StoreURL("redis", relay)+"&conn_max_idle_time=1s")
	filling.Store(true)
	var clients sync.WaitGroup
	for range connections {
		clients.Go(func() { api.Connect().IsReady() })
	}
	clients.Wait()

	failedOver.Store(true)
	harness.Eventually(t, "readiness", api.Connect().IsReady)
	if n := sentToTheDead.Load(); n > 2 {
		t.Errorf("%d requests each waited on a dead connection", n)
	}
}
