package browser

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebPlayGoesOnAfterARestoreFromABackup(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "games.db")
	api := harness.StartAPI(t, "-store", "file:"+file)
	backUp := func() []byte {
		api.Stop()
		defer api.Start()
		return must(os.ReadFile(file))
	}
	restore := func(backup []byte) {
		api.Stop()
		defer api.Start()
		must(file, os.WriteFile(file, backup, 0o600))
	}
	challenge := api.Connect().NewChallenge(harness.Code1234)
	beforeTheJoin := backUp()
	b := newBrowser(t).visit(api.URL() + fragmentOf(challenge))
	b.joinAs("Ada")
	b.guess("1122")
	inMidGame := backUp()
	b.guess("1234")
	b.dismiss("solved!")

	restore(inMidGame)
	b.boardShows(2, "1122  pv")
	b.hides("#challenge-note, #review")
	b.guess("1234")
	b.dismiss("solved!")

	restore(beforeTheJoin)
	b.sees("#challenge-note", "The server no longer has this game")
	b.enter("#player", "Ada"+kb.Enter)
	b.boardShows(1)
}

func TestWebShowsTheStandingsThoughItsGameCannotBeRead(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	link := f.URL + fragmentOf(api.Connect().NewChallenge(""))
	b := newBrowser(t).visit(link)
	b.joinAs("Ada")
	f.On("/games/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"reason":"internal"}`, http.StatusInternalServerError)
	})
	b.open("about:blank").open(link).standingsAre("–|Ada|no guess yet|–")
	b.sees("#challenge-note", "The server cannot read your game")
	f.PassAll()
	b.boardShows(1)
	b.hides("#challenge-note")
}

func TestWebAsksBeforeATabClosesWithAWaitingGuess(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	b := newBrowser(t).visit(f.URL + link(api, harness.Code1234))
	const wouldAsk = `((event) => (event.initEvent("beforeunload", false, true), !dispatchEvent(event) && event.returnValue !== ""))(document.createEvent("BeforeUnloadEvent"))`
	release := f.Hold("/guesses")
	b.hit("1122" + kb.Enter)
	b.expect(wouldAsk, "true")
	release()
	b.boardShows(2, "1122  pv")
	b.expect(wouldAsk, "false")
}

func TestWebKeepsKeyAndSeatInTheTabWithoutStorage(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"full":    `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }`,
		"blocked": `for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError") } })`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBrowser(t)
			b.beforeEachPage(script)
			b.visit(harness.StartAPI(t).URL()).click("#new-challenge")
			b.enter("#rounds", "1"+kb.Enter)
			b.sees("#secret-in-tab", "cannot store anything")
			b.reload()
			b.sees("#host-controls", "Lock")
			b.click("#to-play")
			b.joinAs("Ada")
			b.reload()
			b.sees("#caption", "Ada")
			b.sees("#not-stored", "cannot store your results")
			b.checkWithAxe()
			link := b.copied("#invite")
			b.expect("location.href", link)
			b.click("#to-host")
			b.sees("#host-controls", "Lock")
			b.expect("location.href", link+"&host")
		})
	}
}
