package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

// holdStill notes where some elements are, and returns a check that they are still there.
func (b tab) holdStill(selectors string) (check func()) {
	b.Helper()
	script := fmt.Sprintf(`$$(%q).map((e) => e.getBoundingClientRect()).map((r) => [r.x, r.y, r.width, r.height].map(Math.round)).join(" ")`, selectors)
	before := b.eval(script)
	if before == "" {
		b.Fatalf("nothing matches %s", selectors)
	}
	return func() {
		b.Helper()
		if now := b.eval(script); now != before {
			b.Errorf("%s moved from\n%s to\n%s", selectors, before, now)
		}
	}
}

func TestWebPegsStayStillWhileGuessesAreAnswered(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	b := newBrowser(t).onPhone()
	for code, alphabet := range map[string]string{"88888": "12345678", "33333333": "123"} { // the history beside the pegs, and above
		b.visit("about:blank").visit(f.URL + link(api, fmt.Sprintf(`{"code":%q,"alphabet":%q,"max_guesses":12}`, code, alphabet)))
		b.hit(fmt.Sprintf("%.*s", len(code), "11111111"))
		b.inView("#guess")
		check := b.holdStill("#boxes input, #board-actions button, #more")
		release := f.Hold("/guesses")
		for _, start := range []string{"", "12", "13", "21", "22", "23", "31", "32"} {
			if start != "" {
				b.hit(fmt.Sprintf("%.*s", len(code), start+"111111"))
			}
			b.tap("#guess")
		}
		b.expect(`$("#turn").value`, "9")
		check()
		release()
		b.sees("#status", "4 guesses left")
		check()
	}
}

func TestWebReviewMovesNoControl(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	release := f.Hold("/review")
	b := newBrowser(t).onPhone().visit(f.URL + link(api, harness.Code1234))
	b.guess("1234")
	b.dismiss("You won")
	check := b.holdStill("#more, #options")
	release()
	b.sees("#review", "1,296 codes")
	check()
}

func TestWebMidnightDoesNotMoveTheBoard(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone()
	b.setClock("2025-06-01T23:59:00")
	check := b.visit(harness.StartAPI(t).URL() + "/#daily").holdStill("#boxes, #guess")
	b.expect("scrollY", "0") // an element with the address's id would make the browser scroll to it
	b.setClock("2025-06-02T00:00:01")
	b.inView("#todays-puzzle")
	check()
}

func TestWebHostsControlsStayStill(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	h := c.Host(`"code":"1234","wait_for_start":true,"time_limit_seconds":3600`)
	game := c.Join(h.Challenge, "Ada")
	b := newBrowser(t).onPhone().visit(f.URL + fragmentOf(h.Challenge) + "&host=" + h.Key)
	check := b.holdStill("#host button, #host a")
	h.Change(`{"start_in_seconds":0,"locked":true}`)
	b.sees("#room-clock", "Time left")
	check()
	c.OK("POST", game+"/guesses", harness.GuessBody("1234", 0))
	b.sees("#host-status", "All have finished")
	b.hides("#host-note")
	h.Change(`{"locked":false}`)
	b.sees("#host-note", "Close the challenge")
	check()

	release := f.Hold("/games")
	b.tap(`[data-player="Ada"] button`)
	b.sees("#player-dialog #waiting", "Loading")
	check = b.holdStill("#player-actions button")
	release()
	b.click("#player-games button")
	b.sees("#review", "1,296 codes")
	check()
}

func TestWebClockCoversNoPeg(t *testing.T) {
	t.Parallel()
	api, b := harness.StartAPI(t), newBrowser(t)
	const isCovered = `((e) => { const r = e.getBoundingClientRect(); return document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) !== e })`
	for _, alphabet := range []string{"123456", "0123456789"} {
		challenge := api.Connect().NewChallenge(`{"time_limit_seconds":3600,"alphabet":"` + alphabet + `"}`)
		b.do(chromedp.EmulateViewport(844, 340))
		b.visit(api.URL() + fragmentOf(challenge)).joinAs("Ada")
		b.expect(`$$("#boxes input, #guess, #time").filter(`+isCovered+`).length`, "0")
		b.checkWithAxe()

		for _, height := range []int64{256, 500} {
			b.do(chromedp.EmulateViewport(320, height))
			for _, key := range "6161" + kb.Backspace + kb.ArrowDown + kb.ArrowUp + kb.ArrowUp + "111" {
				b.hit(string(key))
				b.expect(isCovered+`(document.activeElement)`, "false")
			}
		}
	}
}

func TestWebBannerLeavesTheClockInView(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	b := newBrowser(t).visit(f.URL + fragmentOf(api.Connect().NewChallenge(`{"time_limit_seconds":7200}`)))
	b.joinAs("Ada")
	f.On("/", harness.DropRequest)
	b.hit("1122" + kb.Enter)
	b.sees("#waiting", "does not answer")
	for _, width := range []int64{320, 375, 1000} {
		b.do(chromedp.EmulateViewport(width, 553))
		b.eval("scrollTo(0, 160)")
		b.inView("#time, #waiting")
		b.areApart("#waiting", "#countdown")
	}
}

func TestWebReviewEndsWithNewGame(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.onPhone().guess("1122", "1234")
	b.dismiss("You won")
	b.sees("#review tbody", "1234")
	b.click("#new-game-after-review")
	b.boardShows(1)
	b.inView("#boxes, #guess")
}
