package browser

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

func TestWebHostRunsARoom(t *testing.T) {
	t.Parallel()
	host, api := openGame(t, "")
	host.click("#options-title")
	host.click("#hard-mode")
	host.enter("#time-limit", "600"+kb.Enter)
	host.click("#new-challenge")
	host.enter("#own-code", "65432")
	host.sees("#new-rules", "5 digits from 1 to 6")
	host.sees("#new-rules", "10 minutes")
	host.sees("#new-rules", "Hard mode")
	host.click("#wait")
	host.click("#challenge-form .primary")
	host.agree("Leave this game?")
	host.sees("#only-here", "Other devices cannot open this link")
	host.click("#start")
	host.dismiss("Start with nobody here?")
	link := host.copied("#invite")
	challenge := "/challenges/" + strings.TrimPrefix(link, api.URL()+"/#challenge=")

	ada := newBrowser(t).onPhone().withWakeLock().visit(link)
	ada.joinAs("Ada")
	ada.sees("#cover", "Waiting for the host")
	ada.expect("wakeLocks", "1")
	ada.checkLooks()
	c := api.Connect()
	c.Join(challenge, "=Bo")
	host.standingsAre("|Ada|ready|", "|=Bo|ready|")
	host.click("#lock")
	host.sees("#host-status", "locked")
	host.checkLooks()
	host.click("#start")
	ada.onPhone().hides("#cover")
	ada.expect("wakeLocks", "0")
	ada.expect(`$("#race").innerText`, "0 of 2 finished") // and no rank
	host.expect(`/^\d+:\d\d$/.test($("#room-time").innerText)`, "true")
	ada.guess("11111", "65432")
	ada.dismiss("solved!")
	ada.sees("#race", "You have rank 1 of 2 so far · 1 of 2 finished")
	ada.inView("#race, #boxes, #status")

	host.standingsAre("1|Ada|won in 2|2", "–|=Bo|no guess yet|–")
	host.click(`[data-player="Ada"] button`)
	host.sees("#player-games", "Round 1: won in 2")
	host.expect(`document.body.textContent.includes("65432")`, "false")
	host.click("#player-games button")
	host.sees("#review tbody", "65432")
	host.checkLooks()
	host.press(kb.Escape)

	host.click("#close")
	host.agree("Close the challenge?")
	host.standingsAre("1|Ada|won in 2|2", "–|=Bo|cut off by the close|11")
	host.catchDownloads()
	host.click("#download")
	host.expect(`named.slice(-4) + (await saved.text()).split("\r\n").slice(1).join(" ")`, `.csv"Ada",1,2,1,1,won,2,solved,won in 2 "'=Bo",,11,0,1,lost,0,timed_out,cut off by the close `)
	host.sees("#kept-until", "forgets the results when it stops")
	host.click(`[data-player="Ada"] button`)
	host.click("#remove")
	host.dismiss("for good", "cannot join again")
	host.press(kb.Escape)

	host.click("#start-rematch")
	host.sees("#host-status", "Waiting for you to start")
	ada.sees("#rematch", "Play as Ada")
	ada.checkWithAxe()
	ada.click("#play-rematch")
	ada.sees("#cover", "Waiting for the host")
	host.standingsAre("|Ada|ready|")
	host.click("#lock")
	host.click("#to-play")
	host.joinAs("Host") // the key passes the lock
	ada.click("#new-challenge")
	ada.sees("#mine li:last-child", "5 digits from 1 to 6 · 10 guesses · 10 minutes · hard mode\njoined as Ada · won in 2, rank 1 of 2")
}

func TestWebHostGivesBackAndTakesAwayASeat(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1234"`)
	c.OK("POST", c.Join(h.Challenge, "Ada")+"/guesses", harness.GuessBody("1122", 1))
	link := api.URL() + fragmentOf(h.Challenge)
	host := newBrowser(t).visit(link + "&host=wrong")
	host.sees("#host-note", "does not have the key")
	host.hides("#host-controls")
	for _, key := range []string{h.Key, "wrong"} { // a wrong key replaces no right one
		host.visit("about:blank").visit(link+"&host="+key).expect("location.href", link+"&host")
		host.reload()
		host.sees("#host-status", "Open for play")
	}
	if got := host.copied("#host-link"); got != link+"&host="+h.Key {
		t.Errorf("the host's link is %s", got)
	}
	host.click("#host-qr")
	if got := host.scanQRCode("#alert .qr"); got != link+"&host="+h.Key {
		t.Errorf("the host's code holds %s", got)
	}
	host.dismiss("The host's link")

	ada := newBrowser(t).visit(link)
	ada.enter("#player", "ada"+kb.Enter)
	ada.showsFieldError("#player", "ask the host for the link to your seat")
	host.click(`[data-player="Ada"] button`)
	host.click("#player-games button")
	host.click("#seat-qr")
	seatLink := host.scanQRCode("#alert .qr")
	host.checkWithAxe()
	host.dismiss("The seat of Ada")
	if got := host.copied("#seat-link"); got != seatLink {
		t.Errorf("the seat's link is %s, but its code holds %s", got, seatLink)
	}
	ada.visit(seatLink).boardShows(2, "1122  pv")
	ada.reload()
	ada.guess("3344")
	host.sees("#shown-guesses", "3344  pv")

	host.click("#remove")
	host.agree("Remove this player?")
	host.standingsAre()
	ada.sees("#challenge-note", "The host has removed you")
	ada.hides("#board")
	ada.expect(`$("#player").value`, "")
	ada.checkLooks()
	ada.joinAs("Ada L")
	ada.guess("1234")
	ada.dismiss("solved!")
	h.Change(`{"locked":true}`)
	h.Remove("Ada L") // after the end of the game
	h.Change(`{"next_challenge":"` + path.Base(c.NewChallenge("")) + `"}`)
	ada.sees("#challenge-note", "removed you from this challenge. The host has locked")
	ada.reload()
	ada.sees("#challenge-note", "removed you")
	ada.hides("#board, #join, #rematch")
	ada.expect(`$("#player").value`, "")

	h.Change(`{"locked":false}`)
	ada.sees("#join", "Join")
	ada.joinAs("Ada B")
	h.Change(`{"status":"closed"}`)
	ada.dismiss("The challenge closed before you finished")
	ada.sees("#challenge-note", "has closed")
}

func TestWebShownGuessesDoNotTurnIntoTheCode(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"6543","allow_hints":true`)
	game := c.Join(h.Challenge, "Ada")
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 0))
	host := newBrowser(t).visit(api.URL() + fragmentOf(h.Challenge) + "&host=" + h.Key)
	host.click(`[data-player="Ada"] button`)
	host.click("#player-games button")
	host.sees("#review tbody", "1122")
	for _, guess := range []string{"3344", "6543"} {
		c.OK("POST", game+"/guesses", harness.GuessBody(guess, 0))
	}
	host.sees("#player-games", "won in 3")
	host.sees("#review tbody", "3344")
	host.expect(`$("#player-dialog").textContent.includes("6543")`, "false")
	host.click("#player-games button")
	host.sees("#shown-title", "the code was 6543")
}

func TestWebEndThatFriendsChange(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	h := c.Host(`"code":"1234"`)
	link := f.URL + fragmentOf(h.Challenge)
	host, ada := newBrowser(t).visit(link+"&host="+h.Key), newBrowser(t).onPhone().visit(link)
	ada.eval(`($("#player").value = "נועה 2", $("#join").requestSubmit())`)
	ada.sees("#caption", "נועה 2")
	const boardTop = `$("#board").getBoundingClientRect().top`
	top := ada.eval(boardTop)
	h.Change(`{"next_challenge":"` + path.Base(c.NewChallenge("")) + `"}`) // a script can leave the room open
	ada.expect(`$("#play-rematch bdi").innerText`, "נועה 2")
	ada.expect(boardTop, top)
	ada.click("#play-rematch")
	ada.dismiss("Leave this challenge?")
	ada.guess("1122", "1234")
	ada.dismiss("solved!")
	ada.sees("#race", "rank 1 of 1")

	host.visit(link+"&host").sees("#host-note", "a latecomer who has heard the code")
	ada.sees("#standings", "won in 2")
	ada.visit("about:blank").visit(f.URL)
	c.OK("POST", c.Join(h.Challenge, "Bo")+"/guesses", harness.GuessBody("1234", 0))
	release := f.Hold("/challenges")
	ada.click("#new-challenge")
	ada.expect(`(window.link = $("#mine a")).innerText.trim().endsWith("won in 2")`, "true") // and no old rank
	release()
	ada.expect(`link.isConnected && link.innerText.includes("won in 2, rank 2 of 2")`, "true")
	host.standingsAre("1|Bo|won in 1|1", "2|נועה 2|won in 2|2")
	host.click("#close")
	host.sees("#host-status", "Closed")
	host.click("#new-challenge")
	host.sees("#mine", "Bo: won in 1 · נועה 2: won in 2")
}

func TestWebFindsTheSeatOfATabThatClosedDuringItsJoin(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	challenge := c.NewChallenge("")
	b := newBrowser(t).visit(f.URL + fragmentOf(challenge))
	f.On("/games", f.LoseReply)
	b.typeInto("#player", " Ada"+kb.Enter)
	b.standingsOnServer(c, challenge, 1)
	b.open("about:blank")
	f.PassAll()
	b.newTab().visit(f.URL+fragmentOf(challenge)).sees("#caption", "Ada")
	b.standingsOnServer(c, challenge, 1)
}

func (b tab) standingsOnServer(c *harness.Conn, challenge string, rows int) {
	harness.Eventually(b, "the rows", func() bool { return len(c.Standings(challenge)) == rows })
}

func TestWebStoredFirstRoundLeadsToTheLatest(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	challenge := c.NewChallenge(`{"rounds":5}`)
	first := c.Join(challenge, "Ada")
	for game, round := first, 1; round < 4; round++ {
		c.GiveUp(game)
		game = c.Next(game)
	}
	b := newBrowser(t) // it gets a seat with a result in words, and no row
	f := harness.StartProxy(t, api)
	release := f.Hold("/challenges")
	b.visit(f.URL + "/healthz").eval(fmt.Sprintf(`localStorage["codebreaker.challenges.v1"] = JSON.stringify({ %q: { created_at: "2026-12-25T10:00:00Z",
		expires_at: "2999-01-01T00:00:00Z", rounds: 5, request_id: crypto.randomUUID(), player: "Ada", result: "round 1, gave up", game: { id: %q, round: 1 } } })`, path.Base(challenge), path.Base(first)))
	b.visit(f.URL).click("#new-challenge")
	b.sees("#mine", "5 rounds\njoined as Ada · round 1, gave up")
	release()
	b.click("#mine a")
	b.sees("#caption", "round 4 of 5")
}

func TestWebHostSeesWhatTheServerHasLost(t *testing.T) {
	t.Parallel()
	r := harness.StartRedis(t)
	api := harness.StartAPI(t, "-store", r.URL())
	c := api.Connect()
	h := c.Host(`"rounds":1`)
	c.Join(h.Challenge, "Bo")
	r.DamageSeats(h.Challenge)
	must(r.Client.Del(t.Context(), harness.KeyOf(c.Join(h.Challenge, "Ada"))).Result())

	host := newBrowser(t).visit(api.URL() + fragmentOf(h.Challenge) + "&host=" + h.Key)
	host.sees("#standings tbody", "the server has lost this game")
	host.sees("#standings", "leave out 1 player")
	host.sees("#kept-until", "keeps the results until")
	host.checkLooks()
	host.catchDownloads()
	host.click("#download")
	host.expect(`/missing"?,"?the server has lost this game/.test(await saved.text())`, "true")
}

func TestWebHostKeepsTheResultsThatTheServerForgets(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1234"`)
	c.OK("POST", c.Join(h.Challenge, "Ada")+"/guesses", harness.GuessBody("1234", 0))
	host := newBrowser(t).visit(api.URL() + fragmentOf(h.Challenge) + "&host=" + h.Key)
	host.sees("#standings-note", "Ada leads so far")
	api.Stop()
	api.Start()
	host.sees("#host-note", "no longer has this challenge")
	host.standingsAre("1|Ada|won in 1|1")
	host.hides("#host-controls, #delete, #host-link *, #invitation, #standings button")
	host.checkLooks()
	host.catchDownloads()
	host.click("#download")
	host.expect(`(await saved.text()).includes('"Ada",1,1')`, "true")
}

func TestWebHostDeletesAChallenge(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	h := c.Host(`"rounds":1`)
	game := c.Join(h.Challenge, "Ada")
	host := newBrowser(t).visit(f.URL + fragmentOf(h.Challenge) + "&host=" + h.Key)
	host.click("#delete")
	host.dismiss("Delete the challenge?", "Every game in play ends")
	c.GiveUp(game)
	host.standingsAre("–|Ada|gave up|11")

	f.On("/challenges", f.LoseReply)
	host.click("#delete")
	host.sees("#alert", "Delete the challenge?")
	host.expect(`$("#alert").innerText.includes("in play")`, "false")
	host.tap("#alert-ok")
	host.sees("#waiting", "Deleting… The server does not answer")
	f.PassAll()
	host.sees("#host-note", "The challenge is deleted")
	host.hides("#standings, #host-controls, #host-extras, #invitation")
	host.expect(`localStorage["codebreaker.challenges.v1"]`, "{}")
	harness.Refused(t, c, "game_not_found", "GET", game, "")
}
