package browser

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebGameStartsOnLoad(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone().visit(harness.StartAPI(t, "-rate-limit", "10").URL())
	b.sees("main", "Find the secret code")
	b.sees("#status[role=status]", "10 guesses left")
	b.expect(`$$("[role=radiogroup]").map((box) => box.ariaLabel + ":" + [...box.querySelectorAll("[type=radio]")].map((peg) => peg.value).join(""))`,
		"Position 1:123456,Position 2:123456,Position 3:123456,Position 4:123456")
	b.inView("h1, #boxes, #history, #guess, #status")
	b.boxesHold("____")
	b.boardShows(1)
	b.expect(`$("details").open`, "false")
	b.checkLooks()
}

func TestWebIncompleteGuessThenComplete(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.choose("2 3")
	b.click("#guess")
	b.dismiss("not complete")
	b.focusIsIn(box(2))
	b.boardShows(1)

	b.choose(" 5 6")
	b.click("#guess")
	b.boxesHold("____")
	b.boardShows(2, "2536  pv")
	b.sees("#status[role=status]", "2536: 1 in the right place, 1 in the wrong place. 9 guesses left.")
}

func TestWebWin(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	b.guess("1122", "5566", "4321", "1234")
	b.checkLooks()
	b.dismiss("in 4 guesses", "1234")
	b.focusIsIn("#status")
	b.guess("1111")
	b.expect(`$$("[type=radio], #guess, #give-up").every((e) => e.matches(":disabled"))`, "true")
	b.boardShows(4, "1122  pv", "5566  –", "4321  vvvv", "1234  pppp")

	b.reload()
	b.sees("#stats", "Classic games won: 1 · Average guesses: 4.0")
	b.visit("about:blank").visit(api.URL() + link(api, harness.Code1234)).guess("1234")
	b.dismiss("in 1 guess.")
	b.sees("#stats", "Classic games won: 2 · Average guesses: 2.5")
}

func TestWebLossThenNewGame(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, `{"code":"6666"}`)
	var history []string
	for i := range 10 {
		guess := fmt.Sprintf("11%d%d", 1+i/5, 1+i%5)
		b.boardShows(i+1, history...)
		b.guess(guess)
		history = append(history, guess+"  –")
	}
	b.dismiss("You lost", "The code was 6666")
	b.boardShows(10, history...)
	b.expect(`$("#guess").disabled`, "true")
	b.checkLooks()

	lost := b.eval("location.hash")
	b.click("#new-game")
	b.boardShows(1)
	b.expect(`location.hash !== "`+lost+`" && !$("#guess").disabled`, "true")
	b.sees("#stats", "Classic games won: 0")
}

func TestWebRulesAndAbout(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, "")
	b.click("#rules")
	b.press("1") // typing must not reach the board behind the alert
	b.dismiss("p is a right digit in the right place", "v is a right digit in the wrong place", "dash", "2536")
	b.boxesHold("____")
	b.click("#about")
	b.expect(`$("dialog a").pathname`, "/docs")
	b.sees("#alert", harness.Version)
	b.press(kb.Enter)
	b.expect(`$("#alert").open + location.pathname`, "false/")
	b.focusIsIn("#about")
}

func TestWebQuit(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL() + "/healthz").visit(api.URL())
	b.click("#new-game")
	b.reload()
	b.eval(`location.href = "` + link(api, `{"length":3}`) + `"`)
	b.boxesHold("___")
	b.click("#new-game")
	b.click(`#more [href="#daily"]`)
	b.tap("#quit")
	b.expect("location.pathname", "/healthz")
}

func TestWebQuitWithNoPageBefore(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	_, _ = b.try(`location.replace("` + harness.StartAPI(t).URL() + `")`) // the page may be gone before it answers
	b.sees("#status", "10 guesses left")
	b.click("#quit")
	b.dismiss("no page before this one")
}

func TestWebReloadAndGiveUp(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.guess("1122")
	b.reload()
	b.boardShows(2, "1122  pv")
	for _, control := range []string{"#give-up", "#new-game", `#more [href="#daily"]`, "#quit"} {
		b.click(control)
		b.dismiss("?")
		b.boardShows(2, "1122  pv")
	}
	b.click("#give-up")
	b.agree("Give up?")
	b.dismiss("You gave up", "1234")
	b.expect(`$("#secret").textContent`, "1234")
}

func TestWebOptions(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, "")
	b.onPhone().click("summary")
	for _, mistake := range [][3]string{
		{"#max-guesses", "1e", "Enter a whole number."}, {"#max-guesses", "0", "Enter a whole number from 1 to 10,000."},
		{"#time-limit", "-5", "Enter a whole number."}, {"#length", "11", "from 1 to 10."},
	} {
		b.click("#presets button")
		b.enter(mistake[0], mistake[1]+kb.Enter)
		b.showsFieldError(mistake[0], mistake[2])
		b.inView("#mistake")
	}
	b.click("#presets button:last-child")
	b.hides("#mistake")
	b.enter("#length", " 10"+kb.Enter)
	b.sees("#status", "10 digits, all different. 10 guesses left")
	b.inView("#boxes")
	b.focusIsIn(box(1))
	b.guess("0123456788")
	b.sees("#status", "no digit may repeat. 0123456788 was not played, and cost you no turn")
	b.guess("0123456789")
	b.sees("#status", "9 guesses left")
	b.inView("#status")

	b.click("summary")
	b.eval(`$("#alphabet").value = "123"`)
	b.click("#settings .primary")
	b.agree("Leave this game?")
	b.showsFieldError("#length", "shorten it, add digits or allow repeats")
	b.checkLooks()
	b.click("#give-up")
	b.agree("Give up?")
	b.dismiss("You gave up")
	b.sees("#review", "3,628,800 codes")
	b.checkLooks()
}

func TestWebLinksWithSomethingAdded(t *testing.T) {
	t.Parallel()
	api, b := harness.StartAPI(t), newBrowser(t)
	fragment := link(api, `{"length":3}`)
	for _, added := range []string{".", "&fbclid=x", "?utm_source=y", ")%20"} {
		b.visit("about:blank").visit(api.URL() + fragment + added).boxesHold("___")
		b.expect(`"/" + location.hash`, fragment)
	}
}

func TestWebBelowAPrefix(t *testing.T) {
	t.Parallel()
	f := harness.StartProxy(t, harness.StartAPI(t))
	f.On("/", http.StripPrefix("/mastermind", f.Upstream).ServeHTTP)
	b := newBrowser(t).visit(f.URL + "/mastermind/")
	b.click("#hint")
	b.boxesHold("1123")
	b.click("#new-challenge")
	b.enter("#rounds", "1"+kb.Enter) // a click this soon, and on the same spot, would count as half of a double click
	manifest := must(chromedp.Call(b.ctx, page.GetAppManifest, page.GetAppManifestParams{}))
	if len(manifest.Errors) > 0 || manifest.Manifest.StartURL != f.URL+"/mastermind/" || len(manifest.Manifest.Icons) != 2 {
		t.Errorf("the manifest: %+v, %+v", manifest.Manifest, manifest.Errors)
	}
	for _, icon := range manifest.Manifest.Icons {
		b.expect(`Object.assign(new Image(), { src: "`+icon.URL+`" }).decode()`, "undefined")
	}
	b.visit(b.eval(`$("#link").value`)).sees("#standings", "Nobody has joined")
	b.click("#about")
	for _, slash := range []string{"", "/"} {
		b.expect(`$("#alert a").href`, f.URL+"/mastermind/docs")
		docs := b.newTab().visit(f.URL + "/mastermind/docs" + slash)
		docs.execute("Games-createGame", "in_progress")
	}
}

func TestWebCountdownIgnoresTheDevicesClock(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.setClock("2001-01-01T00:00:00Z")
	b.visit(harness.StartAPI(t).URL()).click("summary")
	b.enter("#time-limit", "600"+kb.Enter)
	b.expect(`/^(10:00|[4-9]:\d\d)$/.test($("[role=timer]").innerText)`, "true")
	b.checkLooks()
	b.eval(`new MutationObserver(() => (window.heard = (window.heard ?? "") + $("#time-warning").textContent)).observe($("#time-warning[role=alert]"), { childList: true })`)
	b.click("summary")
	b.enter("#time-limit", "2"+kb.Enter)
	b.agree("The clock keeps running")
	b.sees("#status", "You ran out of time")
	b.expect(`$("[role=timer]").checkVisibility()`, "false")
	b.expect("heard", "Ten seconds left.")
}

func TestWebStatistics(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	c := api.Connect()
	const version1 = `{"won":2,"guesses":10,"recent":[]}`
	b.eval(`localStorage.setItem("codebreaker.stats.v1", '` + version1 + `')`)
	onBoard := func() string { return "/games/" + b.eval("location.hash.slice(1)") }

	b.guess("1111")
	c.OK("POST", onBoard()+"/guesses", harness.GuessBody("1234", 0)) // its end is first seen after a reload
	b.reload()
	b.reload()
	b.click("#new-game")
	b.click("#give-up")
	b.agree("Give up?") // also before any guess, since it counts as a loss
	b.dismiss("You gave up")
	b.visit(api.URL() + link(api, `{"code":"123"}`)).boxesHold("___")
	b.guess("123")
	b.dismiss("You won")
	friends := c.NewGame(harness.Code1234)
	c.OK("POST", friends+"/guesses", harness.GuessBody("1234", 0))
	b.visit(api.URL()+strings.Replace(friends, "games/", "#", 1)).boardShows(1, "1234  pppp")

	b.click("#statistics")
	b.expect(`$$(".figures div").map((figure) => figure.textContent)`, "Played4,Won3,Average guesses4.0,Daily streak0")
	b.expect(`$$(".chart .bar").map((bar) => Math.sign(bar.offsetWidth)).join("")`, "0100000000")
	b.expect(`localStorage.getItem("codebreaker.stats.v1")`, version1)
	b.checkLooks()
}

func TestWebExpiredGame(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, "")
	api.Connect().OK("DELETE", "/games/"+b.eval("location.hash.slice(1)"), "")
	b.guess("1111")
	b.dismiss("expired")
	b.expect(`$("#guess").disabled`, "true")

	b.reload()
	b.agree("expired")
	b.boardShows(1)
}

func reviewRow(turn int) string {
	return fmt.Sprintf(`[...$("#review tbody tr:nth-child(%d)").cells].map((cell) => cell.textContent).join("|")`, turn)
}

func TestWebHintAndReview(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, `{"code":"4312"}`)
	b.click("#hint")
	b.boxesHold("1123")
	b.sees("#status", "1,296 codes still fit")
	b.boardShows(1)
	b.guess("4313") // in place of the hint
	b.click("#hint")
	b.sees("#status", "cannot be the code")
	hint := b.eval(boxesScript)
	b.press(kb.Enter)
	b.expect(`$("#review").checkVisibility()`, "false")

	b.guess("4312")
	b.dismiss("You won")
	b.expect(reviewRow(1), "1|4313 ppp|0 best|20") // as good as 1123, by symmetry
	b.expect(`$("#review tbody tr:nth-child(2) th").textContent.slice(0, 4)`, hint)
	b.click("#new-game")
	b.expect(`$("#review").checkVisibility()`, "false")
}

func TestWebReviewShowsWaste(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.guess("1111", "2222", "1234")
	b.dismiss("You won")
	b.expect(reviewRow(1), "1|1111 p|+0.53 best: 1123|500")
	b.onPhone().inView("#to-review")
	b.click("#to-review")
	b.inView("#review-title, #review tbody")
	b.focusIsIn("#review")
	b.expect(`$$("#review .bar").map((bar) => bar.offsetWidth).every((width, i, all) => width > (all[i + 1] ?? 0))`, "true")
	b.checkLooks()
	b.reload()
	b.sees("#review", "+0.53")
}

func TestWebReviewExplainsEstimatesRisksAndItsEnd(t *testing.T) {
	t.Parallel()
	api, b := harness.StartAPI(t), newBrowser(t)
	c := api.Connect()
	show := func(settings string, guesses ...string) {
		game := c.NewGame(settings)
		for _, guess := range guesses {
			c.OK("POST", game+"/guesses", harness.GuessBody(guess, 0))
		}
		b.visit(api.URL() + strings.Replace(game, "games/", "#", 1))
	}
	show(`{"code":"1234561","max_guesses":22}`, slices.Repeat([]string{"1122334"}, 22)...)
	b.expect(`/^20\|1122334 \w+\|about 1\.0 ruled nothing out; suggested: \d{7}\|/.test(`+reviewRow(20)+`)`, "true")
	b.expect(`$("#review tbody").innerText.includes("best")`, "false")
	b.sees("#review tbody tr:last-child", "leaves out the last 2 guesses")
	b.checkLooks()

	show(`{"code":"1234","max_guesses":2}`, "1111", "1112")
	b.sees("#review tbody tr:first-child", "chance to win fell")
	b.sees("#review tbody tr:last-child", "could not win")

	show(`{"code":"6543"}`, strings.Fields("1122 1133 1144 1155 2211 3311 1221 2121 1212 6534")...)
	b.sees("#review-worst", "The worst guess was 1212, on turn 9. It cut the chance to win from 100% to 25%.")
	b.sees("#review .worst", "ruled nothing out")
	b.checkLooks()
}

func TestWebWithHintsOff(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t, "-hints=false")
	b := newBrowser(t).visit(api.URL() + link(api, harness.Code1234))
	b.guess("1234")
	b.dismiss("You won")
	b.expect(`$$("#hint, #review, #to-review").some((e) => e.checkVisibility())`, "false")
}
