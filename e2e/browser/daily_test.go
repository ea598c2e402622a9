package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
	"codebreaker/internal/rules"
)

// New York put its clocks forward on 9 March 2025, and back on 2 November.
func TestWebDailyStreak(t *testing.T) {
	t.Parallel()
	api, b := harness.StartAPI(t, "-hints=false"), newBrowser(t)
	c := api.Connect()
	must(chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/New_York"}))
	comeBack := func(moment, streak string) {
		t.Helper()
		b.setClock(moment)
		b.visit("about:blank").visit(api.URL()+"/#daily").sees("#streak", streak)
	}

	comeBack("2025-03-08T23:30:00-05:00", "0 days")
	b.sees("#caption", "Mar 8, 2025")
	b.winDaily(c, "2025-03-08")
	comeBack("2025-03-09T00:00:10-05:00", "1 day")
	b.sees("#next-puzzle", "opens in 23 hours.")
	b.winDaily(c, "2025-03-09")
	comeBack("2025-03-10T00:10:00-04:00", "2 days")

	b.setClock("2025-03-11T00:01:00-04:00") // midnight passes in mid-game
	b.sees("#todays-puzzle", "today")
	b.sees("#caption", "Mar 10, 2025")
	b.onPhone().inView("#todays-puzzle, #boxes, #guess")
	b.reload()
	b.sees("#caption", "Mar 11, 2025")
	b.sees("#streak", "0 days")
	b.inView("#yesterdays-puzzle, #boxes, #guess")
	b.checkLooks()
	b.click("#yesterdays-puzzle")
	b.winDaily(c, "2025-03-10")
	b.sees("#streak", "3 days")
	b.click("#todays-puzzle")
	b.winDaily(c, "2025-03-11")
	b.sees("#streak", "4 days")

	comeBack("2025-11-02T00:00:10-04:00", "0 days")
	b.sees("#next-puzzle", "opens in 25 hours.")
	b.winDaily(c, "2025-11-02")
	b.click(`#days [href="#daily=2025-11-01"]`)
	b.winDaily(c, "2025-11-01")
	b.sees("#streak", "2 days")
	b.expect(`$$("#days b").slice(-2).map((mark) => mark.textContent)`, "✓1,✓1")
	comeBack("2025-11-03T23:50:00-05:00", "2 days")
	b.click("#give-up")
	b.agree("Give up?")
	b.dismiss("You gave up")
	b.sees("#streak", "0 days")

	b.eval(`$("#day").value = "2025-11-04"`)
	b.click("#earlier button")
	b.showsFieldError("#day", "Choose today or a day before it")
	b.eval(`$("#day").value = "2025-03-09"`)
	b.click("#earlier button")
	b.sees("#status", "You broke the code")

	for date, why := range map[string]string{"2025-11-04": "opens when that day begins", "0001-01-01": "go back no further"} {
		b.visit(api.URL()+"/#daily="+date).sees("#daily-note", why)
		b.hides("#board")
	}
	b.checkLooks()
}

func TestWebDailyResumesAndShares(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, b := api.Connect(), newBrowser(t).onPhone()
	b.setClock("2025-06-01T12:00:00")
	b.visit(api.URL()).click(`#more [href="#daily"]`)
	code := dailyCode(c, "2025-06-01")
	guess, line := miss(code)
	b.guess(guess)
	b.inView("#caption, #boxes, #guess, #status")
	b.expect(`location.hash + $("#hint").checkVisibility()`, "#dailyfalse")
	forget := func() {
		c.OK("DELETE", "/games/"+b.eval(`JSON.parse(localStorage["codebreaker.daily.v1.2025-06-01"]).game.id`), "")
		b.reload()
	}
	b.reload()
	b.boardShows(2, line)
	forget()
	b.sees("#status", "your guesses were played again")
	b.boardShows(2, line)
	b.guess(code)
	b.dismiss("You won")
	forget()
	b.boardShows(2, line, code+"  pppp")
	b.sees("#stats", "Classic games won: 1")
	b.checkLooks()

	keys := rules.Score(rules.Code(code), rules.Code(guess))
	want := "Code Breaker 2025-06-01: 2/10\n" +
		strings.Repeat("🟩", keys.Exact) + strings.Repeat("🔶", keys.Misplaced) + strings.Repeat("➖", 4-keys.Exact-keys.Misplaced) +
		"\n🟩🟩🟩🟩\n" + api.URL() + "/#daily=2025-06-01"
	b.allowClipboard()
	b.pressCopy("#share")
	b.expect("navigator.clipboard.readText()", want)

	b.withShareSheet().reload()
	b.click("#share .share")
	b.expect("window.shared", want)

	b.eval(`Object.defineProperty(navigator, "clipboard", { value: undefined })`) // as on plain HTTP
	b.click("#share .copy")
	b.expect(`$("#alert[open] textarea").value`, want)
	b.checkLooks()
	b.press(kb.Escape)
}

func TestWebDailyGoesOnAfterTheServerForgetsIt(t *testing.T) {
	t.Parallel()
	api, b := harness.StartAPI(t), newBrowser(t)
	b.setClock("2025-06-01T12:00:00")
	b.visit(api.URL() + "/#daily")
	oldCode := dailyCode(api.Connect(), "2025-06-01")
	guess, _ := miss(oldCode)
	keysOf := func(code string) rules.Keys { return rules.Score(rules.Code(code), rules.Code(guess)) }
	b.guess(guess)
	newCode := oldCode
	for keysOf(newCode) == keysOf(oldCode) { // each start of the memory store draws a code
		api.Kill()
		api.Start()
		newCode = dailyCode(api.Connect(), "2025-06-01")
	}
	b.guess(newCode)
	b.sees("#status", "drawn a new code")
	b.boardShows(1)
	b.boxesHold(newCode)
	b.click("#guess")
	b.dismiss("in 1 guess")
}

func TestWebDayThatHasEndedOnAnotherDeviceHasEnded(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	day := api.URL() + "/#daily=2025-06-01"
	guess, line := miss(dailyCode(api.Connect(), "2025-06-01"))
	laptop, phone := newBrowser(t).visit(day), newBrowser(t).onPhone().visit(day)
	phone.guess(guess)
	phone.boardShows(2, line)
	laptop.click("#give-up")
	laptop.agree("Give up?")
	laptop.dismiss("You gave up")
	laptop.click("#transfer")

	phone.newTab().visit(laptop.copied("#transfer-link")).click("#merge")
	phone.lookAt()
	phone.sees("#status", "You gave up")
	if got := phone.copied("#share"); !strings.HasPrefix(got, "Code Breaker 2025-06-01: X/10") {
		t.Error(got)
	}

	// A browser can have stored another device's win without its game.
	phone.eval(`localStorage["codebreaker.stats.v3"] = '{"results":{"2025-06-01":3}}'`)
	phone.reload()
	phone.sees("#daily-note", "You won the puzzle of Jun 1, 2025 in 3 guesses")
	phone.hides("#board, #review")
	phone.checkLooks()
}
