package api

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"codebreaker/e2e/harness"
)

func namesIn(rows []harness.Standing) (names []string) {
	for _, row := range rows {
		names = append(names, row.Player)
	}
	return names
}

func TestRacesOfAHost(t *testing.T) {
	t.Parallel()
	harness.EachDeployment(t, func(t *testing.T, d harness.Deployment) {
		t.Run("two starts and a lock", func(t *testing.T) { twoStartsAndALock(t, d) })
		t.Run("joins beside removals", func(t *testing.T) { joinsBesideRemovals(t, d) })
		t.Run("a removal beside next", func(t *testing.T) { removalBesideNext(t, d) })
	})
}

func twoStartsAndALock(t *testing.T, d harness.Deployment) {
	c := d[0].Connect()
	defer c.Close()
	for range 20 {
		h := c.Host(`"wait_for_start":true`)
		var first, second harness.HostedChallenge
		d.AtOnce(
			func(c *harness.Conn) { first = h.Over(c).Change(`{"start_in_seconds":20}`) },
			func(c *harness.Conn) { second = h.Over(c).Change(`{"start_in_seconds":60}`) },
			func(c *harness.Conn) { h.Over(c).Change(`{"locked":true}`) },
		)
		if got := c.OK("GET", h.Challenge, "").Hosted(); !got.Locked || got.StartsAt == "" || first.StartsAt != got.StartsAt || second.StartsAt != got.StartsAt {
			t.Fatalf("%+v, then %+v and %+v", got, first, second)
		}
	}
}

func joinsBesideRemovals(t *testing.T, d harness.Deployment) {
	const removals = 20
	c := d[0].Connect()
	defer c.Close()
	h := c.Host(`"rounds":1`)
	d.Race(1000, h.Challenge+"/games", func(i int) string { return harness.JoinBody(fmt.Sprint("Early ", i)) })
	early := namesIn(c.Standings(h.Challenge))
	var runs []func(*harness.Conn)
	for i := range removals {
		runs = append(runs, func(c *harness.Conn) { h.Over(c).Remove(early[i]) })
		for _, name := range []string{"A", "B"} {
			runs = append(runs, func(c *harness.Conn) { must(c.Do("POST", h.Challenge+"/games", harness.JoinBody(fmt.Sprint(name, i)))) })
		}
	}
	d.AtOnce(runs...)
	want := namesIn(c.Standings(h.Challenge))
	if len(want) > 1000 || !slices.Equal(want[:1000-removals], early[removals:]) {
		t.Fatalf("%d players, the first of them %v", len(want), want[:30])
	}
	for len(want) < 1000 {
		want = append(want, fmt.Sprint("Late ", len(want)))
		c.Join(h.Challenge, want[len(want)-1])
	}
	harness.Refused(t, c, "challenge_full", "POST", h.Challenge+"/games", harness.JoinBody("One too many"))
	if got := namesIn(c.Standings(h.Challenge)); !slices.Equal(got, want) {
		t.Errorf("the last players are %v", got[950:])
	}
}

func removalBesideNext(t *testing.T, d harness.Deployment) {
	c := d[0].Connect()
	defer c.Close()
	h, ada, seen := c.Host(`"rounds":3`), harness.JoinBody("Ada"), map[string]bool{}
	for range 20 {
		first := onlyGame(t, d.Race(4, h.Challenge+"/games", always(ada)))
		if rows := c.Standings(h.Challenge); seen[first] || len(rows) != 1 || rows[0].Round != 1 || rows[0].Status != "in_progress" {
			t.Fatalf("the same request_id after a removal gave %+v", rows)
		}
		for old := range seen {
			harness.Refused(t, c, "player_removed", "POST", old+"/next", "")
		}
		seen[first] = true
		c.GiveUp(first)
		var next harness.Answer
		d.AtOnce(func(c *harness.Conn) { next = must(c.Do("POST", first+"/next", "")).Answer() }, func(c *harness.Conn) { h.Over(c).Remove("Ada") })
		if next.Reason == "" {
			harness.Refused(t, c, "player_removed", "POST", "/games/"+next.ID+"/resign", "")
		} else if next.Reason != "player_removed" {
			t.Fatalf("next got %s", next.Reason)
		}
	}
}

func TestOnlyTheKeyOpensAndItIsNeverShown(t *testing.T) {
	t.Parallel()
	harness.EachStore(t, func(t *testing.T, flags []string) {
		api := harness.StartAPI(t, append(flags, "-log-level", "debug")...)
		c := api.Connect()
		h, other := c.Host(`"locked":true`), c.Host(`"locked":true`)
		var shown string
		for _, request := range [][3]string{{"POST", "/games", harness.JoinBody("Ada")}, {"PATCH", "", "{}"}, {"GET", harness.GamesOf("Ada")}, {"DELETE", harness.GamesOf("Ada")}} {
			want := map[bool]string{true: "challenge_locked", false: "not_host"}[request[0] == "POST"]
			for _, key := range []string{"", "wrong", other.Key} {
				if r := must(harness.Host{Conn: c, Challenge: h.Challenge, Key: key}.Do(request[0], request[1], request[2])); r.Answer().Reason != want {
					t.Errorf("%v with the key %q: %v", request, key, r)
				}
			}
			shown += must(h.Do(request[0], request[1], request[2])).Succeeded().String()
		}
		if shown += must(h.Do("GET", "", "")).String() + api.AwaitLog("status=204"); strings.Contains(shown, h.Key) || strings.Contains(api.Logged(), "Ada") {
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
func changesMade(c harness.HostedChallenge) (made int) {
	for _, holds := range []bool{c.StartsAt != "", c.Locked, c.Status == "closed", c.NextChallenge == rematch} {
		if holds {
			made++
		}
	}
	return made
}

func TestHostCanActOnAFullStore(t *testing.T) {
	t.Parallel()
	eachSmallStore(t, func(t *testing.T, c *harness.Conn, fill func()) {
		h := c.Host(`"wait_for_start":true`)
		ada := c.Join(h.Challenge, "Ada")
		fill()
		harness.Refused(t, c, "store_full", "POST", h.Challenge+"/games", harness.JoinBody("Bo"))
		if got := h.Change(everyChange); changesMade(got) != 4 {
			t.Errorf("%+v", got)
		}
		h.Remove("Ada")
		harness.Refused(t, c, "player_removed", "GET", ada, "")
		if rows := c.Standings(h.Challenge); len(rows) != 0 {
			t.Errorf("%+v", rows)
		}
	})
}

func TestHostsCallsSurviveAFaultAtEveryStep(t *testing.T) {
	t.Parallel()
	redis := harness.StartRedis(t)
	relay := startRelay(t, redis.Addr)
	victim, other := harness.StartAPI(t, "-store", harness.StoreURL("redis", relay.addr)), harness.StartAPI(t, "-store", redis.URL()).Connect()
	relay.faultAtEveryStep(victim, func(interrupt interrupter) {
		h, ada := other.Host(`"wait_for_start":true`), harness.JoinBody("Ada")
		interrupt(func(c *harness.Conn) { _, _ = h.Over(c).Do("POST", "/games", ada) })
		game := "/games/" + must(h.Do("POST", "/games", ada)).Succeeded().Answer().ID

		interrupt(func(c *harness.Conn) { _, _ = h.Over(c).Do("PATCH", "", everyChange) })
		if between, after := other.OK("GET", h.Challenge, "").Hosted(), h.Change(everyChange); changesMade(between)%4 != 0 || changesMade(after) != 4 {
			t.Errorf("%+v, and after the retry %+v", between, after)
		}

		interrupt(func(c *harness.Conn) { _, _ = h.Over(c).Do("DELETE", harness.GamesOf("Ada"), "") })
		if r := must(h.Do("DELETE", harness.GamesOf("Ada"), "")); r.Status != 204 && r.Answer().Reason != "player_not_found" {
			t.Errorf("the retry of the removal got %v", r)
		}
		harness.Refused(t, other, "player_removed", "GET", game, "")
		if rows := other.Standings(h.Challenge); len(rows) != 0 {
			t.Errorf("after the removal: %+v", rows)
		}
	})
}

func TestResentRemovalSparesTheNextHolderOfTheName(t *testing.T) {
	t.Parallel()
	redis := harness.StartRedis(t)
	relay := startRelay(t, redis.Addr)
	c, other := harness.StartAPI(t, "-store", harness.StoreURL("redis", relay.addr)).Connect(), harness.StartAPI(t, "-store", redis.URL()).Connect()
	h, successor := other.Host(`"rounds":1`), make(chan string, 1)
	other.Join(h.Challenge, "Ada")
	key := "codebreaker:challenge:" + path.Base(h.Challenge)
	relay.trap.Store(&trap{
		func([]byte) bool { return redis.Client.HLen(t.Context(), key).Val() == 2 }, // the seat has gone
		func() { successor <- other.Join(h.Challenge, "ADA") },
	})
	h.Over(c).Remove("Ada")
	if c.OK("GET", <-successor, ""); !slices.Equal(namesIn(c.Standings(h.Challenge)), []string{"ADA"}) {
		t.Errorf("standings %+v", c.Standings(h.Challenge))
	}
}

func TestKillsLeaveNoChangeInTheFileHalfMade(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t, "-store", harness.NewFile(t))
	c := api.Connect()
	for range 5 {
		hosts := make([]harness.Host, 24)
		for i := range hosts {
			hosts[i] = c.Host(`"wait_for_start":true`)
			c.Join(hosts[i].Challenge, "Ada")
		}
		changed, removed := make([]bool, len(hosts)), make([]bool, len(hosts))
		kill := sync.OnceFunc(api.Kill)
		var runs []func(*harness.Conn)
		for i, h := range hosts {
			runs = append(runs, func(c *harness.Conn) {
				_, err := h.Over(c).Do("PATCH", "", everyChange)
				changed[i] = err == nil
				_, err = h.Over(c).Do("DELETE", harness.GamesOf("Ada"), "")
				removed[i] = err == nil
				kill() // the first to finish cuts the others off
			})
		}
		harness.Deployment{api}.AtOnce(runs...)
		c.Close()
		api.Start()
		for i, h := range hosts {
			made := changesMade(c.OK("GET", h.Challenge, "").Hosted())
			if made%4 != 0 || changed[i] && made == 0 || removed[i] && len(c.Standings(h.Challenge)) > 0 || changesMade(h.Change(everyChange)) != 4 {
				t.Errorf("changed %t, removed %t: %v", changed[i], removed[i], c.OK("GET", h.Challenge, ""))
			}
		}
	}
}

func TestGamesOfALostChallenge(t *testing.T) {
	t.Parallel()
	redis := harness.StartRedis(t)
	c := harness.StartAPI(t, "-store", redis.URL()).Connect()
	h := c.Host(`"rounds":1`)
	inPlay, ended := c.Join(h.Challenge, "Ada"), c.Join(h.Challenge, "Bo")
	c.GiveUp(ended)
	must(redis.Client.Del(t.Context(), "codebreaker:challenge:"+path.Base(h.Challenge)).Result())
	harness.Refused(t, c, "challenge_not_found", "GET", inPlay, "")
	harness.Refused(t, c, "challenge_not_found", "POST", inPlay+"/resign", "")
	harness.Refused(t, c, "challenge_not_found", "GET", ended, "")
	must(redis.Client.Del(t.Context(), harness.KeyOf(inPlay)).Result())
	harness.Refused(t, c, "game_not_found", "POST", inPlay+"/resign", "")
}
