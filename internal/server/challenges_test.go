package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/play"
	"codebreaker/internal/store"
)

func (c client) newChallenge(body string) string {
	c.Helper()
	return c.post("/challenges", body).is(201, `{}`).header.Get("Location")
}

// join returns the path of the player's first game.
func (c client) join(challenge, fields string) string {
	c.Helper()
	return c.post(challenge+"/games", `{`+fields+`}`).is(201, `{}`).header.Get("Location")
}

func (c client) next(game string) string {
	c.Helper()
	return c.post(game+"/next", "anything").is(201, `{}`).header.Get("Location")
}

func TestWholeChallenge(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	opened := c.post("/challenges", `{"code":"1234"}`).is(201, `{"status":"open", "length":4, "alphabet":"123456", "max_guesses":10,
		"allow_repeats":true, "allow_hints":false, "rounds":1, "same_codes":true, "standings":[], "time_limit_seconds":null}`)
	challenge := fmt.Sprint("/challenges/", opened.fields["id"])
	opened.hasHeader("Location", challenge)
	if open := opened.time("closes_at").Sub(opened.time("created_at")); open.Round(time.Minute) != 7*24*time.Hour {
		t.Errorf("open for %v", open)
	}

	bo, ada, cy := c.join(challenge, `"player":"Bo"`), c.join(challenge, `"player":" Ada\n"`), c.join(challenge, `"player":"\"guesses\":["`)
	c.get(ada).is(200, fmt.Sprintf(`{"challenge":{"id":%q, "player":"Ada", "round":1, "rounds":1}, "allow_hints":false, "deadline":%q, "expires_at":%q}`,
		opened.fields["id"], opened.fields["closes_at"], opened.fields["expires_at"]))
	c.guess(bo, "1111")
	for _, game := range []string{cy, ada} {
		c.guess(game, "1122")
		clock.advance(time.Minute)
		c.guess(game, "1234")
	}
	c.get(cy).is(200, `{"status":"won"}`)
	c.get(challenge).is(200, fmt.Sprintf(`{"standings":[
		{"rank":1, "player":"Ada", "score":2, "wins":1, "round":1, "status":"won", "end_reason":"solved", "guesses":2, "ended_at":%q},
		{"rank":1, "player":"\"guesses\":[", "score":2, "wins":1, "round":1, "status":"won", "end_reason":"solved", "guesses":2, "ended_at":%q},
		{"rank":3, "player":"Bo", "score":11, "wins":0, "round":1, "status":"in_progress", "guesses":1}]}`,
		c.get(ada).fields["ended_at"], c.get(cy).fields["ended_at"]))
	c.get(bo+"/hint").refuses(403, "hints_disabled")
	c.do(http.MethodDelete, bo, "").refuses(409, "game_in_challenge")
}

func TestRefusalsOfAChallenge(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	for _, body := range []string{`{"code":"1234","rounds":2}`, `{"code":"1234","same_codes":false}`, `{"code":"9999"}`} {
		c.post("/challenges", body).is(400, `{"reason":"invalid_field", "field":"code"}`)
	}
	plain := c.newGame("")
	for _, unknown := range []string{"/challenges/nope", strings.Replace(plain, "games", "challenges", 1)} {
		c.get(unknown).refuses(404, "challenge_not_found")
		c.post(unknown+"/games", `{"player":"Ada"}`).refuses(404, "challenge_not_found")
	}
	c.post("/games/nope/next", "").refuses(404, "game_not_found")
	c.post(plain+"/next", "").refuses(409, "no_next_round")

	challenge := c.newChallenge(`{"rounds":2,"open_seconds":60,"time_limit_seconds":600}`)
	ada, bo := c.join(challenge, `"player":"Ada",`+requestID), c.join(challenge, `"player":"Bo"`)
	c.post(challenge+"/games", `{"player":" "}`).is(400, `{"field":"player"}`)
	c.post(challenge+"/games", `{"player":"ＡＤＡ"}`).refuses(409, "name_taken")
	c.post(ada+"/next", "").refuses(409, "game_in_progress")
	c.post(ada+"/resign", "")
	second := c.next(ada)
	c.post(second+"/next", "").refuses(409, "no_next_round")

	clock.advance(2 * time.Minute)
	closed := c.get(challenge)
	closed.is(200, fmt.Sprintf(`{"status":"closed", "standings":[
		{"rank":1, "player":"Ada", "score":22, "wins":0, "round":2, "status":"lost", "end_reason":"timed_out", "guesses":0, "ended_at":%q},
		{"rank":1, "player":"Bo", "score":22, "wins":0, "round":1, "status":"lost", "end_reason":"timed_out", "guesses":0, "ended_at":%[1]q}]}`,
		closed.fields["closes_at"]))
	c.post(challenge+"/games", `{"player":"Ada"}`).refuses(409, "challenge_closed")
	c.post(bo+"/next", "").refuses(409, "challenge_closed")
	c.post(challenge+"/games", `{"player":"ada",`+requestID+`}`).is(201, `{"end_reason":"resigned"}`).hasHeader("Location", ada)
	c.post(ada+"/next", "").is(201, `{"end_reason":"timed_out"}`).hasHeader("Location", second)
}

func TestPollingWithETag(t *testing.T) {
	shared := store.NewMemory(t.Context(), time.Hour, 1<<20)
	share := func(config *setup) { config.Store = shared }
	c, other := start(t, share), start(t, share)
	challenge := c.newChallenge(`{"code":"1234"}`)
	game := c.join(challenge, `"player":"Ada"`)
	for range 5 {
		etag := c.get(challenge).hasHeader("Cache-Control", "private, no-cache").hasHeader("Vary", "Origin, Accept-Encoding").header.Get("ETag")
		strong, isWeak := strings.CutPrefix(etag, "W/")
		if !isWeak {
			t.Errorf("the ETag %s is strong, though the gzipped reply shares it", etag)
		}
		for _, match := range []string{etag, strong, `"other", ` + etag} {
			other.do(http.MethodGet, challenge, "", "If-None-Match", match, "Origin", origin).is(304, `{}`).hasHeader("ETag", etag).hasHeader("Vary", "Origin, Accept-Encoding")
		}
		other.guess(game, "1111")
		c.do(http.MethodGet, challenge, "", "If-None-Match", etag).is(200, `{}`)
	}
}

func TestStandingsAndAssetsAreCompressedForThoseWhoAccept(t *testing.T) {
	c := start(t)
	challenge := c.newChallenge("")
	for i := range 30 {
		c.join(challenge, fmt.Sprintf(`"player":"Player %d"`, i))
	}
	for _, path := range []string{challenge, "/assets/swagger-ui.css", "/docs"} {
		plain := c.get(path)
		for accept, wantGzip := range map[string]bool{
			"gzip": true, "br, GZIP ; Q=0.5": true, "*": true, "*;q=0, gzip": true,
			"gzip;q=0": false, "gzip; q=0.000, *": false, "*, gzip;q=0": false, "identity": false, "notgzip": false,
		} {
			request := must(http.NewRequest(http.MethodGet, c.server.URL+path, nil))
			request.Header.Set("Accept-Encoding", accept)
			response := must(c.server.Client().Do(request))
			body := must(io.ReadAll(response.Body))
			response.Body.Close()
			if got := response.Header.Get("Content-Encoding") == "gzip"; got != wantGzip || !strings.Contains(response.Header.Get("Vary"), "Accept-Encoding") {
				t.Fatalf("%s with %q: %v", path, accept, response.Header)
			}
			if wantGzip {
				body = must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(body)))))
			}
			if string(body) != plain.body || response.Header.Get("ETag") != plain.header.Get("ETag") {
				t.Errorf("%s with %q has other content", path, accept)
			}
		}
	}
}

func TestEqualStandingsShareOneReply(t *testing.T) {
	replies := newReplyCache()
	first := must(replies.encode(play.Challenge{}))
	runtime.GC()
	if must(replies.encode(play.Challenge{})) != first || must(replies.encode(play.Challenge{Closed: true})) == first {
		t.Error("replies are not shared exactly when they are equal")
	}
}
