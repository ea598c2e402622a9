package e2e

import (
	"bytes"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
)

// relay stands between the API and Redis, and can lose a reply.
type relay struct {
	addr string
	trap atomic.Pointer[trap]
}

// trap runs meanwhile on the first reply that springs it. The API never hears that reply.
type trap struct {
	springs   func(reply []byte) bool
	meanwhile func()
}

func startRelay(t *testing.T, target string) *relay {
	r := new(relay)
	r.addr = serveConnections(t, target, r.carry)
	return r
}

func (r *relay) carry(api, redis net.Conn) {
	for buffer := make([]byte, 4096); ; {
		n, err := redis.Read(buffer)
		if err != nil {
			return
		}
		if t := r.trap.Load(); t != nil && t.springs(buffer[:n]) && r.trap.CompareAndSwap(t, nil) {
			t.meanwhile()
			return
		}
		_, _ = api.Write(buffer[:n])
	}
}

func confirmsAMove(reply []byte) bool { return bytes.Contains(reply, []byte("committed")) }

func TestLostReplyRecordsTheGuessOnce(t *testing.T) {
	redis := startRedis(t)
	relay := startRelay(t, redis.addr)
	c, other := startAPI(t, "-store", storeURL("redis", relay.addr)).connect(), startAPI(t, "-store", redis.url()).connect()

	for _, turn := range []int{0, 1} {
		for _, between := range []string{"", "3344", "1122", "1234"} {
			t.Run(fmt.Sprintf("turn %d, then %q", turn, between), func(t *testing.T) {
				game, dropped := c.newGame(code1234), make(chan struct{})
				relay.trap.Store(&trap{confirmsAMove, func() {
					if between != "" {
						other.ok("POST", game+"/guesses", guessBody(between, 0))
					}
					close(dropped)
				}})
				if got := c.ok("POST", game+"/guesses", guessBody("1122", turn)).answer(); got.Turn != 1 || got.Keys != "pv" {
					t.Errorf("answer %+v", got)
				}
				if relay.trap.Load() != nil {
					t.Fatal("the relay dropped nothing")
				}
				<-dropped
				var history string
				for _, played := range c.ok("GET", game, "").answer().Guesses {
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
type interrupter func(send func(*conn))

// faultAtEveryStep runs a scenario again and again. The nth time, Redis carries out the nth command
// of each interrupted request, and then its reply is lost; in a second series the server is killed too.
func (r *relay) faultAtEveryStep(victim *process, scenario func(interrupter)) {
	for _, kills := range []bool{false, true} {
		step := int32(0)
		for more := true; more; {
			step, more = step+1, false
			scenario(func(send func(*conn)) { more = r.interrupt(victim, step, kills, send) || more })
		}
		if step <= 4 {
			victim.Errorf("only %d steps were interrupted", step-1)
		}
	}
}

// interrupt reports whether the request had that many steps.
func (r *relay) interrupt(victim *process, step int32, kills bool, send func(*conn)) (sprung bool) {
	c, done := victim.connect(), make(chan struct{})
	defer c.close()
	c.ok("GET", "/readyz", "") // opens the connection to Redis
	var replies atomic.Int32
	r.trap.Store(&trap{func([]byte) bool { return replies.Add(1) == step }, func() {
		if kills {
			victim.kill()
		}
		close(done)
	}})
	send(c)
	if sprung = r.trap.Swap(nil) == nil; sprung {
		if <-done; kills {
			victim.start()
		}
	}
	return sprung
}

func TestJoinAndNextSurviveAFaultAtEveryStep(t *testing.T) {
	redis := startRedis(t)
	relay := startRelay(t, redis.addr)
	victim, other := startAPI(t, "-store", storeURL("redis", relay.addr)), startAPI(t, "-store", redis.url()).connect()
	relay.faultAtEveryStep(victim, func(interrupt interrupter) {
		// post returns the game that the retry got.
		post := func(path, body string) string {
			var first reply
			var err error
			interrupt(func(c *conn) { first, err = c.do("POST", path, body) })
			retry := other.ok("POST", path, body).answer().ID
			if err == nil && first.answer().ID != retry {
				t.Errorf("got %v, and then another game", first)
			}
			return "/games/" + retry
		}
		keys := redis.client.DBSize(t.Context()).Val()
		challenge := other.newChallenge(`{"rounds":3}`)
		first := post(challenge+"/games", entry("Ada"))
		other.giveUp(first)
		other.giveUp(post(first+"/next", ""))
		rows, added := other.standings(challenge), redis.client.DBSize(t.Context()).Val()-keys
		if len(rows) != 1 || rows[0].Round != 2 || rows[0].Status != "lost" || added != 3 {
			t.Errorf("%d new keys, and the standings %+v", added, rows)
		}
	})
}
