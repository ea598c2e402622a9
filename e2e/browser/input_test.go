package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebKeyboard(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.click("#rules") // leaves the focus on a button
	b.dismiss("Rules")
	b.press("19")
	b.sees("#status", "There is no 9 in this game. Its digits are 1 to 6.")
	b.press("x26")
	b.boxesHold("126_")
	b.sees("#status", "10 guesses left")
	b.press(kb.Backspace + "45")
	b.boxesHold("1245")
	b.press(kb.Enter)
	b.boardShows(2, "1245  ppv")

	b.guess("1245")
	b.dismiss("already tried 1245 as guess 1")
	b.boxesHold("1245")
	b.boardShows(2, "1245  ppv")
	b.click("#guess")
	b.agree("again?")
	b.boardShows(3, "1245  ppv", "1245  ppv")

	for _, key := range [][2]string{{"۲", ""}, {"é", "Digit2"}, {"５", "Digit5"}, {"𝟞", ""}} {
		b.strike(input.DispatchKeyEventParams{Key: key[0], Code: key[1]})
	}
	b.boxesHold("2256")
	secondBox := `$('` + box(2) + ` :checked').focus()`
	b.eval(secondBox)
	b.press("4")
	b.boxesHold("2456")
	b.eval(secondBox)
	b.press(kb.Backspace)
	b.boxesHold("2_56")
	b.press("3" + kb.Enter)
	b.sees("#status", "2356:")
}

func TestWebPlaysAGuessAsItIsTyped(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.guess("1273")
	b.dismiss("not complete")
	b.focusIsIn(box(4))
	b.guess("1243")
	b.boardShows(2, "1243  ppvv")
	b.eval(`$('` + box(4) + ` input').focus()`)
	b.guess("3456")
	b.boardShows(3, "1243  ppvv", "3456  vv")
}

func TestWebNewAlertIgnoresTaps(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	const takesTaps = `((r) => document.elementFromPoint(r.x + 9, r.y + 9).id === "alert-ok")($("#alert-ok").getBoundingClientRect())`
	b.eval(`new MutationObserver(() => (window.atFirst ??= ` + takesTaps + `)).observe($("#alert"), { attributeFilter: ["open"] })`)
	b.guess("1234")
	b.expect("atFirst", "false")
	b.expect(takesTaps, "true")
}

func TestWebQuickTapOnAPegAndThenOnGuessPlays(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.choose("1122")
	b.eval(`$("#guess").dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true }))`)
	b.boardShows(2, "1122  pv")
}

func TestWebRepeatsDoNotActBehindADialog(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.onPhone().press("11")
	b.click("#guess")
	b.sees("#alert", "not complete")
	b.press(kb.Enter)
	b.focusIsIn(box(3))
	b.strike(input.DispatchKeyEventParams{Key: "Enter", Code: "Enter", Text: "\r", AutoRepeat: new(true)})
	b.click("#rules")
	b.sees("#alert", "Rules")
	b.press(kb.Enter)
	b.strike(input.DispatchKeyEventParams{Key: "Enter", Code: "Enter", Text: "\r", AutoRepeat: new(true)})
	b.expect(`$("#alert").open`, "false")

	b.click("#guess")
	b.sees("#alert:not(.new)", "not complete")
	var point [2]float64
	if err := json.Unmarshal([]byte(b.eval(`JSON.stringify([$('`+box(3)+`').getBoundingClientRect().x + 20, $("#alert-ok").getBoundingClientRect().y + 20])`)), &point); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.MouseClickXY(point[0], point[1]), chromedp.MouseClickXY(point[0], point[1], chromedp.ClickCount(2)))
	b.expect(`$("#alert").open + document.elementFromPoint(...`+string(must(json.Marshal(point)))+`).type`, "falseradio")
	b.boxesHold("11__")

	b.eval(`document.documentElement.style.fontSize = "200%"`)
	b.click("#rules")
	b.expect(`$("#alert").scrollHeight > $("#alert").clientHeight && $("#alert").scrollTop`, "0")
}

func TestWebSecondHalfOfADoubleTapFollowsNoLink(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone().visit(harness.StartAPI(t).URL())
	const tapAtOnePoint = `$(%q).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: %d }))`
	b.click("#new-challenge")
	b.eval(fmt.Sprintf(tapAtOnePoint, "#challenge-form .primary", 1))
	b.sees("#challenge-made", "Send this link")
	b.eval(fmt.Sprintf(tapAtOnePoint, "#open-host", 2))
	b.expect("document.body.dataset.screen", "solo")
	b.click("#open-host")
	b.expect("document.body.dataset.screen", "host")
}

func TestWebDoubleClickAndMovesMadeElsewhere(t *testing.T) {
	t.Parallel()
	first, api := openGame(t, harness.Code1234)
	first.press("1122")
	first.do(chromedp.Click(chromedp.CSS("#guess")), chromedp.DoubleClick(chromedp.CSS("#guess")))
	first.boardShows(2, "1122  pv")
	first.expect(`$("dialog").open`, "false")

	// The game moves on elsewhere, while this tab stays in view.
	c, game := api.Connect(), "/games/"+first.eval("location.hash.slice(1)")
	c.OK("POST", game+"/guesses", harness.GuessBody("5566", 2))
	first.guess("1234")
	first.sees("#status", "perhaps in another tab. 1234 was not played")
	first.boardShows(3, "1122  pv", "5566  –")
	first.boxesHold("1234")
	c.OK("POST", game+"/guesses", harness.GuessBody("1234", 3))
	first.guess("1111")
	first.dismiss("in 3 guesses")
	first.sees("#status", "1111 was not played")
	first.sees("#stats", "Classic games won: 1")
}

func TestWebSlowReplies(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	b := newBrowser(t).onPhone()
	b.visit(f.URL + "/healthz").visit(f.URL + link(api, harness.Code1234))

	release := f.Hold("/guesses")
	b.hit("1122" + kb.Enter)
	b.sees("#waiting", "Checking 1122")
	b.inView("#waiting")
	b.boardShows(2, "1122  …")
	b.checkWithAxe()
	b.hit("3456")
	for _, dialog := range []string{"#rules", "#about"} {
		b.tap(dialog)
		b.expect(`$("#alert").open`, "true")
		b.hit(kb.Escape)
		b.expect(`$("#alert").open`, "false")
	}
	release()
	b.boardShows(2, "1122  pv")
	b.boxesHold("3456")

	release = f.Hold("/hint")
	b.tap("#hint")
	b.sees("#waiting", "hint")
	b.hit(kb.Backspace)
	release()
	b.sees("#status", "The best guess is")
	b.boxesHold("345_")

	var asked atomic.Int32
	f.On("/hint", func(w http.ResponseWriter, r *http.Request) {
		if asked.Add(1) > 2 {
			f.Upstream.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Retry-After", "0")
		http.Error(w, `{"reason":"solver_busy","detail":"busy"}`, http.StatusServiceUnavailable)
	})
	b.click("#hint")
	b.expect(boxesScript+`.includes("_") + $("#error").innerText`, "false")

	release = f.Hold("/guesses")
	b.hit("5555" + kb.Enter + kb.Enter + "3344" + kb.Enter + "6666" + kb.Enter + "3344" + kb.Enter)
	b.sees("#alert", "already tried 3344 as guess 3")
	b.hit(kb.Escape)
	b.expect(`$("#alert").open`, "false")
	b.tap("#hint")
	b.sees("#waiting", "Working out a hint")
	b.boardShows(5, "1122  pv", "5555  …", "3344  …", "6666  …")
	release()
	b.boardShows(5, "1122  pv", "5555  –", "3344  pv", "6666  –")
	b.sees("#status", "still fit")

	old := "/games/" + b.eval("location.hash.slice(1)")
	release = f.Hold("/games")
	b.tap("#new-game")
	b.sees("#alert", "Leave this game?")
	b.tap("#alert-ok")
	b.sees("#waiting", "Starting a game")
	b.hit("3456" + kb.Enter)
	release()
	b.boardShows(1)
	if played := api.Connect().OK("GET", old, "").Answer().Guesses; len(played) != 4 {
		t.Errorf("the old game has %v", played)
	}

	// A New Game that was left unanswered does not replace the game of a link.
	release = f.Hold("/games")
	b.tap("#new-game")
	b.sees("#waiting", "Starting a game")
	b.eval(fmt.Sprintf(`location.href = %q`, link(api, `{"length":3}`)))
	b.sees("#waiting", "Loading")
	release()
	b.settle()
	b.boxesHold("___")

	f.Hold("/hint")
	b.tap("#hint")
	b.tap("#quit")
	b.expect("location.pathname", "/healthz")
}

func TestWebFailedRequests(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	f.On("/games", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"reason":"store_full","detail":"<b id='injected'>full</b>"}`, http.StatusServiceUnavailable)
	})
	b := newBrowser(t).onPhone().open(f.URL + link(api, harness.Code1234))
	b.sees("#waiting", "The server has no room for more games just now. Trying again…")
	f.PassAll()
	b.sees("#status", "10 guesses left")

	f.On("/games", f.LoseReply)
	b.hit("1122" + kb.Enter)
	b.sees("#waiting", "Checking 1122… The server does not answer.")
	b.inView("#waiting")
	f.On("/games", harness.DropRequest)
	b.hit("3333" + kb.Enter)
	b.reloadThoughAsked()
	f.PassAll()
	b.boardShows(3, "1122  pv", "3333  p")
	b.hides("#trouble, #waiting:not(:empty)")

	f.On("/games", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "60")
		http.Error(w, `{"reason":"rate_limited"}`, http.StatusTooManyRequests)
	})
	b.click("#new-game")
	b.agree("Leave this game?")
	b.sees("#board #error", "Your network has sent too many requests")
	b.checkLooks()
	f.PassAll()
	b.guess("4444")
	b.hides("#trouble")
	b.boardShows(4, "1122  pv", "3333  p", "4444  p")
}

func TestWebQuestionAboutAMoveClosesWithTheGame(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, `{"length":5,"time_limit_seconds":3600}`)
	b.click("#give-up")
	b.sees("#alert", "You will see the code, and the game ends.") // Statistics does not count this board
	api.Connect().GiveUp("/games/" + b.eval("location.hash.slice(1)"))
	b.dismiss("You lost")
	b.hides("#alert")
}
