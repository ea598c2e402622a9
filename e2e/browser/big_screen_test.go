package browser

import (
	"bytes"
	"fmt"
	"image/png"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"codebreaker/e2e/harness"
)

// scanQRCode reads a screenshot as a pure code, with ten pixels to a square. The library's search for a code in a photo
// takes other squares for a corner with about one link in twenty, and the links here are random.
func (b tab) scanQRCode(selector string) string {
	b.Helper()
	b.inView(selector)
	b.expect(fmt.Sprintf(`$("%s img").complete`, selector), "true")
	scale := b.eval(fmt.Sprintf(`10 * decodeURIComponent($("%s img").src).match(/viewBox="0 0 (\d+)/)[1] / $("%[1]s img").getBoundingClientRect().width`, selector))
	screenshot := must(chromedp.Run(b.ctx, chromedp.ScreenshotScale(chromedp.CSS(selector), must(strconv.ParseFloat(scale, 64)))))
	bitmap := must(gozxing.NewBinaryBitmapFromImage(must(png.Decode(bytes.NewReader(screenshot)))))
	pure := map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true}
	return must(qrcode.NewQRCodeReader().Decode(bitmap, pure)).GetText()
}

// fitsAProjector checks that so many names are whole and in view, and that nothing scrolls.
func (b tab) fitsAProjector(names int) {
	b.Helper()
	b.expect(`$$("#standings tbody tr").length`, fmt.Sprint(names))
	b.inView("#standings tbody tr")
	b.expect(`$$("#standings th bdi, #podium li").filter((name) => {
		const [inner, outer] = [name, name.closest("th, ul")].map((e) => e.getBoundingClientRect());
		return inner.right > outer.right || inner.bottom > outer.bottom + 1 || parseFloat(getComputedStyle(name).fontSize) < 11;
	}).map((name) => name.innerText)`, "")
	b.expect(`document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth`, "true")
	b.hides("#board, button")
	b.checkWithAxe()
}

// joinThirty seats players whose names have 20 of the widest letters.
func joinThirty(c *harness.Conn, challenge string) (games []string) {
	for i := range 30 {
		games = append(games, c.Join(challenge, fmt.Sprint(strings.Repeat("W", 18), 10+i)))
	}
	return games
}

func TestWebBigScreenFollowsARoom(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c, f := api.Connect(), harness.StartProxy(t, api)
	h := c.Host(`"code":"1234","wait_for_start":true,"time_limit_seconds":3600`)
	link, games := f.URL+fragmentOf(h.Challenge), joinThirty(c, h.Challenge)
	// This browser has both the key and a seat.
	b := newBrowser(t).withWakeLock().visit(link + "&host=" + h.Key)
	b.expect("wakeLocks", "1")
	b.visit(f.URL+"/#"+path.Base(games[0])).sees("#cover", "Waiting")
	b.do(chromedp.EmulateViewport(1280, 720))
	f.On("/qr.svg", harness.DropRequest)
	b.visit(link+"&watch").sees("#standings-note", "30 players have joined")
	f.PassAll()
	b.expect("wakeLocks", "1")
	b.sees("#screen-title", "Scan to play")
	b.fitsAProjector(30)
	b.expect(`$("#qr").offsetHeight > innerHeight / 2`, "true")

	for _, phase := range []string{`{}`, `{"start_in_seconds":0}`} {
		h.Change(phase)
		b.expect(`$("#room-clock").checkVisibility()`, fmt.Sprint(phase != `{}`))
		if got := b.scanQRCode("#qr"); got != link {
			t.Errorf("the QR code holds %q", got)
		}
	}
	b.fitsAProjector(30)
	h.Change(`{"locked":true}`)
	b.hides("#invitation")

	for i, game := range games {
		if i < 5 {
			c.OK("POST", game+"/guesses", harness.GuessBody("1234", 0))
		} else {
			c.GiveUp(game)
		}
	}
	b.sees("#screen-title", "All have finished")
	b.expect(`$$("#podium li").length`, "5")
	b.hides("#invitation, #room-clock")
	b.fitsAProjector(30)

	h.Change(`{"locked":false}`)
	b.sees("#standings-note", "lead so far")
	b.sees("#screen-title", "30 of 30 finished so far")
	b.hides("#podium")
	b.inView("#qr")
	b.fitsAProjector(30)

	c.Join(h.Challenge, "Ada")
	h.Change(`{"status":"closed"}`)
	b.sees("#screen-title", "has closed")
	b.expect(`$("#page").innerText + ", " + $$("#standings tbody tr").length`, "Page 2 of 2, 15")
	b.inView("#page")
	b.areApart("#page", "#standings tbody tr, #standings-legend")
	b.onPhone().checkWithAxe()
}

func TestWebBigScreenCountsDownAndFollowsARematch(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	c := api.Connect()
	h := c.Host(`"wait_for_start":true`)
	link := api.URL() + fragmentOf(h.Challenge)
	ada := newBrowser(t).visit(link)
	ada.joinAs("Ada")
	b := ada.newTab().visit(link + "&watch")
	b.do(chromedp.EmulateViewport(1280, 720))
	h.Change(`{"start_in_seconds":60}`)
	b.expect(`+$("#count").innerText > 0`, "true")
	if got := b.scanQRCode("#qr"); got != link {
		t.Errorf("during the count, the QR code holds %q", got)
	}
	ada.sees("#cover", "Starts in")
	h.Change(`{"status":"closed"}`)
	b.sees("#screen-title", "Closed before the start")
	b.hides("#count, #podium")
	b.fitsAProjector(1)

	next := c.Host(`"rounds":12`)
	for _, game := range joinThirty(c, next.Challenge)[:5] {
		c.GiveUp(game)
		c.Next(game)
	}
	h.Change(`{"next_challenge":"` + path.Base(next.Challenge) + `"}`)
	b.sees("#standings-note", "0 of 30 finished")
	b.fitsAProjector(30)
}

func TestWebAsksForARefusedWakeLockAtTheNextTapOrKey(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).withWakeLock()
	b.beforeEachPage(`{ // Safari's rule
		const { request } = navigator.wakeLock;
		navigator.wakeLock.request = async () => (window.event?.isTrusted ? request() : Promise.reject(window.refused = true));
	}`)
	link := api.URL() + fragmentOf(api.Connect().NewChallenge("")) + "&watch"
	for _, act := range []func(){func() { b.click("h1") }, func() { b.press("x") }} {
		b.visit("about:blank").visit(link).expect("[refused, wakeLocks]", "true,0")
		act()
		act()
		b.expect("wakeLocks", "1")
	}
}
