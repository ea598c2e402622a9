package api

import (
	"io"
	"net"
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

func TestRedisThatLosesNothingOrHidesItsSettingsStartsQuietly(t *testing.T) {
	t.Parallel()
	rule, _ := accessRules()
	for _, url := range []string{
		harness.StartRedis(t, "--appendonly", "yes", "--maxmemory-policy", "volatile-lru").URL(), // which has no maxmemory
		harness.StartRedis(t).URLWithAccess(rule + " -info"),
	} {
		api := harness.StartAPI(t, "-store", withoutAllowLoss(url))
		api.Connect().NewGame("")
		if log := api.AwaitLog("route=/games"); strings.Contains(log, "level=WARN") {
			t.Error(log)
		}
	}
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
func TestSilentFailoverFailsFewRequests(t *testing.T) {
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
	api := harness.StartImpatient(t, harness.StoreURL("redis", relay))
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
