package server

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
)

const requestID = `"request_id":"0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90"`

// testClock stands still until a test moves it.
type testClock struct{ nanoseconds atomic.Int64 }

func (c *testClock) now() time.Time          { return time.Unix(0, c.nanoseconds.Load()) }
func (c *testClock) advance(d time.Duration) { c.nanoseconds.Add(int64(d)) }

func (c *testClock) use(config *setup) {
	c.nanoseconds.Store(time.Now().UnixNano())
	config.Now = c.now
}

func (r reply) time(field string) time.Time {
	return must(time.Parse(time.RFC3339, fmt.Sprint(r.fields[field])))
}

func (c client) codeOf(game string) string {
	c.Helper()
	return fmt.Sprint(c.post(game+"/resign", "").is(200, `{}`).fields["code"])
}

func TestPlainGameHasNoTerms(t *testing.T) {
	start(t).post("/games", `{"allow_hints":true,`+requestID+`}`).
		is(201, `{"daily":null, "time_limit_seconds":null, "deadline":null, "allow_hints":true, "challenge":null}`)
}

func TestDailyCodeFollowsDateBoardAndStore(t *testing.T) {
	c := start(t)
	const large = `{"length":10,"alphabet":"0123456789",`
	code := c.codeOf(c.newGame(large + `"daily":"2026-01-01"}`))
	if again := c.codeOf(c.newGame(large + `"daily":"2026-01-01","max_guesses":3,"time_limit_seconds":60}`)); again != code {
		t.Errorf("one date and board gave %s and %s", code, again)
	}
	elsewhere := start(t)
	if c.codeOf(c.newGame(large+`"daily":"2026-01-02"}`)) == code || elsewhere.codeOf(elsewhere.newGame(large+`"daily":"2026-01-01"}`)) == code {
		t.Errorf("another day, or another store, also gave %s", code)
	}
	for _, daily := range []string{`"2026-1-1"`, `"2026-02-30"`, `"01/01/2026"`, `"tomorrow"`, `""`, `"9999-01-01"`, `true`, `"today","code":"1234"`} {
		c.post("/games", `{"daily":`+daily+`}`).is(400, `{"reason":"invalid_field", "field":"daily"}`)
	}
}

func TestTimeLimit(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	created := c.post("/games", `{"code":"1234","time_limit_seconds":60}`).is(201, `{"time_limit_seconds":60}`)
	game, deadline := created.header.Get("Location"), created.time("deadline")
	if left := deadline.Sub(clock.now()); left < time.Minute || left > 61*time.Second || created.time("expires_at").Sub(deadline) != 24*time.Hour {
		t.Errorf("times of %s", created.body)
	}
	first := c.guess(game, "1122")

	clock.advance(time.Hour)
	c.guess(game, "1234").refuses(409, "game_over")
	c.post(game+"/resign", "").refuses(409, "game_over")
	c.get(game+"/hint").refuses(409, "game_over")
	c.post(game+"/guesses", `{"guess":"1122","turn":1}`).is(201, first.body)
	c.get(game).is(200, fmt.Sprintf(`{"status":"lost", "end_reason":"timed_out", "code":"1234", "remaining_guesses":9, "ended_at":%q, "expires_at":%q}`,
		created.fields["deadline"], created.fields["expires_at"]))
}

func TestGameWithoutHints(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234","allow_hints":false}`, "1122")
	c.get(game).is(200, `{"allow_hints":false}`)
	c.get(game+"/hint").refuses(403, "hints_disabled")
	c.get(game+"/review").refuses(403, "hints_disabled")
	c.guess(game, "1234")
	c.get(game+"/hint").refuses(409, "game_over")
	c.get(game+"/review").is(200, `{}`)
}

func TestRequestID(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234",`+requestID+`}`, "1122")
	shouted := strings.Replace(requestID, "0b6f2c1e", "0B6F2C1E", 1)
	c.post("/games", `{"code":"1 2 3 4","length":4,"alphabet":"654321",`+shouted+`}`).is(201, `{"remaining_guesses":9}`).hasHeader("Location", game)
	games := map[string]bool{game: true}
	for _, other := range []string{`"code":"1235"`, `"length":4`, `"code":"1234","max_guesses":9`, `"code":"1234","allow_hints":false`, `"daily":"today"`} {
		games[c.newGame(`{`+other+`,`+requestID+`}`)] = true
	}
	if len(games) != 6 {
		t.Errorf("six settings made %d games", len(games))
	}
	c.do(http.MethodDelete, game, "").is(204, `{}`)
	c.post("/games", `{"code":"1234",`+requestID+`}`).is(201, `{"remaining_guesses":10}`)

	c.newGame(`{"request_id":"019b54f0-7c00-7abc-8def-0123456789ab"}`)
	for _, bad := range []string{"", "1", "00000000-0000-0000-0000-000000000000", "c232ab00-9414-11ec-b3c8-9f6bdeced846"} {
		c.post("/games", `{"request_id":"`+bad+`"}`).is(400, `{"field":"request_id"}`).says("version 4 or 7")
	}
}

func TestConflictNamesTheNextTurn(t *testing.T) {
	c := start(t)
	c.post(c.newGame(`{"code":"1234"}`, "1111")+"/guesses", `{"guess":"2222","turn":5}`).is(409, `{"reason":"turn_conflict", "next_turn":2}`)
}

func TestOnlyBracesMaySurroundAnID(t *testing.T) {
	c, id := start(t), uuid.NewString()
	game, challenge := c.newGame(`{"request_id":"`+id+`"}`), c.newChallenge("")
	for _, form := range []string{"{" + id + "}", "urn:uuid:" + id, strings.ReplaceAll(id, "-", ""), " " + id + " "} {
		c.post("/games", `{"request_id":"`+form+`"}`).hasHeader("Location", game)
	}
	for target, fields := range map[string]string{"/games": "", "/challenges": "", challenge + "/games": `"player":"Ada",`} {
		c.post(target, `{`+fields+`"request_id":"X`+id+`Y"}`).is(400, `{"reason":"invalid_field", "field":"request_id"}`)
	}
	c.get("/games/X"+path.Base(game)+"Y").refuses(404, "game_not_found")
	c.get("/challenges/X"+path.Base(challenge)+"Y").refuses(404, "challenge_not_found")
}
