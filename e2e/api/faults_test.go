package api

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

// players play whole games as a careful client would: with turn, and trying
// the next server after any failure.
type players struct {
	*testing.T
	servers            []*harness.Process
	acknowledged, lost atomic.Int64
	done               atomic.Bool
}

func (p *players) retry(conns []*harness.Conn, method, path, body string) harness.Answer {
	for i, deadline := 0, time.Now().Add(harness.Patience); time.Now().Before(deadline); i++ {
		r, err := conns[i%len(conns)].Do(method, path, body)
		if err == nil && r.Status != 503 {
			return r.Succeeded().Answer()
		}
		p.lost.Add(1)
		time.Sleep(20 * time.Millisecond)
	}
	panic("no server came back")
}

// play goes on until done, and then checks that each game holds exactly its guesses.
func (p *players) play() {
	var conns []*harness.Conn
	for _, server := range p.servers {
		conns = append(conns, server.Connect())
	}
	guesses := []string{"1111", "2222", "3333", "4444", "5555", "6666", "1122", "1234"}
	var games []string
	for !p.done.Load() && len(games) < 10_000 {
		game := "/games/" + p.retry(conns, "POST", "/games", harness.Code1234).ID
		games = append(games, game)
		for i, guess := range guesses {
			p.retry(conns, "POST", game+"/guesses", harness.GuessBody(guess, i+1))
			p.acknowledged.Add(1)
		}
	}
	for _, game := range games {
		got := p.retry(conns, "GET", game, "")
		if got.Status != "won" || !slices.EqualFunc(got.Guesses, guesses, func(a harness.Answer, guess string) bool { return a.Guess == guess }) {
			p.Errorf("the game ended as %+v", got)
		}
	}
}

// start sets sixteen players off. The function that it returns stops them, and waits for their checks.
func (p *players) start() (stop func()) {
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(p.play)
	}
	return func() {
		p.done.Store(true)
		wg.Wait()
	}
}

func (p *players) awaitProgress() {
	goal := p.acknowledged.Load() + 200
	harness.Eventually(p, "guesses", func() bool { return p.acknowledged.Load() > goal })
}

func TestNoGuessIsLostOrDoubled(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name    string
		hitsAPI bool
		harness.Outage
	}{{"API killed", true, harness.Crash}, {"Redis killed", false, harness.Crash}, {"Redis frozen", false, harness.Freeze}} {
		t.Run(tc.name, func(t *testing.T) {
			r := harness.StartRedis(t, harness.Durable...)
			p := &players{T: t, servers: []*harness.Process{harness.StartImpatient(t, r.URL()), harness.StartImpatient(t, r.URL())}}
			victim := r.Process
			if tc.hitsAPI {
				victim = p.servers[0]
			}
			defer p.start()()
			for range 2 {
				p.awaitProgress()
				lost := p.lost.Load()
				tc.Begin(victim)
				harness.Eventually(t, "requests to fail", func() bool { return p.lost.Load() >= lost+16 })
				tc.End(victim)
			}
			p.awaitProgress()
		})
	}
}

func TestOutageIsRefusedAndHeals(t *testing.T) {
	t.Parallel()
	harness.EachOutage(func(name string, measure func(testing.TB) (time.Duration, time.Duration)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			measure(t)
		})
	})
}
