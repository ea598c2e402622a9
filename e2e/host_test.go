package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
)

// host sends its key with each request.
type host struct {
	conn           *conn
	challenge, key string
}

func (c *conn) host(fields string) host {
	opened := c.ok("POST", "/challenges", `{"hosted":true,`+fields+`}`).hosted()
	return host{c, "/challenges/" + opened.ID, opened.HostKey}
}

// hostedChallenge has the fields of a challenge that these tests read.
type hostedChallenge struct {
	ID, Status      string
	HostKey         string `json:"host_key"`
	StartsAt        string `json:"starts_at"`
	NextChallenge   string `json:"next_challenge"`
	Locked, Waiting bool
}

func (r reply) hosted() (challenge hostedChallenge) {
	if err := json.Unmarshal(r.succeeded().body, &challenge); err != nil {
		panic(err)
	}
	return challenge
}

func (h host) over(c *conn) host { return host{c, h.challenge, h.key} }

func (h host) do(method, subpath, body string) (reply, error) {
	return h.conn.do(method, h.challenge+subpath, body, "Host-Key: "+h.key)
}

func (h host) change(body string) hostedChallenge { return must(h.do("PATCH", "", body)).hosted() }

func gamesOf(player string) string { return "/games?player=" + url.QueryEscape(player) }

func (h host) remove(player string) { must(h.do("DELETE", gamesOf(player), "")).succeeded() }

// atOnce runs each function with a connection of its own, to the servers in turn.
func (d deployment) atOnce(runs ...func(*conn)) {
	var wg sync.WaitGroup
	for i, run := range runs {
		c := d[i%len(d)].connect()
		wg.Go(func() {
			defer c.close()
			run(c)
		})
	}
	wg.Wait()
}

func namesIn(rows []standing) (names []string) {
	for _, row := range rows {
		names = append(names, row.Player)
	}
	return names
}

func TestRacesOfAHost(t *testing.T) {
	eachDeployment(t, func(t *testing.T, d deployment) {
		t.Run("two starts and a lock", func(t *testing.T) { twoStartsAndALock(t, d) })
		t.Run("joins beside removals", func(t *testing.T) { joinsBesideRemovals(t, d) })
		t.Run("a removal beside next", func(t *testing.T) { removalBesideNext(t, d) })
	})
}

func twoStartsAndALock(t *testing.T, d deployment) {
	c := d[0].connect()
	defer c.close()
	for range 20 {
		h := c.host(`"wait_for_start":true`)
		var first, second hostedChallenge
		d.atOnce(
			func(c *conn) { first = h.over(c).change(`{"start_in_seconds":20}`) },
			func(c *conn) { second = h.over(c).change(`{"start_in_seconds":60}`) },
			func(c *conn) { h.over(c).change(`{"locked":true}`) },
		)
		if got := c.ok("GET", h.challenge, "").hosted(); !got.Locked || got.StartsAt == "" || first.StartsAt != got.StartsAt || second.StartsAt != got.StartsAt {
			t.Fatalf("%+v, then %+v and %+v", got, first, second)
		}
	}
}

func joinsBesideRemovals(t *testing.T, d deployment) {
	const removals = 20
	c := d[0].connect()
	defer c.close()
	h := c.host(`"rounds":1`)
	d.race(1000, h.challenge+"/games", func(i int) string { return entry(fmt.Sprint("Early ", i)) })
	early := namesIn(c.standings(h.challenge))
	var runs []func(*conn)
	for i := range removals {
		runs = append(runs, func(c *conn) { h.over(c).remove(early[i]) })
		for _, name := range []string{"A", "B"} {
			runs = append(runs, func(c *conn) { must(c.do("POST", h.challenge+"/games", entry(fmt.Sprint(name, i)))) })
		}
	}
	d.atOnce(runs...)
	want := namesIn(c.standings(h.challenge))
	if len(want) > 1000 || !slices.Equal(want[:1000-removals], early[removals:]) {
		t.Fatalf("%d players, the first of them %v", len(want), want[:30])
	}
	for len(want) < 1000 {
		want = append(want, fmt.Sprint("Late ", len(want)))
		c.join(h.challenge, want[len(want)-1])
	}
	refused(t, c, "challenge_full", "POST", h.challenge+"/games", entry("One too many"))
	if got := namesIn(c.standings(h.challenge)); !slices.Equal(got, want) {
		t.Errorf("the last players are %v", got[950:])
	}
}

func removalBesideNext(t *testing.T, d deployment) {
	c := d[0].connect()
	defer c.close()
	h, ada, seen := c.host(`"rounds":3`), entry("Ada"), map[string]bool{}
	for range 20 {
		first := onlyGame(t, d.race(4, h.challenge+"/games", always(ada)))
		if rows := c.standings(h.challenge); seen[first] || len(rows) != 1 || rows[0].Round != 1 || rows[0].Status != "in_progress" {
			t.Fatalf("the same request_id after a removal gave %+v", rows)
		}
		for old := range seen {
			refused(t, c, "player_removed", "POST", old+"/next", "")
		}
		seen[first] = true
		c.giveUp(first)
		var next answer
		d.atOnce(func(c *conn) { next = must(c.do("POST", first+"/next", "")).answer() }, func(c *conn) { h.over(c).remove("Ada") })
		if next.Reason == "" {
			refused(t, c, "player_removed", "POST", "/games/"+next.ID+"/resign", "")
		} else if next.Reason != "player_removed" {
			t.Fatalf("next got %s", next.Reason)
		}
	}
}

func TestOnlyTheKeyOpensAndItIsNeverShown(t *testing.T) {
	eachStore(t, func(t *testing.T, flags []string) {
		api := startAPI(t, append(flags, "-log-level", "debug")...)
		c := api.connect()
		h, other := c.host(`"locked":true`), c.host(`"locked":true`)
		var shown string
		for _, request := range [][3]string{{"POST", "/games", entry("Ada")}, {"PATCH", "", "{}"}, {"GET", gamesOf("Ada")}, {"DELETE", gamesOf("Ada")}} {
			want := map[bool]string{true: "challenge_locked", false: "not_host"}[request[0] == "POST"]
			for _, key := range []string{"", "wrong", other.key} {
				if r := must(host{c, h.challenge, key}.do(request[0], request[1], request[2])); r.answer().Reason != want {
					t.Errorf("%v with the key %q: %v", request, key, r)
				}
			}
			shown += must(h.do(request[0], request[1], request[2])).succeeded().String()
		}
		if shown += must(h.do("GET", "", "")).String() + api.awaitLog("status=204"); strings.Contains(shown, h.key) || strings.Contains(api.log(), "Ada") {
			t.Error(shown)
		}
	})
}

// everyChange is all that one PATCH can ask for.
var rematch, everyChange = func() (string, string) {
	id := uuid.NewString()
	return id, `{"start_in_seconds":0,"locked":true,"status":"closed","next_challenge":"` + id + `"}`
}()

// changesMade counts the parts of everyChange that a challenge shows.
func (c hostedChallenge) changesMade() (made int) {
	for _, holds := range []bool{c.StartsAt != "", c.Locked, c.Status == "closed", c.NextChallenge == rematch} {
		if holds {
			made++
		}
	}
	return made
}

func TestHostCanActOnAFullStore(t *testing.T) {
	eachSmallStore(t, func(t *testing.T, c *conn, fill func()) {
		h := c.host(`"wait_for_start":true`)
		ada := c.join(h.challenge, "Ada")
		fill()
		refused(t, c, "store_full", "POST", h.challenge+"/games", entry("Bo"))
		if got := h.change(everyChange); got.changesMade() != 4 {
			t.Errorf("%+v", got)
		}
		h.remove("Ada")
		if got := c.ok("GET", ada, "").answer(); got.Status != "lost" || len(c.standings(h.challenge)) != 0 {
			t.Errorf("%+v", got)
		}
	})
}

func TestHostsCallsSurviveAFaultAtEveryStep(t *testing.T) {
	redis := startRedis(t)
	relay := startRelay(t, redis.addr)
	victim, other := startAPI(t, "-store", storeURL("redis", relay.addr)), startAPI(t, "-store", redis.url()).connect()
	relay.faultAtEveryStep(victim, func(interrupt interrupter) {
		h, ada := other.host(`"wait_for_start":true`), entry("Ada")
		interrupt(func(c *conn) { _, _ = h.over(c).do("POST", "/games", ada) })
		game := "/games/" + must(h.do("POST", "/games", ada)).succeeded().answer().ID

		interrupt(func(c *conn) { _, _ = h.over(c).do("PATCH", "", everyChange) })
		if between, after := other.ok("GET", h.challenge, "").hosted(), h.change(everyChange); between.changesMade()%4 != 0 || after.changesMade() != 4 {
			t.Errorf("%+v, and after the retry %+v", between, after)
		}

		interrupt(func(c *conn) { _, _ = h.over(c).do("DELETE", gamesOf("Ada"), "") })
		if r := must(h.do("DELETE", gamesOf("Ada"), "")); r.status != 204 && r.answer().Reason != "player_not_found" {
			t.Errorf("the retry of the removal got %v", r)
		}
		if got := other.ok("GET", game, "").answer(); got.Status != "lost" || len(other.standings(h.challenge)) != 0 {
			t.Errorf("after the removal: %+v", got)
		}
	})
}

func TestResentRemovalSparesTheNextHolderOfTheName(t *testing.T) {
	redis := startRedis(t)
	relay := startRelay(t, redis.addr)
	c, other := startAPI(t, "-store", storeURL("redis", relay.addr)).connect(), startAPI(t, "-store", redis.url()).connect()
	h, successor := other.host(`"rounds":1`), make(chan string, 1)
	other.join(h.challenge, "Ada")
	key := "codebreaker:challenge:" + path.Base(h.challenge)
	relay.trap.Store(&trap{
		func([]byte) bool { return redis.client.HLen(t.Context(), key).Val() == 2 }, // the seat has gone
		func() { successor <- other.join(h.challenge, "ADA") },
	})
	h.over(c).remove("Ada")
	if c.ok("GET", <-successor, ""); !slices.Equal(namesIn(c.standings(h.challenge)), []string{"ADA"}) {
		t.Errorf("standings %+v", c.standings(h.challenge))
	}
}

func TestKillsLeaveNoChangeInTheFileHalfMade(t *testing.T) {
	api := startAPI(t, "-store", newFile(t))
	c := api.connect()
	for range 5 {
		hosts := make([]host, 24)
		for i := range hosts {
			hosts[i] = c.host(`"wait_for_start":true`)
			c.join(hosts[i].challenge, "Ada")
		}
		changed, removed := make([]bool, len(hosts)), make([]bool, len(hosts))
		kill := sync.OnceFunc(api.kill)
		var runs []func(*conn)
		for i, h := range hosts {
			runs = append(runs, func(c *conn) {
				_, err := h.over(c).do("PATCH", "", everyChange)
				changed[i] = err == nil
				_, err = h.over(c).do("DELETE", gamesOf("Ada"), "")
				removed[i] = err == nil
				kill() // the first to finish cuts the others off
			})
		}
		deployment{api}.atOnce(runs...)
		c.close()
		api.start()
		for i, h := range hosts {
			made := c.ok("GET", h.challenge, "").hosted().changesMade()
			if made%4 != 0 || changed[i] && made == 0 || removed[i] && len(c.standings(h.challenge)) > 0 || h.change(everyChange).changesMade() != 4 {
				t.Errorf("changed %t, removed %t: %v", changed[i], removed[i], c.ok("GET", h.challenge, ""))
			}
		}
	}
}

func TestGamesOfALostChallenge(t *testing.T) {
	redis := startRedis(t)
	c := startAPI(t, "-store", redis.url()).connect()
	h := c.host(`"rounds":1`)
	inPlay, ended := c.join(h.challenge, "Ada"), c.join(h.challenge, "Bo")
	c.giveUp(ended)
	must(redis.client.Del(t.Context(), "codebreaker:challenge:"+path.Base(h.challenge)).Result())
	refused(t, c, "challenge_not_found", "GET", inPlay, "")
	refused(t, c, "challenge_not_found", "POST", inPlay+"/resign", "")
	c.ok("GET", ended, "")
	must(redis.client.Del(t.Context(), keyOf(inPlay)).Result())
	refused(t, c, "game_not_found", "POST", inPlay+"/resign", "")
}

// Someone may have given the server this rule, so it stays enough for challenges without a host.
const challengeAccess = "~codebreaker:* +get +set +del +exists +getrange +setrange +append +strlen +pexpire +eval +evalsha +hget +hset +hlen +hmget +hgetall"

func TestChallengesWithoutAHostNeedNoNewAccess(t *testing.T) {
	c := startAPI(t, "-store", startRedis(t).urlWithAccess(challengeAccess)).connect()
	challenge := c.newChallenge(`{"rounds":2}`)
	first := c.join(challenge, "Ada")
	c.giveUp(first)
	c.next(first)
	if got := c.standings(challenge); len(got) != 1 || got[0].Round != 2 {
		t.Errorf("standings %+v", got)
	}
}
