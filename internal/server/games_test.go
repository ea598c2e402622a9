package server

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

func TestWholeGame(t *testing.T) {
	c := start(t)
	created := c.post("/games", `{"code":"1234"}`).hasHeader("Cache-Control", "no-store").is(201, `{
		"status":"in_progress", "length":4, "alphabet":"123456", "max_guesses":10, "allow_repeats":true,
		"remaining_guesses":10, "guesses":[], "code":null, "end_reason":null, "ended_at":null}`)
	game := fmt.Sprint("/games/", created.fields["id"])
	created.hasHeader("Location", game)

	c.guess(game, "1122").is(201, `{"turn":1, "guess":"1122", "keys":"pv", "p":1, "v":1,
		"status":"in_progress", "remaining_guesses":9, "code":null, "end_reason":null}`)
	c.guess(game, "5566").is(201, `{"keys":"", "p":0, "v":0}`)
	c.guess(game, "1234").is(201, `{"keys":"pppp", "status":"won", "end_reason":"solved", "code":"1234", "remaining_guesses":7}`)

	won := c.get(game).is(200, `{"status":"won", "end_reason":"solved", "code":"1234", "remaining_guesses":7, "guesses":[
		{"turn":1, "guess":"1122", "keys":"pv", "p":1, "v":1},
		{"turn":2, "guess":"5566", "keys":"", "p":0, "v":0},
		{"turn":3, "guess":"1234", "keys":"pppp", "p":4, "v":0}]}`)
	ended := must(time.Parse("2006-01-02T15:04:05Z", fmt.Sprint(won.fields["ended_at"])))
	won.is(200, `{"expires_at":"`+ended.Add(24*time.Hour).Format(time.RFC3339)+`"}`)
	c.post(game+"/resign", "").refuses(409, "game_over")
}

func TestRightGuessOnTheLastTurnWins(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234","max_guesses":3}`, "1111", "1111")
	c.guess(game, "1234").is(201, `{"status":"won", "remaining_guesses":0}`)
}

func TestLeadingZeroSurvives(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"alphabet":"9876543210","code":"0123"}`)
	c.guess(game, "0132").is(201, `{"guess":"0132", "keys":"ppvv"}`)
	c.post(game+"/resign", "").is(200, `{"code":"0123", "alphabet":"0123456789"}`)
}

func TestLostGameStaysLost(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234","max_guesses":1}`)
	c.guess(game, "1111").is(201, `{"status":"lost", "end_reason":"out_of_guesses", "code":"1234", "remaining_guesses":0}`)
	c.guess(game, "1234").refuses(409, "game_over")
	c.get(game).is(200, `{"status":"lost", "end_reason":"out_of_guesses"}`)
}

func TestRefusedGuessCostsNoTurn(t *testing.T) {
	c := start(t)
	game := c.newGame("")
	for _, guess := range []string{"x", "9999", "123", "12345", ""} {
		c.guess(game, guess).is(400, `{"reason":"invalid_field", "field":"guess"}`).says("needs 4").says("123456")
	}
	c.get(game).is(200, `{"remaining_guesses":10, "guesses":[]}`)
	c.guess(c.newGame(`{"allow_repeats":false}`), "1123").says("no repeats")
}

func TestResignAndDelete(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234"}`, "1111")
	first := c.post(game+"/resign", "not JSON").is(200, `{"status":"lost", "end_reason":"resigned", "code":"1234", "remaining_guesses":9}`)
	c.post(game+"/resign", "").is(200, first.body)
	c.guess(game, "1234").refuses(409, "game_over")

	c.do(http.MethodDelete, game, "not JSON").is(204, `{}`)
	c.do(http.MethodDelete, game, "").refuses(404, "game_not_found")
	c.get(game).refuses(404, "game_not_found")
}

func TestIDs(t *testing.T) {
	c := start(t)
	id := strings.TrimPrefix(c.newGame(""), "/games/")
	c.get("/games/"+strings.ToUpper(id)).is(200, `{"id":"`+id+`"}`)
	for _, game := range []string{"/games/0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90", "/games/undefined"} {
		c.get(game).refuses(404, "game_not_found")
		c.guess(game, "1234").refuses(404, "game_not_found")
		c.post(game+"/resign", "").refuses(404, "game_not_found")
		c.do(http.MethodDelete, game, "").refuses(404, "game_not_found")
	}
	c.guess("/games/", "1234").refuses(404, "game_not_found")
}

func TestTurnsAndTheOrderOfRefusals(t *testing.T) {
	c := start(t)
	guesses := c.newGame(`{"code":"1234"}`) + "/guesses"
	first := c.post(guesses, `{"guess":"1122","turn":1}`).is(201, `{"turn":1}`)
	c.post(guesses, `{"guess":"1 1 2 2","turn":1}`).is(201, first.body)
	c.post(guesses, `{"guess":"3344","turn":1}`).refuses(409, "turn_conflict").says("next turn is 2")
	c.post(guesses, `{"guess":"1122","turn":3}`).refuses(409, "turn_conflict").says("next turn is 2")
	c.post(guesses, `{"guess":"x","turn":1}`).refuses(400, "invalid_field")
	c.post(guesses, `{"guess":"1122","turn":2}`).is(201, `{"turn":2}`)

	last := c.post(guesses, `{"guess":"1234","turn":3}`).is(201, `{"status":"won"}`)
	c.post(guesses, `{"guess":"1234","turn":3}`).is(201, last.body)
	c.post(guesses, `{"guess":"1122","turn":1}`).is(201, first.body).is(201, `{"code":null}`)
	for _, body := range []string{`{"guess":"1234","turn":1}`, `{"guess":"1234","turn":4}`, `{"guess":"x"}`} {
		c.post(guesses, body).refuses(409, "game_over")
	}
	c.post(guesses, `{"guess":1234}`).refuses(400, "invalid_field")
	c.post("/games/nope/guesses", `{"guess":1234}`).refuses(400, "invalid_field")
}

func TestSameTurnTwiceAtOnce(t *testing.T) {
	c := start(t)
	for range 20 {
		game := c.newGame(`{"code":"1234"}`)
		replies := atOnce(2, func(int) reply { return c.post(game+"/guesses", `{"guess":"1122","turn":1}`) })
		replies[0].is(201, replies[1].body)
		c.get(game).is(200, `{"remaining_guesses":9}`)
	}
}

func TestThirtyGuessesAtOnce(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"6666"}`)
	replies := atOnce(30, func(i int) reply { return c.guess(game, fmt.Sprintf("11%d%d", 1+i/6, 1+i%6)) })
	history := c.get(game).is(200, `{"status":"lost"}`).fields["guesses"].([]any)
	turns := map[float64]bool{}
	for _, r := range replies {
		if r.status != 201 {
			r.refuses(409, "game_over")
			continue
		}
		turn := r.fields["turn"].(float64)
		if stored := history[int(turn)-1].(map[string]any)["guess"]; turns[turn] || stored != r.fields["guess"] {
			t.Errorf("%s clashes with the history %v", r.body, history)
		}
		turns[turn] = true
	}
	if len(turns) != 10 || len(history) != 10 {
		t.Errorf("%d played and %d stored, want 10", len(turns), len(history))
	}
}

func TestThousandsOfGamesAtOnce(t *testing.T) {
	c := start(t)
	ids, codes := map[any]bool{}, map[any]bool{}
	for _, r := range atOnce(2000, func(int) reply {
		return c.post(c.newGame(`{"length":10,"alphabet":"0123456789"}`)+"/resign", "")
	}) {
		ids[r.fields["id"]], codes[r.fields["code"]] = true, true
	}
	// By chance, three collisions among 10¹⁰ codes come once in 10¹² runs.
	if len(ids) != 2000 || len(codes) < 1998 {
		t.Errorf("%d ids and %d codes in 2000 games", len(ids), len(codes))
	}
}

func TestSecretsStayOnTheServer(t *testing.T) {
	const secret = "9081726354"
	c := start(t)
	created := c.post("/games", `{"alphabet":"0123456789","code":"`+secret+`"}`)
	game := created.header.Get("Location")
	id := strings.TrimPrefix(game, "/games/")
	for _, r := range []reply{
		created,
		c.guess(game, "0123456789").is(201, `{}`),
		c.guess(game, "x"),
		c.post(game+"/guesses", `{"guess":"0123456789","turn":1}`),
		c.post(game+"/guesses", `{"guess":"0123456789","turn":7}`),
		c.post(game+"/guesses", `{"code":true}`),
		c.get(game).is(200, `{"status":"in_progress"}`),
		c.get(game + "/?reveal=1&id=" + id),
		c.get(game + "/code"),
		c.get("/" + id),
		c.get("/assets/" + id),
		c.do(http.MethodHead, game, ""),
		c.do(http.MethodPut, game, ""),
		c.do(id, game, "", "Referer", game, "User-Agent", id),
		c.post("/games", `{"code":"`+secret+`"}`).refuses(400, "invalid_field"),
	} {
		if strings.Contains(fmt.Sprint(r.header, r.body), secret) {
			t.Errorf("the code is in %v %s", r.header, r.body)
		}
	}
	log := c.stop()
	if strings.Contains(log, secret) || strings.Contains(log, id[:8]) {
		t.Errorf("the log holds the code or the id:\n%s", log)
	}
	if !regexp.MustCompile(`method=POST route=/games/:id/guesses status=409 duration=\S+ reason=turn_conflict\n`).MatchString(log) {
		t.Errorf("the log lacks a request:\n%s", log)
	}
}

func TestGuessesAsPeopleTypeThem(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1-2-3-4"}`)
	for _, guess := range []string{"۲۴۶۱", "24\u200b61", "2-4-6-1"} {
		c.guess(game, guess).is(201, `{"guess":"2461", "keys":"vvv"}`)
	}
}

func TestLongHistoryComesWhole(t *testing.T) {
	c := start(t)
	game := c.newGame(`{"code":"1234","max_guesses":300}`)
	for played := 1; played <= 201; played++ {
		c.guess(game, "1111")
		if played%100 > 1 && played%100 < 99 {
			continue
		}
		history := c.get(game).fields["guesses"].([]any)
		if last := history[len(history)-1].(map[string]any); len(history) != played || last["turn"] != float64(played) {
			t.Errorf("after %d guesses the history has %d, up to %v", played, len(history), last)
		}
	}
}

// stalledWriter takes the first few kilobytes of a reply, as a client's socket does, and then fails.
type stalledWriter struct {
	*httptest.ResponseRecorder
	offered int
}

func (w *stalledWriter) Write(p []byte) (int, error) {
	if w.offered += len(p); w.offered > 4096 {
		return 0, &net.OpError{Op: "write", Addr: &net.IPAddr{IP: net.IPv4(192, 0, 2, 1)}, Err: os.ErrDeadlineExceeded}
	}
	return len(p), nil
}

func TestStalledReaderIsOfferedLittle(t *testing.T) {
	games := store.NewMemory(t.Context(), time.Hour, 1<<30)
	id := storetest.Create(t, games, rules.Options{Code: new("1234"), MaxGuesses: new(10000)})
	for range 9999 {
		_ = storetest.Update(t, games, id, storetest.Guess("1111"))
	}
	c, w := start(t, func(config *setup) { config.Store = games }), &stalledWriter{ResponseRecorder: httptest.NewRecorder()}
	defer func() {
		aborted, log := recover() != nil, c.stop()
		if !aborted || w.offered > 16<<10 || !strings.Contains(log, "i/o timeout") || strings.Contains(log, "192.0.2.1") {
			t.Errorf("aborted: %t, after an offer of %d bytes; the log is\n%s", aborted, w.offered, log)
		}
	}()
	c.server.Config.Handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/games/"+id.String(), nil))
}
