package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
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
	laptop.click("#transfer")
	laptop.sees("#transfer-out-dialog", "Both are private")
	laptop.checkLooks()
	gameLink := link(api, harness.Code1234)
	link := laptop.copied("#transfer-link")

	phone := newBrowser(t).onPhone().visit(link[:len(link)-9])
	phone.sees("#transfer-in", "nothing has changed")
	phone.visit(link).sees("#transfer-in", "Add your progress?")
	phone.expect(`location.hash + localStorage.length`, "0")
	phone.checkLooks()
	for range 2 {
		phone.visit("about:blank").visit(link).click("#merge")
		phone.sees("#stats", "Classic games won: 1 ")
	}
	phone.visit(challenge).sees("#caption", "Ada")
	phone.click("#to-host")
	phone.sees("#host-controls", "Lock")

	laptop.catchDownloads()
	laptop.click("#save-progress")
	file := filepath.Join(t.TempDir(), "progress.txt")
	if err := os.WriteFile(file, []byte("\ufeff"+laptop.eval("saved.text()")+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	app := newBrowser(t).onPhone().visit(api.URL() + gameLink)
	app.guess("1122")
	app.click("#transfer")
	app.enter("#pasted-link", "hello"+kb.Enter)
	app.showsFieldError("#pasted-link", "There is no progress in this")
	app.do(chromedp.SetUploadFiles(chromedp.CSS("#progress-file"), []string{file}))
	app.dismiss("Leave this game?")
	app.expect(`$("#progress-file").value`, "") // so that it can be chosen again
	app.eval(fmt.Sprintf(`($("#pasted-link").value = %q, $("#bring-progress").requestSubmit())`, "Here "+link[:70]+" "+link[70:]+" see you"))
	app.agree("Leave this game?")
	app.sees("#transfer-contents", "1 game in the statistics")
	app.click("#transfer")
	app.do(chromedp.SetUploadFiles(chromedp.CSS("#progress-file"), []string{file}))
	app.hides("dialog")
	app.click("#merge")
	app.sees("#stats", "won: 1 ")
	app.click("#after-transfer")
	app.boardShows(2, "1122  pv")
}

func TestWebOptionsAreUsedAsShownAndRemembered(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL())
	for _, mistake := range [][2]string{{"x", "Enter a whole number."}, {"11", "from 1 to 10."}} {
		b.click("#options-title")
		b.enter("#length", mistake[0])
		b.click("#options-title")
		b.click("#new-game")
		b.showsFieldError("#length", mistake[1])
		b.click("#options-title")
	}
	b.click("#new-challenge")
	b.enter("#rounds", "1"+kb.Enter)
	b.showsFieldError("#length", "from 1 to 10.")
	b.enter("#length", "5")
	b.click("#new-challenge")
	b.sees("#new-rules", "5 digits")
	b.press(kb.Escape)
	b.click("#new-game")
	b.boxesHold("_____")

	b.click("#options-title")
	b.enter("#length", "3")
	b.click("#hard-mode")
	b.enter("#time-limit", "600"+kb.Enter)
	b.visit("about:blank").visit(api.URL()).boxesHold("___")
	b.sees("#caption", "Hard mode")
	b.click("#options-title")
	b.click("#presets button")
	b.expect(`[$("#time-limit").value, $("#hard-mode").checked]`, ",true")

	b.setClock("2025-06-01T12:00:00")
	b.click(`#more [href="#daily"]`)
	b.agree("The clock keeps running")
	b.expect(`$("#caption").innerText`, "Daily puzzle · Jun 1, 2025")
	b.click("#daily-hard-mode")
	b.winDaily(api.Connect(), "2025-06-01")
	if got := b.copied("#share"); !strings.HasPrefix(got, "Code Breaker 2025-06-01: 1/10 (hard mode)") {
		t.Error(got)
	}
}

func TestWebHardModeIsKeptForTheNextGame(t *testing.T) {
	t.Parallel()
	b, _ := openGame(t, harness.Code1234)
	b.click("#options-title")
	b.enter("#length", "5")
	b.click("#hard-mode")
	b.sees("#hard-mode-note", "holds from the next game")
	b.checkLooks()
	b.expect(`$("#length").value`, "5")
	b.reload()
	b.hides("#caption")
	b.click("#new-game")
	b.sees("#caption", "Hard mode")
}

func TestWebOlderTabKeepsTheOptionsThatAnotherSaved(t *testing.T) {
	t.Parallel()
	url := harness.StartAPI(t).URL()
	older := newBrowser(t).visit(url)
	newer := older.newTab().visit(url)
	newer.click("#options-title")
	newer.enter("#length", "5"+kb.Enter)
	older.lookAt()
	older.expect(`$("#length").value`, "5")
	older.click("#new-game")
	older.boxesHold("_____")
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
	b.click("#way-back")
	b.boardShows(2, "1122  pv")
	b.hides("#way-back") // the new game was never touched
}

func TestWebBookmarkDropsNoGame(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	b.guess("1122")
	ended := api.Connect().NewGame("")
	api.Connect().GiveUp(ended)
	b = b.newTab().visit(api.URL() + strings.Replace(ended, "games/", "#", 1))
	b.sees("#way-back", "Back to your game")
	b.click("#new-game")
	b.press("1111")
	b.click("#guess")
	b.reload()
	b.click("#way-back")
	b.agree("Leave this game?")
	b.boardShows(2, "1122  pv")
	b.sees("#way-back", "Back to your game")
}

func TestWebCountsAGameThatIsLeftAsTheServerHasIt(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f, b := api.Connect(), harness.StartProxy(t, api), newBrowser(t)
	begin := func() (game string) {
		game = c.NewGame(harness.Code1234)
		b.visit("about:blank").visit(f.URL + strings.Replace(game, "games/", "#", 1)).guess("1122")
		return game
	}
	leave := func(question string) {
		b.tap("#new-game")
		b.agree(question)
		b.boardShows(1)
	}
	c.OK("DELETE", begin(), "")
	leave("counts as lost")
	begin()
	leave("counts as lost")
	b.expect(`Object.values(JSON.parse(localStorage["codebreaker.stats.v3"]).results)`, "0")

	game := begin()
	f.On("/guesses", f.LoseReply)
	b.hit("1234" + kb.Enter)
	harness.Eventually(t, "the win", func() bool { return len(c.OK("GET", game, "").Answer().Guesses) == 2 })
	f.On(game, harness.DropRequest)
	leave("stays unsent")
	f.PassAll()
	b.sees("#stats", "won: 1")
	b.click("#statistics")
	b.sees(".figures", "Played\n2\nWon\n1")
}

func TestWebResumesAGameInANewTab(t *testing.T) {
	t.Parallel()
	b, api := openGame(t, harness.Code1234)
	b.guess("1122")
	game := "/games/" + b.eval("location.hash.slice(1)")
	b.open("about:blank")
	b.newTab().visit(api.URL()).boardShows(2, "1122  pv")

	api.Connect().OK("DELETE", game, "")
	later := b.newTab().visit(api.URL())
	later.sees("#status", "Your unfinished game has expired")
	later.boardShows(1)
	later.hides("#alert")
}

func TestWebStaysTranslated(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	challenge := c.NewChallenge(`{"code":"1234","hard_mode":true,"time_limit_seconds":3600}`)
	b := newBrowser(t).visit(api.URL() + fragmentOf(challenge))
	b.joinAs("Ada")
	b.guess("1122", "1356")
	b.standingsAre("–|Ada (you)|1 guess so far|–")
	// This is what a browser's translation does.
	b.eval(`$$("main *").filter((e) => e.translate).flatMap((e) => [...e.childNodes]).forEach((node) =>
		node.data?.trim() && node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data.toUpperCase() })))`)
	c.Join(challenge, "Bo")
	b.standingsAre("–|Ada (YOU)|1 GUESS SO FAR|–", "–|Bo|no guess yet|–")
	b.sees("#caption", "CHALLENGE · Ada")
	b.sees("#status", "WOULD HAVE EARNED p, NOT pv")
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

func TestWebStartsAClassicGameIfStoredOptionsAreRefused(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL() + "/healthz")
	b.eval(`localStorage["codebreaker.options.v1"] = '{"length":11}'`)
	b.visit(api.URL()).sees("#status", "4 digits. 10 guesses left")
}
