package browser

import (
	"bytes"
	"fmt"
	"image/png"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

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
	host.sees("#only-here", "Other devices cannot open this link")
	link := host.copied("#invite")
	challenge := "/challenges/" + strings.TrimPrefix(link, api.URL()+"/#challenge=")

	ada := newBrowser(t).onPhone().visit(link)
	ada.joinAs("Ada")
	ada.sees("#cover", "Waiting for the host")
	ada.checkLooks()
	c := api.Connect()
	c.Join(challenge, "=Bo")
	host.standingsAre("|Ada|ready|", "|=Bo|ready|")
	host.click("#lock")
	host.sees("#host-status", "locked")
	host.checkLooks()
	host.click("#start")
	ada.onPhone().sees("#cover", "Starts in")
	ada.hides("#cover")
	ada.guess("11111", "65432")
	ada.dismiss("You won")
	ada.sees("#race", "You have rank 1 of 2 · 1 of 2 finished")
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
	host.sees("#standings-note", "wins")
	host.catchDownloads()
	host.click("#download")
	host.expect(`named.slice(-4) + (await saved.text()).split("\r\n").slice(1).join(" ")`, `.csv"Ada",1,2,1,1,won,2 "'=Bo",2,11,0,1,lost,0 `)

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

	ada := newBrowser(t).visit(link)
	ada.enter("#player", "ada"+kb.Enter)
	ada.showsFieldError("#player", "ask the host for the link to your seat")
	host.click(`[data-player="Ada"] button`)
	ada.visit(host.copied("#seat-link")).boardShows(2, "1122  pv")
	ada.reload()
	ada.boardShows(2, "1122  pv")

	host.click("#remove")
	host.agree("Remove this player?")
	host.standingsAre()
	ada.sees("#challenge-note", "The host has removed you")
	ada.hides("#board")
	ada.checkLooks()
	ada.joinAs("Ada L")
	ada.guess("1234")
	ada.dismiss("You won")
	h.Change(`{"locked":true}`)
	h.Remove("Ada L") // the game has ended, and can still be read
	ada.sees("#challenge-note", "removed you from this challenge. The host has locked")
	ada.hides("#board, #join")

	h.Change(`{"locked":false}`)
	ada.sees("#join", "Join")
	ada.joinAs("Ada B")
	h.Change(`{"status":"closed"}`)
	ada.dismiss("The challenge closed before you finished")
	ada.sees("#challenge-note", "has closed")
}

func (b tab) scanQRCode() string {
	b.Helper()
	b.expect(`$("#qr").complete && $("#qr").naturalWidth > 0`, "true")
	screenshot := must(png.Decode(bytes.NewReader(must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())))))
	return must(qrcode.NewQRCodeReader().Decode(must(gozxing.NewBinaryBitmapFromImage(screenshot)), nil)).GetText()
}

func TestWebBigScreen(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"code":"1234","wait_for_start":true`)
	link := api.URL() + fragmentOf(h.Challenge)
	var games []string
	for i := range 30 {
		games = append(games, c.Join(h.Challenge, fmt.Sprint(strings.Repeat("W", i), i)))
	}
	// This browser has both the key and a seat.
	b := newBrowser(t).visit(link + "&host=" + h.Key).visit(api.URL() + "/#" + path.Base(games[0]))
	b.sees("#cover", "Waiting")
	b.visit(link+"&watch").sees("#standings-note", "30 players have joined")
	b.do(chromedp.EmulateViewport(1280, 720))
	b.inView("#standings-note, #standings tbody tr")
	h.Change(`{"start_in_seconds":60}`)
	b.expect(`+$("#count").innerText > 0`, "true")
	h.Change(`{"status":"closed"}`)
	b.hides("#count")

	next := c.Host(`"code":"1234"`)
	for i := range games {
		if games[i] = c.Join(next.Challenge, fmt.Sprint(strings.Repeat("W", i), i)); i < 12 {
			c.OK("POST", games[i]+"/guesses", harness.GuessBody("1122", 0))
			c.OK("POST", games[i]+"/guesses", harness.GuessBody("1234", 0))
		}
	}
	h.Change(`{"next_challenge":"` + path.Base(next.Challenge) + `"}`)
	b.sees("#standings-note", "12 of 30 finished")
	for _, screen := range [][2]int64{{1920, 1080}, {1280, 720}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1]))
		b.inView("#standings tbody tr, #qr, #public-link, #only-here, #standings-legend")
		b.expect(`[$$("#standings tbody tr").length, document.documentElement.scrollHeight <= innerHeight, document.documentElement.scrollWidth <= innerWidth]`, "30,true,true")
		if got := b.scanQRCode(); got != api.URL()+fragmentOf(next.Challenge) {
			t.Errorf("the QR code holds %q", got)
		}
	}
	b.checkWithAxe()
	b.hides("#board, button")

	c.OK("POST", c.Join(next.Challenge, "Ada")+"/guesses", harness.GuessBody("1234", 0))
	next.Change(`{"status":"closed"}`)
	b.sees("#standings-note", "Ada wins")
	b.expect(`$("#page").innerText + ", " + $$("#standings tbody tr").length`, "Page 2 of 2, 1")
	b.do(chromedp.EmulateViewport(360, 640))
	b.checkWithAxe()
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
	b := newBrowser(t) // it gets a seat as the first release with challenges stored it
	b.visit(api.URL() + "/healthz").eval(fmt.Sprintf(`localStorage["codebreaker.challenges.v1"] = JSON.stringify({ %q: { created_at: "2026-12-25T10:00:00Z",
		expires_at: "2999-01-01T00:00:00Z", rounds: 5, request_id: crypto.randomUUID(), player: "Ada", game: { id: %q, round: 1 } } })`, path.Base(challenge), path.Base(first)))
	b.visit(api.URL()).click("#new-challenge")
	b.sees("#mine", "5 rounds\njoined as Ada")
	b.click("#mine a")
	b.sees("#caption", "round 4 of 5")
}
