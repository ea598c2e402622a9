package server

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/store"
)

// host sends its key with each request.
type host struct {
	client
	challenge, key string
}

func (c client) host(fields string) host {
	c.Helper()
	opened := c.post("/challenges", `{"hosted":true,`+fields+`}`).is(201, `{"hosted":true}`)
	return host{c, opened.header.Get("Location"), fmt.Sprint(opened.fields["host_key"])}
}

func (h host) change(body string) reply {
	h.Helper()
	return h.do(http.MethodPatch, h.challenge, body, "Host-Key", h.key)
}

func (h host) delete() reply {
	h.Helper()
	return h.do(http.MethodDelete, h.challenge, "", "Host-Key", h.key)
}

func (h host) onPlayer(method, player string) reply {
	h.Helper()
	return h.do(method, h.challenge+"/games?player="+url.QueryEscape(player), "", "Host-Key", h.key)
}

func (h host) add(player string) reply {
	h.Helper()
	return h.do(http.MethodPost, h.challenge+"/games", `{"player":"`+player+`"}`, "Host-Key", h.key)
}

func (r reply) waits() bool { return r.fields["challenge"].(map[string]any)["waiting"] == true }

func TestAllStartTogether(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	h := c.host(`"wait_for_start":true,"time_limit_seconds":600,"code":"1234"`)
	before := c.get(h.challenge).is(200, `{"hosted":true, "locked":false, "waiting":true, "starts_at":null, "next_challenge":null, "host_key":null}`)
	ada := c.join(h.challenge, `"player":"Ada"`)
	clock.advance(time.Hour)
	if game := c.get(ada); !game.waits() || game.fields["deadline"] != before.fields["closes_at"] {
		t.Errorf("before the start: %s", game.body)
	}

	startsAt := h.change(`{"start_in_seconds":60}`).is(200, `{"waiting":true, "host_key":null}`).time("starts_at")
	c.guess(ada, "x").refuses(409, "challenge_not_started")
	c.post(ada+"/resign", "").refuses(409, "challenge_not_started")
	if again := h.change(`{"start_in_seconds":0}`).is(200, `{"waiting":true}`); !again.time("starts_at").Equal(startsAt) {
		t.Errorf("the second start moved the first: %s", again.body)
	}

	clock.advance(2 * time.Minute)
	c.get(h.challenge).is(200, `{"waiting":false}`)
	c.guess(ada, "1234").is(201, `{"status":"won"}`)
	early, late := c.get(ada), h.add("Bo")
	if early.waits() || early.time("deadline").Sub(startsAt) != 10*time.Minute || late.time("deadline").Sub(late.time("created_at")).Round(time.Minute) != 10*time.Minute {
		t.Errorf("starts at %v\n%s%s", startsAt, early.body, late.body)
	}
}

func TestCloseEndsEveryGameInPlay(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	h := c.host(`"rounds":2`)
	ada, bo := c.join(h.challenge, `"player":"Ada"`), c.join(h.challenge, `"player":"Bo"`)
	resigned := c.post(bo+"/resign", "")
	closed := h.change(`{"status":"closed","start_in_seconds":5}`).is(200, fmt.Sprintf(`{"status":"closed", "starts_at":null, "expires_at":%q}`, resigned.fields["expires_at"]))
	if strings.Contains(closed.body, "in_progress") {
		t.Error(closed.body)
	}

	clock.advance(-time.Minute)
	closesAt, rematch := closed.fields["closes_at"], uuid.NewString()
	c.guess(ada, "1234").refuses(409, "game_over")
	c.get(ada).is(200, fmt.Sprintf(`{"end_reason":"timed_out", "deadline":%q, "ended_at":%[1]q}`, closesAt))
	c.post(bo+"/next", "").refuses(409, "challenge_closed")
	h.add("Cy").refuses(409, "challenge_closed")
	h.change(`{"status":"closed","next_challenge":" `+strings.ToUpper(rematch)+`"}`).is(200, fmt.Sprintf(`{"closes_at":%q, "next_challenge":%q}`, closesAt, rematch))
	h.change(`{"next_challenge":null}`).is(200, fmt.Sprintf(`{"next_challenge":%q}`, rematch))
	if now := c.get(bo); now.body != resigned.body {
		t.Errorf("an ended game changed from %s to %s", resigned.body, now.body)
	}
}

func TestClassList(t *testing.T) {
	c := start(t)
	h := c.host(`"locked":true,"rounds":3,` + requestID)
	first := h.add("Zoë & Co").is(201, `{}`).header.Get("Location")
	host{c, h.challenge, "wrong"}.add("Zoë & Co").refuses(403, "challenge_locked")
	c.post(first+"/resign", "")
	second := c.next(first)
	h.onPlayer(http.MethodGet, "ZOË &  co").is(200, fmt.Sprintf(`{"player":"Zoë & Co", "games":[
		{"round":1, "id":%q, "status":"lost", "end_reason":"resigned", "guesses":0},
		{"round":2, "id":%q, "status":"in_progress", "guesses":0}]}`, path.Base(first), path.Base(second)))

	h.change(`{"locked":false}`).is(200, `{"locked":false}`)
	c.join(h.challenge, `"player":"Bo"`)
	if again := c.host(`"locked":true,"rounds":3,` + requestID); again.challenge != h.challenge || again.key != h.key {
		t.Error("a repeat got another challenge or key")
	}
	seen := map[string]bool{h.challenge: true}
	for _, others := range []string{``, `"hosted":true,`, `"hosted":true,"wait_for_start":true,`} {
		seen[c.newChallenge(`{`+others+`"rounds":3,`+requestID+`}`)] = true
	}
	if len(seen) != 4 {
		t.Errorf("four kinds of challenge share ids: %v", seen)
	}
}

func TestRemoval(t *testing.T) {
	clock := new(testClock)
	c := start(t, clock.use)
	h := c.host(`"rounds":2,"time_limit_seconds":600,"allow_hints":true`)
	overdue := c.join(h.challenge, `"player":"Bo"`)
	clock.advance(time.Hour)
	first := c.join(h.challenge, `"player":"Ada",`+requestID)
	c.post(first+"/resign", "")
	second := c.next(first)
	for _, player := range []string{"ada", "Bo"} {
		h.onPlayer(http.MethodDelete, player).is(204, `{}`)
		h.onPlayer(http.MethodDelete, player).refuses(404, "player_not_found")
	}
	c.get(h.challenge).is(200, `{"standings":[]}`)
	if again := c.join(h.challenge, `"player":"Ada",`+requestID); again == first || c.join(h.challenge, `"player":"Ada",`+requestID) != again {
		t.Error("the join's request_id was not forgotten just once")
	}

	clock.advance(time.Hour)
	for _, r := range []reply{
		c.get(second), c.get(second + "/hint"), c.get(second + "/review"), c.guess(second, "x"),
		c.post(second+"/resign", ""), c.post(second+"/next", ""), c.post(first+"/next", ""), c.post(overdue+"/next", ""),
		c.get(first), c.get(first + "/review"), c.guess(first, "1234"), c.post(first+"/resign", ""), c.get(overdue),
	} {
		r.refuses(403, "player_removed")
	}
	for _, game := range []string{first, second, overdue} {
		c.do(http.MethodDelete, game, "").is(204, `{}`)
	}
	c.do(http.MethodDelete, c.join(h.challenge, `"player":"Ada",`+requestID), "").refuses(409, "game_in_challenge")
}

func TestHostDeletesAChallengeWithItsGames(t *testing.T) {
	c := start(t)
	h := c.host(`"rounds":2`)
	first, removed := c.join(h.challenge, `"player":"Ada"`), c.join(h.challenge, `"player":"Bo"`)
	c.post(first+"/resign", "")
	second := c.next(first)
	h.onPlayer(http.MethodDelete, "Bo")
	h.delete().is(204, `{}`)
	h.delete().refuses(404, "challenge_not_found")
	c.get(h.challenge).refuses(404, "challenge_not_found")
	for _, game := range []string{first, second} {
		c.get(game).refuses(404, "game_not_found")
	}
	c.get(removed).refuses(404, "challenge_not_found")
	c.do(http.MethodDelete, removed, "").is(204, `{}`)
}

func TestRefusalsOfAHost(t *testing.T) {
	c := start(t)
	for _, field := range []string{"wait_for_start", "locked"} {
		c.post("/challenges", `{"`+field+`":true}`).is(400, `{"field":"`+field+`"}`)
	}
	plain := c.post("/challenges", `{"hosted":false,"locked":false}`).is(201, `{"hosted":null, "locked":null, "waiting":null, "host_key":null}`).header.Get("Location")
	h, other := c.host(`"rounds":1`), c.host(`"rounds":1`)
	h.add("Ada")
	for _, wrong := range []host{{c, h.challenge, ""}, {c, h.challenge, h.key[1:]}, {c, h.challenge, other.key}, {c, plain, ""}, {c, plain, h.key}} {
		for _, r := range []reply{wrong.change(`{"status":"closed"}`), wrong.delete(), wrong.onPlayer(http.MethodGet, "Nobody"), wrong.onPlayer(http.MethodDelete, "Ada")} {
			r.refuses(403, "not_host")
		}
	}
	nowhere := host{c, "/challenges/nope", h.key}
	nowhere.change(``).refuses(404, "challenge_not_found")
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		nowhere.onPlayer(method, "").is(400, `{"field":"player"}`)
		nowhere.onPlayer(method, "Ada").refuses(404, "challenge_not_found")
		h.onPlayer(method, "Nobody").refuses(404, "player_not_found")
	}
	for _, wrong := range []string{`"status":"open"`, `"start_in_seconds":61`, `"next_challenge":""`, `"next_challenge":"` + uuid.Nil.String() + `"`} {
		for _, sender := range []host{h, nowhere} {
			sender.change(`{"locked":true,`+wrong+`}`).is(400, `{"field":`+strings.Split(wrong, ":")[0]+`}`)
		}
	}
	if r := h.change(``).is(200, `{"status":"open", "locked":false}`); !strings.Contains(r.body, "Ada") || len(h.key) < 32 {
		t.Errorf("%s, with the key %s", r.body, h.key)
	}
	if log := c.stop(); strings.Contains(log, h.key) || strings.Contains(log, "Ada") {
		t.Error(log)
	}
}

func TestWronglyEncodedNameMatchesNobody(t *testing.T) {
	h := start(t).host(`"rounds":1`)
	players := []string{"J\uFFFDrg", "Ada;Bo", "100%", "C", "C++", "C D"}
	for _, player := range players {
		h.add(player)
	}
	for query, advice := range map[string]string{
		"player=J%F6rg": "UTF-8", "player=Ada;Bo": "%3B", "a=b&player=100%": "%25", "a;b": "0 characters", "player=C++": "%2B", "player=+C": "%2B",
	} {
		for _, method := range []string{http.MethodGet, http.MethodDelete} {
			h.do(method, h.challenge+"/games?"+query, "", "Host-Key", h.key).refuses(400, "invalid_field").is(400, `{"field":"player"}`).says(advice)
		}
	}
	for _, player := range players {
		h.onPlayer(http.MethodGet, player).is(200, fmt.Sprintf(`{"player":%q}`, player))
	}
	h.do(http.MethodGet, h.challenge+"/games?player=%20C%20", "", "Host-Key", h.key).is(200, `{"player":"C"}`)
}

func TestGameThatTheStoreLostIsMissing(t *testing.T) {
	var games store.Store
	c := start(t, func(config *setup) { games = config.Store })
	h := c.host(`"rounds":1`)
	id := path.Base(c.join(h.challenge, `"player":"Ada"`))
	if err := games.Delete(t.Context(), uuid.MustParse(id)); err != nil {
		t.Fatal(err)
	}
	h.onPlayer(http.MethodGet, "Ada").is(200, fmt.Sprintf(`{"games":[{"round":1, "id":%q, "status":"lost", "end_reason":"missing", "guesses":0}]}`, id))
	c.get(h.challenge).is(200, `{"unreadable_players":null, "standings":[
		{"rank":1, "player":"Ada", "score":11, "wins":0, "round":1, "status":"lost", "end_reason":"missing", "guesses":0}]}`)
	h.onPlayer(http.MethodDelete, "Ada").is(204, `{}`)
}

type oneSeatDamaged struct{ store.Store }

func (s oneSeatDamaged) Roster(ctx context.Context, id uuid.UUID) (store.Roster, error) {
	roster, err := s.Store.Roster(ctx, id)
	roster.Damaged = append(roster.Damaged, store.ErrUnreadable)
	return roster, err
}

func TestDamagedSeatsAreCounted(t *testing.T) {
	c := start(t, func(config *setup) { config.Store = oneSeatDamaged{config.Store} })
	c.get(c.newChallenge("")).is(200, `{"unreadable_players":1, "standings":[]}`)
}
