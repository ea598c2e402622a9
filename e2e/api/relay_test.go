package api

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"codebreaker/e2e/harness"
)

// relay stands between the API and Redis, and can lose a reply.
type relay struct {
	addr string
	trap atomic.Pointer[trap]
}

// trap runs meanwhile on the first reply that matches it. The API never hears that reply.
type trap struct {
	matches   func(reply []byte) bool
	meanwhile func()
}

func startRelay(t *testing.T, target string) *relay {
	r := new(relay)
	r.addr = harness.ServeConnections(t, target, r.carry)
	return r
}

func (r *relay) carry(api, redis net.Conn) {
	for buffer := make([]byte, 4096); ; {
		n, err := redis.Read(buffer)
		if err != nil {
			return
		}
		if t := r.trap.Load(); t != nil && t.matches(buffer[:n]) && r.trap.CompareAndSwap(t, nil) {
			t.meanwhile()
			return
		}
		_, _ = api.Write(buffer[:n])
	}
}

func confirmsAMove(reply []byte) bool { return bytes.Contains(reply, []byte("committed")) }

func TestLostReplyRecordsTheGuessOnce(t *testing.T) {
	t.Parallel()
	redis := harness.StartRedis(t)
	relay := startRelay(t, redis.Addr)
	c, other := harness.StartAPI(t, "-store", harness.StoreURL("redis", relay.addr)).Connect(), harness.StartAPI(t, "-store", redis.URL()).Connect()

	for _, turn := range []int{0, 1} {
		for _, between := range []string{"", "3344", "1122", "1234"} {
			t.Run(fmt.Sprintf("turn %d, then %q", turn, between), func(t *testing.T) {
				game, dropped := c.NewGame(harness.Code1234), make(chan struct{})
				relay.trap.Store(&trap{confirmsAMove, func() {
					if between != "" {
						other.OK("POST", game+"/guesses", harness.GuessBody(between, 0))
					}
					close(dropped)
				}})
				if got := c.OK("POST", game+"/guesses", harness.GuessBody("1122", turn)).Answer(); got.Turn != 1 || got.Keys != "pv" {
					t.Errorf("answer %+v", got)
				}
				if relay.trap.Load() != nil {
					t.Fatal("the relay dropped nothing")
				}
				<-dropped
				var history string
				for _, played := range c.OK("GET", game, "").Answer().Guesses {
					history += played.Guess + " "
				}
				if got, want := strings.TrimSpace(history), strings.TrimSpace("1122 "+between); got != want {
					t.Errorf("history %q, want %q", got, want)
				}
			})
		}
	}
}

// interrupter sends a request to a server, and causes a fault during it.
type interrupter func(send func(*harness.Conn))

// faultAtEveryStep runs a scenario again and again. The nth time, Redis carries out the nth command
// of each interrupted request, and then its reply is lost; in a second series the server is killed too.
func (r *relay) faultAtEveryStep(victim *harness.Process, scenario func(interrupter)) {
	for _, kills := range []bool{false, true} {
		step := int32(0)
		for more := true; more; {
			step, more = step+1, false
			scenario(func(send func(*harness.Conn)) { more = r.interrupt(victim, step, kills, send) || more })
		}
		if step <= 4 {
			victim.Errorf("only %d steps were interrupted", step-1)
		}
	}
}

// interrupt reports whether the request had that many steps.
func (r *relay) interrupt(victim *harness.Process, step int32, kills bool, send func(*harness.Conn)) (fired bool) {
	c, done := victim.Connect(), make(chan struct{})
	defer c.Close()
	c.OK("GET", "/readyz", "") // opens the connection to Redis
	var replies atomic.Int32
	r.trap.Store(&trap{func([]byte) bool { return replies.Add(1) == step }, func() {
		if kills {
			victim.Kill()
		}
		close(done)
	}})
	send(c)
	if fired = r.trap.Swap(nil) == nil; fired {
		if <-done; kills {
			victim.Start()
		}
	}
	return fired
}

func TestJoinAndNextSurviveAFaultAtEveryStep(t *testing.T) {
	t.Parallel()
	redis := harness.StartRedis(t)
	relay := startRelay(t, redis.Addr)
	victim, other := harness.StartAPI(t, "-store", harness.StoreURL("redis", relay.addr)), harness.StartAPI(t, "-store", redis.URL()).Connect()
	relay.faultAtEveryStep(victim, func(interrupt interrupter) {
		// post returns the game that the retry got.
		post := func(path, body string) string {
			var first harness.Reply
			var err error
			interrupt(func(c *harness.Conn) { first, err = c.Do("POST", path, body) })
			retry := other.OK("POST", path, body).Answer().ID
			if err == nil && first.Answer().ID != retry {
				t.Errorf("got %v, and then another game", first)
			}
			return "/games/" + retry
		}
		keys := redis.Client.DBSize(t.Context()).Val()
		challenge := other.NewChallenge(`{"rounds":3}`)
		first := post(challenge+"/games", harness.JoinBody("Ada"))
		other.GiveUp(first)
		other.GiveUp(post(first+"/next", ""))
		rows, added := other.Standings(challenge), redis.Client.DBSize(t.Context()).Val()-keys
		if len(rows) != 1 || rows[0].Round != 2 || rows[0].Status != "lost" || added != 3 {
			t.Errorf("%d new keys, and the standings %+v", added, rows)
		}
	})
}
