package api

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/uuid"

	"codebreaker/e2e/harness"
)

func always(body string) func(int) string { return func(int) string { return body } }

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
	t.Parallel()
	harness.EachDeployment(t, func(t *testing.T, d harness.Deployment) {
		c := d[0].Connect()
		challenge := c.NewChallenge(`{"rounds":3}`)
		if got := d.Race(16, challenge+"/games", always(`{"player":"Ada"}`)); len(got) != 2 || got["name_taken"] != 15 {
			t.Errorf("one name: %v", got)
		}
		first := onlyGame(t, d.Race(16, challenge+"/games", always(harness.JoinBody("Bo"))))
		c.GiveUp(first)
		second := onlyGame(t, d.Race(16, first+"/next", always("")))
		c.GiveUp(second)
		if got := c.Standings(challenge); len(got) != 2 || got[1] != (harness.Standing{Rank: 1, Score: 33, Round: 2, Player: "Bo", Status: "lost"}) {
			t.Errorf("standings %+v", got)
		}

		crowded := c.NewChallenge("")
		got := d.Race(1020, crowded+"/games", func(i int) string { return harness.JoinBody(fmt.Sprint("Player ", i)) })
		if players := len(c.Standings(crowded)); players != 1000 || got["challenge_full"] != 20 || len(got) != 1001 {
			t.Errorf("%d players, %d turned away, %d different replies", players, got["challenge_full"], len(got))
		}
	})
}

func TestGivingUpHelpsOnlyWithTheSameCodes(t *testing.T) {
	t.Parallel()
	harness.EachStore(t, func(t *testing.T, flags []string) {
		c := harness.StartAPI(t, flags...).Connect()
		for sameCodes, want := range map[bool]int{true: 2, false: 4} {
			challenge, codes := c.NewChallenge(fmt.Sprintf(`{%s,"rounds":2,"same_codes":%t}`, harness.HugeBoard, sameCodes)), map[string]bool{}
			for _, player := range []string{"Ada", "Bo"} {
				first := c.Join(challenge, player)
				codes[c.GiveUp(first)] = true
				codes[c.GiveUp(c.Next(first))] = true
			}
			if len(codes) != want {
				t.Errorf("same_codes %t: two players in two rounds had the codes %v", sameCodes, codes)
			}
		}
	})
}

func TestFirstDailyGameOnTwoServers(t *testing.T) {
	t.Parallel()
	nodes, url := harness.StartCluster(t)
	d := harness.Deployment{harness.StartAPI(t, "-store", url), harness.StartAPI(t, "-store", url)}
	codes := map[string]int{}
	for range 2 {
		c := d[0].Connect()
		for id := range d.Race(16, "/games", always(`{"daily":"2026-01-01",`+harness.HugeBoard+`}`)) {
			codes[c.GiveUp("/games/"+id)]++
		}
		c.Close()
		for _, api := range d {
			api.Stop()
			api.Start()
		}
	}
	if len(codes) != 1 {
		t.Errorf("codes %v", codes)
	}
	var immortal []string
	for _, node := range nodes {
		for _, key := range node.Client.Keys(t.Context(), "*").Val() {
			if node.Client.TTL(t.Context(), key).Val() < 0 {
				immortal = append(immortal, key)
			}
		}
	}
	if !slices.Equal(immortal, []string{"codebreaker:daily-key"}) {
		t.Errorf("keys that never expire: %v", immortal)
	}
}

func TestFullStoreStillServesRepeatsAndStandings(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, c *harness.Conn, fill func()) {
		requestID := fmt.Sprintf(`"request_id":%q`, uuid.New())
		challenge, ada := c.NewChallenge(`{"rounds":3,`+requestID+`}`), harness.JoinBody("Ada")
		first := "/games/" + c.OK("POST", challenge+"/games", ada).Answer().ID
		c.GiveUp(first)
		repeats := [][2]string{{"/challenges", `{"rounds":3,` + requestID + `}`}, {"/games", `{"daily":"2026-01-01",` + requestID + `}`}, {challenge + "/games", ada}, {first + "/next", ""}}
		send := func() (ids []string) {
			for _, request := range repeats {
				ids = append(ids, c.OK("POST", request[0], request[1]).Answer().ID)
			}
			return ids
		}
		before := send()
		fill()
		if after := send(); !slices.Equal(before, after) {
			t.Errorf("got %v, then %v", before, after)
		}
		second := c.Next(first)
		c.GiveUp(second)
		harness.Refused(t, c, "store_full", "POST", challenge+"/games", harness.JoinBody("Bo"))
		harness.Refused(t, c, "store_full", "POST", "/challenges", "")
		if got := c.Standings(challenge); len(got) != 1 || got[0].Round != 2 {
			t.Errorf("standings %+v", got)
		}
	}
	eachSmallStore(t, check)
}

func TestHostDeletesAChallengeInAFullStore(t *testing.T) {
	t.Parallel()
	eachSmallStore(t, func(t *testing.T, c *harness.Conn, fill func()) {
		h := c.Host(`"rounds":1`)
		game := c.Join(h.Challenge, "Ada")
		fill()
		must(h.Do("DELETE", "", "")).Succeeded()
		harness.Refused(t, c, "challenge_not_found", "GET", h.Challenge, "")
		harness.Refused(t, c, "game_not_found", "GET", game, "")
	})
}

// eachSmallStore runs with a server on each store, and a function that fills that store.
func eachSmallStore(t *testing.T, run func(t *testing.T, c *harness.Conn, fill func())) {
	for name, flags := range map[string][]string{"memory": {"-max-memory-mb", "1"}, "file": {"-store", harness.NewFile(t), "-max-file-mb", "1"}} {
		t.Run(name, func(t *testing.T) {
			api := harness.StartAPI(t, flags...)
			run(t, api.Connect(), func() { harness.Deployment{api}.Race(3000, "/games", always("")) })
		})
	}
	t.Run("Redis", func(t *testing.T) {
		r := harness.StartRedis(t, "--maxmemory-policy", "noeviction")
		run(t, harness.StartAPI(t, "-store", r.URL()).Connect(), func() { must(r.Client.ConfigSet(t.Context(), "maxmemory", "1").Result()) })
	})
}
