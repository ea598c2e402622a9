package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebWrongHostsLinkSendsNoKeyInAPathAndLeavesNoEntry(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"rounds":1`)
	link := api.URL() + fragmentOf(h.Challenge)
	b := newBrowser(t).visit(link[:len(link)-1] + "&host=" + h.Key)
	b.sees("#broken-link", "missing or mistyped")
	b.expect(`performance.getEntriesByType("resource").filter((entry) => entry.initiatorType === "fetch").length`, "0")
	b.checkLooks()

	b.visit(api.URL()+"/#challenge=7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48&host="+h.Key).sees("#host-note", "or the link is wrong")
	b.expect(`localStorage["codebreaker.challenges.v1"]`, "{}")
}

func TestWebPlaysAtAPrefixWithoutItsSlashAndWithAPassword(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	f.On("/", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret" {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.StripPrefix("/mastermind", f.Upstream).ServeHTTP(w, r)
	})
	address := strings.Replace(f.URL, "//", "//club:secret@", 1) + "/mastermind"
	b := newBrowser(t).visit(address + link(api, harness.Code1234)[1:])
	b.guess("1234")
	b.dismiss("You won")
	b.click("#new-challenge")
	b.enter("#rounds", "1"+kb.Enter)
	b.expect(`$("#link").value.split("#")[0]`, f.URL+"/mastermind/")
	b.newTab().visit(address+"/docs").execute("Games-createGame", "in_progress")
}

func TestWebQuitAfterBackAndAfterManyScreens(t *testing.T) {
	t.Parallel()
	url := harness.StartAPI(t).URL()
	b := newBrowser(t).visit(url + "/healthz").visit(url + "/#daily")
	b.click("#days li:last-child a") // today's, which has the same address
	b.eval(`new Promise((done) => (addEventListener("popstate", done), history.back()))`)
	b.tap("#quit")
	b.expect("location.pathname", "/healthz")

	b.visit(url + "/#daily")
	for screen := range 55 {
		b.click(fmt.Sprintf("#days li:nth-child(%d) a", 1+screen%2))
	}
	b.tap("#quit")
	b.expect("location.pathname", "/healthz")
}

func TestWebOffersARunningRoundEverywhere(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"time_limit_seconds":3600`)
	b := newBrowser(t).visit(api.URL() + fragmentOf(h.Challenge))
	b.joinAs("Ada")
	b.standingsAre("–|Ada (you)|no guess yet|–")
	b.hides("#back-to-round")
	for _, elsewhere := range []string{"/", "/#daily"} {
		b.visit("about:blank").visit(api.URL() + elsewhere).click("#back-to-round")
		b.sees("#caption", "Ada")
	}
	b.visit("about:blank")
	h.Change(`{"status":"closed"}`)
	b.visit(api.URL()).hides("#back-to-round")
}

func TestWebOffersEveryGameThatCanStillBePlayed(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, b := api.Connect(), newBrowser(t).onPhone()
	var games []string
	for _, guess := range []string{"1111", "2222", "3333", "4444"} {
		game := c.NewGame(harness.Code1234)
		games = append(games, game)
		b.visit(api.URL() + strings.Replace(game, "games/", "#", 1)).guess(guess)
	}
	b.visit(api.URL() + fragmentOf(c.NewChallenge(`{"rounds":2}`))).joinAs("Ada")
	b.click("#give-up")
	b.agree("Give up?")
	b.dismiss("You gave up")
	b.standingsAre("–|Ada (you)|round 1, gave up|–")

	c.OK("DELETE", games[3], "")
	b.visit(api.URL()+"/#daily").sees("#back-to-round", "Back to your challenge")
	b.expect(`$("#way-back").hash`, strings.Replace(games[2], "/games/", "#", 1))
	b.click("#more-ways-back summary")
	b.sees("#more-ways-back", "2 more to finish")
	b.checkLooks()
	b.click("#more-ways-back li:last-child a")
	b.boardShows(2, "1111  p")
}
