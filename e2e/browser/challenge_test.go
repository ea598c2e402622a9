package browser

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebChallengeWithYourOwnCode(t *testing.T) {
	t.Parallel()
	sender, api := openGame(t, "")
	sender.click("#new-challenge")
	sender.enter("#own-code", "65439"+kb.Enter)
	sender.showsFieldError("#own-code", "Use up to 10 digits from 1 to 6")
	sender.enter("#own-code", "65432")
	sender.enter("#rounds", "2"+kb.Enter)
	sender.showsFieldError("#own-code", "needs one round")
	sender.checkLooks()
	sender.enter("#rounds", "1"+kb.Enter)
	link := sender.copied("#send-link")
	sender.hides("#open-link")
	sender.checkLooks()

	friend := newBrowser(t).withShareSheet().visit(link + ".")
	friend.sees("#challenge", "5 digits from 1 to 6")
	friend.click("#join button")
	friend.showsFieldError("#player", "Enter a name")
	friend.checkLooks()
	api.Connect().Join(strings.Replace(strings.TrimPrefix(link, api.URL()), "#challenge=", "challenges/", 1), "<b>Bo</b>")
	friend.enter("#player", "<B>BO</B>"+kb.Enter)
	friend.showsFieldError("#player", "Someone here has that name")
	friend.enter("#player", "Ada"+kb.Enter)
	friend.guess("11111", "65432")
	friend.dismiss("solved!")
	friend.standingsAre("1|Ada (you)|won in 2|2", "–|<b>Bo</b>|no guess yet|–")
	friend.sees("#review tbody", "65432")
	friend.expect(`location.href + $("#next-round").checkVisibility()`, link+"false")
	friend.checkLooks()
	friend.click("#share .share")
	friend.expect("window.shared", "Code Breaker challenge: 2/10\n➖➖➖➖➖\n🟩🟩🟩🟩🟩\n"+link)

	sender.visit("about:blank").visit(api.URL()).click("#new-challenge")
	sender.click("#mine a")
	sender.standingsAre("1|Ada|won in 2|2", "–|<b>Bo</b>|no guess yet|–")
	sender.focusIsIn("#host")
	sender.hides("#to-play")
	sender.visit(link).sees("#challenge-note", "You set this code")
	sender.hides("#join")
	sender.click("#hand-over")
	sender.joinAs("Cy")
}

func TestWebChallengeHasOneCodeOnlyIfTickedAndARematchKeepsThat(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	for _, isTicked := range []bool{false, true} {
		b := newBrowser(t).visit(api.URL())
		b.click("#new-challenge")
		rule := "Each player gets a code of their own"
		if isTicked {
			rule = "Everyone gets the same code"
			b.click("#same-code")
		}
		b.sees("#new-rules", rule)
		b.click("#challenge-form .primary")
		b.click("#open-link")
		b.sees("#challenge-rules", rule)
		b.joinAs("Ada")
		b.click("#give-up")
		b.agree("Give up?")
		b.dismiss("You gave up")
		b.click("#to-host")
		b.sees("#host-note", "make this result final")
		b.expect(`$("#host-note").innerText.includes("latecomer")`, fmt.Sprint(isTicked))
		b.click("#start-rematch")
		b.sees("#standings-note", "Nobody has joined yet")
		b.sees("#host-rules", rule)
	}
}

func TestWebSeatsLinkStillTellsOfACloseBetweenRounds(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"rounds":2`)
	game := c.Join(h.Challenge, "Ada")
	c.GiveUp(game)
	b := newBrowser(t).visit(api.URL() + strings.Replace(game, "games/", "#", 1))
	b.sees("#status", "This is the seat of Ada. You gave up.")
	h.Change(`{"status":"closed"}`)
	b.sees("#status", "The challenge closed before round 2.")
}

func TestWebChallengeOfRounds(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	challenge := c.NewChallenge(`{"rounds":2,"same_codes":true,"time_limit_seconds":600}`)
	code := c.GiveUp(c.Join(challenge, "Bo"))
	b := newBrowser(t).onPhone().visit(f.URL + fragmentOf(challenge))
	b.sees("#challenge", "2 rounds, each with 10 guesses and 10 minutes")
	b.sees("#join", "Find the secret code")

	f.On("/games", f.LoseReply)
	b.typeInto("#player", "Ada"+kb.Enter)
	b.sees("#waiting", "Joining… The server does not answer.")
	f.PassAll()
	b.sees("#caption", "Ada")
	guess, line := miss(code)
	b.guess(guess)
	b.inView("[role=timer], #race, #boxes, #guess, #status, #standings-note")
	b.hides(".intro")

	b.visit("about:blank").visit(f.URL+fragmentOf(challenge)).boardShows(2, line)
	b.guess(code)
	b.dismiss("solved!")
	b.reload()
	b.expect(`$$("#afterwards button").sort((a, b) => b.offsetWidth * b.offsetHeight - a.offsetWidth * a.offsetHeight)[0].id`, "next-round")
	f.On("/next", f.LoseReply)
	b.tap("#next-round")
	b.sees("#waiting", "does not answer")
	f.PassAll()
	b.sees("#caption", "round 2 of 2")
	b.hides("#trouble, #waiting:not(:empty)")
	b.focusIsIn(box(1))
	b.standingsAre("1|Ada (you)|round 2, no guess yet|–", "–|Bo|round 1, gave up|–")
	f.On("/challenges", harness.DropRequest)
	b.click("#give-up")
	b.agree("Give up?")
	b.sees("#alert", "Adding up your result")
	b.expect(`$("#share .copy").disabled`, "true")
	f.PassAll()
	b.dismiss("Your result: total 13, rank 1 of 2")
	b.standingsAre("1|Ada (you)|round 2, gave up|13", "–|Bo|round 1, gave up|–")
	if got := b.copied("#share"); !strings.HasPrefix(got, "Code Breaker challenge: 1 of 2 rounds won, total 13, rank 1 of 2 so far\n") {
		t.Error(got)
	}

	cysLink := f.URL + strings.Replace(c.Join(challenge, "Cy"), "games/", "#", 1)
	b.visit(cysLink).sees("#status", "This is the seat of Cy.")
	b.expect(`"/" + location.hash`, fragmentOf(challenge))
	b.reload()
	b.sees("#caption", "Cy")
	b.click("#hand-over")
	b.agree("The clock of Cy keeps running")
	b.chooseSeat("Ada")
	b.sees("#caption", "round 2 of 2 · Ada")

	b.visit(f.URL+"/#challenge=7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48").sees("#challenge", "or the link is wrong")
	b.click("#new-game")
	b.boardShows(1)
	b.expect(`$$("#challenge, #standings, #caption").some((e) => e.checkVisibility())`, "false")
}

func TestWebWatcherPollsWithETagAndRestsWhileHidden(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	var polls atomic.Int32
	f.On("/challenges", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") != "" {
			polls.Add(1)
		}
		f.Upstream.ServeHTTP(w, r)
	})
	challenge := c.NewChallenge(harness.Code1234)
	b := newBrowser(t).visit(f.URL + fragmentOf(challenge))
	game := c.Join(challenge, "Ada")
	b.standingsAre("–|Ada|no guess yet|–")

	setHidden := func(hidden bool) {
		b.eval(fmt.Sprintf(`(Object.defineProperty(document, "hidden", { value: %t, configurable: true }), document.dispatchEvent(new Event("visibilitychange")))`, hidden))
	}
	setHidden(true)
	before := polls.Load()
	time.Sleep(4 * time.Second)
	if after := polls.Load(); before == 0 || after > before+1 { // one may have been on its way
		t.Errorf("%d polls with an ETag, and %d more while hidden", before, after-before)
	}
	c.OK("POST", game+"/guesses", harness.GuessBody("1234", 0))
	setHidden(false)
	b.standingsAre("1|Ada|won in 1|1")

	f.On("/challenges", f.LoseReply)
	b.sees("#waiting", "does not answer")
	f.PassAll()
	b.expect(`$("#waiting").innerText`, "")

	b.visit(f.URL+fragmentOf(c.NewChallenge(`{"open_seconds":1}`))).sees("#challenge-note", "This challenge has closed")
	b.expect(`$("#join").checkVisibility()`, "false")
}

func TestWebSecondTapOnAWinningGuessStartsNoRound(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	challenge := c.NewChallenge(`{"rounds":2,"same_codes":true}`)
	code := c.GiveUp(c.Join(challenge, "Bo"))
	b := newBrowser(t).onPhone().visit(f.URL + fragmentOf(challenge))
	b.joinAs("Ada")
	f.On("/challenges", harness.DropRequest) // the end must not wait for the standings
	b.sees("#waiting", "does not answer")    // though the game can be read
	// Next round takes the place of Guess. Note whether it could ever be tapped.
	b.eval(`new MutationObserver(() => setTimeout(() => (window.exposed ||= $("#next-round").checkVisibility() && !$("#alert").open)))
		.observe($("#board"), { subtree: true, attributes: true })`)
	b.guess(code)
	b.sees("#alert", "solved!")
	b.expect("new Promise((done) => setTimeout(() => done(window.exposed)))", "false")
}

func TestWebAsksBeforeLeavingAChallengeWhoseStandingsAreLate(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	challenge := api.Connect().NewChallenge(harness.Code1234)
	b := newBrowser(t).visit(f.URL + fragmentOf(challenge))
	withoutStandings := func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			harness.DropRequest(w, r)
		}
		f.Upstream.ServeHTTP(w, r)
	}
	f.On("/challenges", withoutStandings)
	b.joinAs("Ada")
	b.click("#new-game")
	b.dismiss("Leave this challenge?")

	f.PassAll()
	b.standingsAre("–|Ada (you)|no guess yet|–")
	f.On("/challenges", withoutStandings)
	b.guess("1234")
	b.dismiss("solved!")
	b.click("#new-game") // nothing is left to ask about
	b.hides("#caption, #alert")
}

func TestWebEveryWayOutOfATimedRoundAsksFirst(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL() + fragmentOf(api.Connect().NewChallenge(`{"time_limit_seconds":3600}`)))
	b.joinAs("Ada")
	b.standingsAre("–|Ada (you)|no guess yet|–")
	for _, control := range []string{"#quit", `#more [href="#daily"]`, "#new-game"} {
		b.click(control)
		b.expect(`$("#alert").innerText.includes("0 guesses")`, "false")
		b.dismiss("Leave this", "clock")
	}
	b.click("#new-challenge")
	b.click("#wait")
	b.click("#challenge-form .primary")
	b.dismiss("Leave this", "clock")
	b.sees("#open-host", "Host's screen")
	b.sees("#caption", "Ada")
}

func TestWebChallengeDialogShowsItsWaitAndTheRulesOfItsLink(t *testing.T) {
	t.Parallel()
	f := harness.StartProxy(t, harness.StartAPI(t))
	b := newBrowser(t).visit(f.URL)
	b.click("#new-challenge")
	release := f.Hold("/challenges")
	b.typeInto("#rounds", "3"+kb.Enter)
	b.sees("dialog #waiting", "Making the challenge")
	b.checkWithAxe()
	b.typeInto("#rounds", "5")
	release()
	b.sees("#challenge-made", "Send this link")
	b.sees("#new-rules", "3 rounds")
}
