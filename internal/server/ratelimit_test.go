package server

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

// limited allows one request for each client in the time that a test takes.
func limited(trustedProxies ...string) func(*setup) {
	return func(config *setup) {
		config.RateLimit = 0.001
		for _, cidr := range trustedProxies {
			_, network, _ := net.ParseCIDR(cidr)
			config.TrustedProxies = append(config.TrustedProxies, network)
		}
	}
}

func TestRateLimitComesFirstAndSparesHealth(t *testing.T) {
	c := start(t, limited())
	game := c.newGame("")
	for _, r := range []reply{
		c.get(game), c.get("/nope"), c.get("/games"), c.get("/docs"), c.post("/games", "{"),
		c.do(http.MethodGet, game, "", "X-Forwarded-For", "192.0.2.1"),
		c.do(http.MethodGet, game, "", "Origin", origin).hasHeader("Access-Control-Allow-Origin", "*"),
	} {
		r.refuses(429, "rate_limited").hasHeader("Retry-After", "1000")
	}
	c.get("/healthz").is(200, `{}`)
	c.get("/readyz/").is(200, `{}`)
	c.do(http.MethodOptions, game, "", "Origin", origin, "Access-Control-Request-Method", "DELETE").is(204, `{}`)
}

func TestFilesHaveAnAllowanceOfTheirOwn(t *testing.T) {
	c := start(t, limited())
	for i := range filesPerRequest {
		c.get([]string{"/", "/assets/docs.css"}[i%2]).is(200, `{}`)
	}
	c.get("/assets/icon.svg").refuses(429, "rate_limited")
	c.newGame("")
}

// The requests go straight to the handler, so that the fake clock stands still between them.
func TestBurstIsTwiceTheRate(t *testing.T) {
	handler := start(t, func(config *setup) { config.RateLimit = 5 }).server.Config.Handler
	allowed := func() (n int) {
		for range 100 {
			w := httptest.NewRecorder()
			if handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/nope", nil)); w.Code != 429 {
				n++
			}
		}
		return n
	}
	synctest.Test(t, func(t *testing.T) {
		burst := allowed()
		time.Sleep(time.Second)
		if refill := allowed(); burst != 10 || refill != 5 {
			t.Errorf("a burst of %d and %d a second later, want 10 and 5", burst, refill)
		}
	})
}

func TestCreateLimitCountsOnlyWhatStarts(t *testing.T) {
	c := start(t, func(config *setup) { config.CreateLimit = 3 })
	for range 5 {
		c.post("/games", `{"length":0}`).refuses(400, "invalid_field")
	}
	c.newGame("")
	c.newGame("")
	game := c.newGame(`{"code":"1234"}`)
	c.post("/games", "").refuses(429, "rate_limited").hasHeader("Retry-After", "1200").says("3 an hour")
	c.guess(game, "1111").is(201, `{}`)
	c.post(game+"/resign", "").is(200, `{}`)
	c.do(http.MethodDelete, game, "").is(204, `{}`)
	c.post("/games", "").refuses(429, "rate_limited")
}

func TestCreateLimitCoversChallengesRoundsAndRepeats(t *testing.T) {
	c := start(t, func(config *setup) { config.CreateLimit = 4 })
	challenge := c.newChallenge(`{"rounds":3}`)
	game := c.join(challenge, `"player":"Ada"`)
	c.post(game+"/resign", "")
	c.post(game+"/next", "").is(201, `{}`)
	c.post(game+"/next", "").is(201, `{}`)
	for _, path := range []string{"/games", "/challenges", challenge + "/games", game + "/next"} {
		c.post(path, "").refuses(429, "rate_limited")
	}
	c.get(challenge).is(200, `{}`)
}

// The addresses only name clients in a header; every request goes to the test's own server.
func TestClientsBehindTrustedProxies(t *testing.T) {
	c := start(t, limited("127.0.0.1/32", "203.0.113.0/24"))
	for _, tc := range []struct {
		forwardedFor string
		status       int
	}{
		{"192.0.2.1", 201},
		{"192.0.2.2", 201},
		{"192.0.2.1", 429},
		{"::ffff:192.0.2.1", 429},
		{"192.0.2.1, 203.0.113.7", 429},
		{"198.51.100.9, 192.0.2.1", 429}, // the client made up the first entry
		{"2001:db8:0:1::1", 201},
		{"2001:db8:0:1:ffff::2", 429},
		{"2001:db8:0:2::1", 201},
		{"192.0.2.3:51234", 201},
		{"192.0.2.4:51234", 201},
		{"192.0.2.3:40000, 203.0.113.7:443", 429},
		{"[2001:db8:0:2::1]:51234", 429},
		{"[2001:db8:0:2::1]", 429},
		{"nonsense, 192.0.2.5", 201},
		{"192.0.2.6, nonsense", 201}, // counts as the proxy itself
		{"192.0.2.7, nonsense", 429},
	} {
		if r := c.do(http.MethodPost, "/games", "", "X-Forwarded-For", tc.forwardedFor); r.status != tc.status {
			t.Errorf("%s got %d, want %d", tc.forwardedFor, r.status, tc.status)
		}
	}
}
