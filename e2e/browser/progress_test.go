package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebProgressMovesToAnotherDevice(t *testing.T) {
	t.Parallel()
	laptop, api := openGame(t, harness.Code1234)
	laptop.guess("1234")
	laptop.dismiss("You won")
	h := api.Connect().Host(`"rounds":1`)
	challenge := api.URL() + fragmentOf(h.Challenge)
	laptop.visit(challenge + "&host=" + h.Key).click("#to-play")
	laptop.joinAs("Ada")
	laptop.click("#move")
	laptop.sees("#move-out-dialog", "The link is private")
	laptop.checkLooks()
	link := laptop.copied("#move-link")

	phone := newBrowser(t).onPhone().visit(link[:len(link)-9])
	phone.sees("#move-in", "nothing has changed")
	phone.visit(link).sees("#move-in", "Add your progress?")
	phone.expect(`location.hash + localStorage.length`, "0")
	phone.checkLooks()
	for range 2 {
		phone.visit("about:blank").visit(link).click("#merge")
		phone.sees("#stats", "Games won: 1 ")
	}
	phone.visit(challenge).sees("#caption", "Ada")
	phone.click("#to-host")
	phone.sees("#host-controls", "Lock")
}

func TestWebOptionsAreRememberedOnceConfirmed(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL())
	b.click("#options-title")
	b.enter("#length", "5")
	b.click("#new-game")
	b.boxesHold("____")

	b.click("#options-title")
	b.expect(`$("#length").value`, "4")
	b.enter("#length", "3")
	b.click("#hard-mode")
	b.enter("#time-limit", "600"+kb.Enter)
	b.visit("about:blank").visit(api.URL()).boxesHold("___")
	b.sees("#caption", "Hard mode")
	b.click("#options-title")
	b.click("#presets button")
	b.expect(`[$("#time-limit").value, $("#hard-mode").checked]`, ",false")

	b.setClock("2025-06-01T12:00:00")
	b.click(`#more [href="#daily"]`)
	b.click("#daily-hard-mode")
	b.expect(`$("#caption").innerText`, "Daily puzzle · Jun 1, 2025")
	b.click("#daily-hard-mode")
	b.winDaily(api.Connect(), "2025-06-01")
	if got := b.copied("#share"); !strings.HasPrefix(got, "Code Breaker 2025-06-01: 1/10 (hard mode)") {
		t.Error(got)
	}
}

func TestWebHardModeShowsTheRowThatRulesAGuessOut(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, `{"code":"1234","hard_mode":true}`)
	b.guess("1122", "1356")
	b.sees("#status", "If the code were 1356, guess 1 (1122) would have earned p, not pv. 1356 was not played")
	b.boardShows(2, "1122◂ pv")
	b.boxesHold("1356")
	b.checkLooks()
	b.guess("1234")
	b.dismiss("You won")
	b.boardShows(2, "1122  pv", "1234  pppp")
}

func TestWebTheWayBack(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	b.guess("1122")
	b.press("34")
	b.click(`#more [href="#daily"]`)
	b.agree("You can come back")
	b.sees("#caption", "Daily")
	b.click("#way-back")
	b.boardShows(2, "1122  pv")
	b.boxesHold("34__")

	b.visit(api.URL() + fragmentOf(api.Connect().NewChallenge("")))
	b.sees("#way-back", "Back to your game")
	b.joinAs("Ada")
	b.click("#new-game")
	b.agree("Leave this challenge?")
	b.hides("#caption")
	b.click("#statistics")
	b.sees(".figures", "Played\n1\nWon\n0") // the game that was left
	b.press(kb.Escape)
	b.eval("history.back()")
	b.sees("#caption", "Ada")
}

func TestWebTabCatchesUpWhenItIsLookedAt(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	challenge := api.URL() + fragmentOf(api.Connect().NewChallenge(`{"rounds":2}`))
	first := newBrowser(t).visit(challenge)
	second := first.newTab().visit(challenge)
	second.joinAs("Ada")
	first.lookAt()
	first.sees("#caption", "round 1 of 2 · Ada")
	second.lookAt()
	second.click("#give-up")
	second.agree("Give up?")
	second.dismiss("You gave up")
	second.click("#next-round")
	first.lookAt()
	first.sees("#caption", "round 2 of 2")
	first.hides("#alert") // the end of round 1 covers no newer game
}

func TestWebLossCoversNoNewerGame(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	b.guess("1122")
	b.click("#new-game")
	api.Connect().GiveUp("/games/" + b.eval("location.hash.slice(1)"))
	b.lookAt()
	b.sees("#secret", "1") // the alert of the loss now waits behind the question
	b.agree("Leave this game?")
	b.boardShows(1)
	b.hides("#alert")
}
