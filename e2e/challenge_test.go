package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"

	"codebreaker/internal/play/playtest"

	"github.com/google/uuid"
)

// deployment is the servers that share one store.
type deployment []*process

func eachDeployment(t *testing.T, run func(*testing.T, deployment)) {
	eachStore(t, func(t *testing.T, flags []string) { run(t, deployment{startAPI(t, flags...)}) })
	t.Run("two servers on a cluster", func(t *testing.T) {
		_, url := startCluster(t)
		run(t, deployment{startAPI(t, "-store", url), startAPI(t, "-store", url)})
	})
}

// race posts n requests at once, to the servers in turn. It counts the ids and the reasons in the replies.
func (d deployment) race(n int, path string, body func(i int) string) map[string]int {
	replies := make([]answer, n)
	var wg sync.WaitGroup
	for worker := range min(n, 64) {
		c := d[worker%len(d)].connect()
		wg.Go(func() {
			defer c.close()
			for i := worker; i < n; i += 64 {
				replies[i] = must(c.do("POST", path, body(i))).answer()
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

func always(body string) func(int) string { return func(int) string { return body } }

// standing is a row of the standings.
type standing = playtest.Row

func (c *conn) newChallenge(body string) string {
	return "/challenges/" + c.ok("POST", "/challenges", body).answer().ID
}

func entry(player string) string {
	return fmt.Sprintf(`{"player":%q,"request_id":%q}`, player, uuid.New())
}

func (c *conn) join(challenge, player string) string {
	return "/games/" + c.ok("POST", challenge+"/games", entry(player)).answer().ID
}

func (c *conn) next(game string) string {
	return "/games/" + c.ok("POST", game+"/next", "").answer().ID
}

func (c *conn) giveUp(game string) (code string) {
	return c.ok("POST", game+"/resign", "").answer().Code
}

func (c *conn) standings(challenge string) []standing {
	var decoded struct{ Standings []standing }
	if err := json.Unmarshal(c.ok("GET", challenge, "").body, &decoded); err != nil {
		panic(err)
	}
	return decoded.Standings
}

// onlyGame fails unless all the replies of a race hold one game.
func onlyGame(t *testing.T, counts map[string]int) string {
	t.Helper()
	ids := slices.Collect(maps.Keys(counts))
	if len(ids) != 1 || uuid.Validate(ids[0]) != nil {
		t.Fatalf("got %v, want one game", counts)
	}
	return "/games/" + ids[0]
}

func TestRacesInAChallenge(t *testing.T) {
	eachDeployment(t, func(t *testing.T, d deployment) {
		c := d[0].connect()
		challenge := c.newChallenge(`{"rounds":3}`)
		if got := d.race(16, challenge+"/games", always(`{"player":"Ada"}`)); len(got) != 2 || got["name_taken"] != 15 {
			t.Errorf("one name: %v", got)
		}
		first := onlyGame(t, d.race(16, challenge+"/games", always(entry("Bo"))))
		c.giveUp(first)
		second := onlyGame(t, d.race(16, first+"/next", always("")))
		c.giveUp(second)
		if got := c.standings(challenge); len(got) != 2 || got[1] != (standing{Rank: 1, Score: 33, Round: 2, Player: "Bo", Status: "lost"}) {
			t.Errorf("standings %+v", got)
		}

		crowded := c.newChallenge("")
		got := d.race(1020, crowded+"/games", func(i int) string { return entry(fmt.Sprint("Player ", i)) })
		if players := len(c.standings(crowded)); players != 1000 || got["challenge_full"] != 20 || len(got) != 1001 {
			t.Errorf("%d players, %d turned away, %d different replies", players, got["challenge_full"], len(got))
		}
	})
}

const hugeBoard = `"length":10,"alphabet":"0123456789"`

func TestGivingUpHelpsOnlyWithTheSameCodes(t *testing.T) {
	eachStore(t, func(t *testing.T, flags []string) {
		c := startAPI(t, flags...).connect()
		for sameCodes, want := range map[bool]int{true: 2, false: 4} {
			challenge, codes := c.newChallenge(fmt.Sprintf(`{%s,"rounds":2,"same_codes":%t}`, hugeBoard, sameCodes)), map[string]bool{}
			for _, player := range []string{"Ada", "Bo"} {
				first := c.join(challenge, player)
				codes[c.giveUp(first)] = true
				codes[c.giveUp(c.next(first))] = true
			}
			if len(codes) != want {
				t.Errorf("same_codes %t: two players in two rounds had the codes %v", sameCodes, codes)
			}
		}
	})
}

func TestFirstDailyGameOnTwoServers(t *testing.T) {
	nodes, url := startCluster(t)
	d := deployment{startAPI(t, "-store", url), startAPI(t, "-store", url)}
	codes := map[string]int{}
	for range 2 {
		c := d[0].connect()
		for id := range d.race(16, "/games", always(`{"daily":"2026-01-01",`+hugeBoard+`}`)) {
			codes[c.giveUp("/games/"+id)]++
		}
		c.close()
		for _, api := range d {
			api.stop()
			api.start()
		}
	}
	if len(codes) != 1 {
		t.Errorf("codes %v", codes)
	}
	var immortal []string
	for _, node := range nodes {
		for _, key := range node.client.Keys(t.Context(), "*").Val() {
			if node.client.TTL(t.Context(), key).Val() < 0 {
				immortal = append(immortal, key)
			}
		}
	}
	if !slices.Equal(immortal, []string{"codebreaker:daily-key"}) {
		t.Errorf("keys that never expire: %v", immortal)
	}
}

func TestFullStoreStillServesRepeatsAndStandings(t *testing.T) {
	check := func(t *testing.T, c *conn, fill func()) {
		requestID := fmt.Sprintf(`"request_id":%q`, uuid.New())
		challenge, ada := c.newChallenge(`{"rounds":3,`+requestID+`}`), entry("Ada")
		first := "/games/" + c.ok("POST", challenge+"/games", ada).answer().ID
		c.giveUp(first)
		repeats := [][2]string{{"/challenges", `{"rounds":3,` + requestID + `}`}, {"/games", `{"daily":"2026-01-01",` + requestID + `}`}, {challenge + "/games", ada}, {first + "/next", ""}}
		send := func() (ids []string) {
			for _, request := range repeats {
				ids = append(ids, c.ok("POST", request[0], request[1]).answer().ID)
			}
			return ids
		}
		before := send()
		fill()
		if after := send(); !slices.Equal(before, after) {
			t.Errorf("got %v, then %v", before, after)
		}
		second := c.next(first)
		c.giveUp(second)
		refused(t, c, "store_full", "POST", second+"/next", "")
		refused(t, c, "store_full", "POST", challenge+"/games", entry("Bo"))
		refused(t, c, "store_full", "POST", "/challenges", "")
		if got := c.standings(challenge); len(got) != 1 || got[0].Round != 2 {
			t.Errorf("standings %+v", got)
		}
	}
	eachSmallStore(t, check)
}

// eachSmallStore runs with a server on each store, and a function that fills that store.
func eachSmallStore(t *testing.T, run func(t *testing.T, c *conn, fill func())) {
	for name, flags := range map[string][]string{"memory": {"-max-memory-mb", "1"}, "file": {"-store", newFile(t), "-max-file-mb", "1"}} {
		t.Run(name, func(t *testing.T) {
			api := startAPI(t, flags...)
			run(t, api.connect(), func() { deployment{api}.race(3000, "/games", always("")) })
		})
	}
	t.Run("Redis", func(t *testing.T) {
		r := startRedis(t, "--maxmemory-policy", "noeviction")
		run(t, startAPI(t, "-store", r.url()).connect(), func() { must(r.client.ConfigSet(t.Context(), "maxmemory", "1").Result()) })
	})
}
