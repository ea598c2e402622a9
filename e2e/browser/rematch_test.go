package browser

import (
	"fmt"
	"net/http"
	"path"
	"testing"

	"codebreaker/e2e/harness"
)

func TestWebRematchOfARoomThatNeverStarted(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"wait_for_start":true`)
	link := api.URL() + fragmentOf(h.Challenge)
	laptop, phone := newBrowser(t).visit(link+"&host="+h.Key), newBrowser(t).visit(link+"&host="+h.Key)
	ada := newBrowser(t).visit(link)
	ada.joinAs("Ada")
	h.Change(`{"status":"closed"}`)
	ada.sees("#challenge-note", "closed before its start")
	ada.hides("#board, #alert")
	ada.standingsAre("|Ada|did not start|")

	laptop.sees("#host-status", "Closed before the start")
	laptop.click("#start-rematch")
	laptop.sees("#host-status", "Waiting for you to start")
	phone.sees("#start-rematch", "Go to the rematch")
	phone.click("#start-rematch")
	phone.sees("#start", "Start")
	phone.click("#lock")
	laptop.sees("#host-status", "locked")
}

func TestWebRematchClosesTheRoomAndLeadsToTheOpenOne(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"code":"1234"`)
	link := api.URL() + fragmentOf(h.Challenge)
	host, ada := newBrowser(t).visit(link+"&host="+h.Key), newBrowser(t).onPhone().visit(link)
	ada.joinAs("Ada")
	host.standingsAre("–|Ada|no guess yet|–")
	host.click("#start-rematch")
	host.agree("every game in play ends")
	ada.dismiss("The challenge closed before you finished")

	host.sees("#standings-note", "Nobody has joined yet")
	second := host.eval("location.hash")
	host.click("#start-rematch") // nobody is in play, so it asks nothing
	host.expect(fmt.Sprintf("location.hash !== %q", second), "true")
	ada.click("#play-rematch")
	host.standingsAre("–|Ada|no guess yet|–")
}

func TestWebHostFindsARematchThatIsClosedOrDeleted(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"rounds":1`)
	link := api.URL() + fragmentOf(h.Challenge)
	laptop, ada := newBrowser(t).visit(link+"&host="+h.Key), newBrowser(t).visit(link)
	ada.joinAs("Ada")
	laptop.standingsAre("–|Ada|no guess yet|–")
	laptop.click("#start-rematch")
	laptop.agree("Start a rematch?")
	ada.dismiss("The challenge closed")
	ada.click("#play-rematch")
	laptop.sees("#host-status", "Open for play")
	laptop.click("#close")
	laptop.agree("Close the challenge?")
	ada.dismiss("The challenge closed")

	phone := newBrowser(t).visit(link + "&host=" + h.Key)
	phone.click("#start-rematch")
	phone.expect("location.hash", laptop.eval("location.hash"))
	phone.click("#delete")
	phone.agree("Delete the challenge?")
	phone.sees("#host-note", "The challenge is deleted")

	phone.visit(link + "&host").click("#start-rematch")
	phone.sees("#standings-note", "Nobody has joined yet")
	ada.visit(link).click("#play-rematch")
	ada.standingsAre("–|Ada (you)|no guess yet|–")
}

func TestWebHostOnlyGoesToARematchThatAScriptHasSet(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	h, next := c.Host(`"rounds":1`), c.Host(`"rounds":1`)
	h.Change(`{"next_challenge":"` + path.Base(next.Challenge) + `"}`)
	host := newBrowser(t).visit(f.URL + fragmentOf(h.Challenge) + "&host=" + h.Key)
	f.On(h.Challenge, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("the page has sent %s %s", r.Method, r.URL)
		}
		f.Upstream.ServeHTTP(w, r)
	})
	host.click("#start-rematch")
	host.expect(`"/" + location.hash`, fragmentOf(next.Challenge)+"&host")
	host.sees("#host-status", "Open for play")
	host.sees("#host-note", "does not have the key")
	host.expect(`Object.keys(JSON.parse(localStorage["codebreaker.challenges.v1"]))`, path.Base(h.Challenge))
}
