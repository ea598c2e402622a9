package browser

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func (b tab) offersSeats(names ...string) {
	b.Helper()
	b.expect(`$$("#seat-list button").filter((e) => e.checkVisibility()).map((e) => e.innerText)`, strings.Join(names, ","))
}

func (b tab) chooseSeat(name string) {
	b.Helper()
	b.sees("#seat-list", name)
	place := b.eval(fmt.Sprintf(`$$("#seat-list button").findIndex((e) => e.innerText === %q) + 1`, name))
	b.click("#seat-list button:nth-child(" + place + ")")
	b.sees("#caption", name)
}

func TestWebEachTabKeepsItsSeat(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	h := api.Connect().Host(`"code":"1234"`)
	link := api.URL() + fragmentOf(h.Challenge)
	sam := newBrowser(t).onPhone().visit(link)
	sam.joinAs("Sam")
	sam.guess("1122")

	bo := sam.newTab().visit(link)
	bo.sees("#hand-over", "Not Sam? Join as someone else")
	bo.click("#hand-over")
	bo.offersSeats("Sam")
	bo.enter("#player", "sam"+kb.Enter)
	bo.showsFieldError("#player", "That name has a seat on this device")
	bo.checkLooks()
	bo.joinAs("Bo")

	sam.lookAt()
	sam.guess("3344")
	sam.reload()
	sam.standingsAre("–|Sam (you)|2 guesses so far|–", "–|Bo|no guess yet|–")
	sam.click("#new-challenge")
	sam.sees("#mine", "joined as Sam · 2 guesses so far · joined as Bo · no guess yet")
	sam.press(kb.Escape)

	h.Change(`{"locked":true}`)
	third := sam.newTab().visit(link)
	third.offersSeats("Sam", "Bo")
	third.hides("#join, #board")
	third.chooseSeat("Sam")
	third.guess("5566")
	third.sees("#hand-over", "Not Sam? Choose another seat")
	sam.lookAt()
	sam.boardShows(4, "1122  pv", "3344  pv", "5566  –")

	h.Remove("Bo")
	bo.lookAt()
	bo.sees("#challenge-note", "The host has removed you")
	sam.lookAt()
	sam.reload()
	sam.sees("#caption", "Sam")
	sam.hides("#challenge-note, #hand-over")
}

func TestWebNewTabShowsNoCodeThatTheNextPlayerGets(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h, next := c.Host(`"code":"6543"`), c.Host(`"rounds":1`)
	link := api.URL() + fragmentOf(h.Challenge)
	sam := newBrowser(t).visit(link)
	sam.joinAs("Sam")
	sam.guess("6543")
	sam.dismiss("solved!")

	bo := sam.newTab().onPhone().visit(link)
	bo.offersSeats("Sam")
	bo.expect(`performance.getEntriesByType("resource").some(({ name }) => name.includes("/games/"))`, "false")
	bo.joinAs("Bo")

	h.Change(`{"status":"closed","next_challenge":"` + path.Base(next.Challenge) + `"}`)
	bo.dismiss("The challenge closed")
	bo.sees("#play-rematch", "Play as Bo")
	bo.sees("#rematch-seats button", "Play as Sam")
	bo.checkLooks()
	bo.click("#play-rematch")
	bo.standingsAre("–|Bo (you)|no guess yet|–")
	sam.lookAt()
	sam.sees("#play-rematch", "Play as Sam")
	sam.click("#play-rematch")
	sam.standingsAre("–|Bo|no guess yet|–", "–|Sam (you)|no guess yet|–")
}

func TestWebTabWithoutStorageKeepsEverySeat(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t)
	b.beforeEachPage(`Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }`)
	b.visit(api.URL() + fragmentOf(api.Connect().NewChallenge(harness.Code1234))).joinAs("Sam")
	b.guess("1122")
	b.click("#hand-over")
	b.joinAs("Bo")
	b.reload()
	b.sees("#caption", "Bo")
	b.click("#hand-over")
	b.chooseSeat("Sam")
	b.boardShows(2, "1122  pv")
}
