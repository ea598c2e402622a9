package browser

import (
	"strings"
	"testing"

	"codebreaker/e2e/harness"
)

func TestWebClassPlaysOnPlainHTTP(t *testing.T) {
	t.Parallel()
	url := strings.Replace(harness.StartAPI(t).URL(), "127.0.0.1", harness.ClassroomHost, 1)
	host := newBrowser(t).visit(url)
	host.expect(`[isSecureContext, "randomUUID" in crypto, "clipboard" in navigator]`, "false,false,false")
	host.click("#new-challenge")
	host.enter("#own-code", "1234")
	host.click("#challenge-form .primary")
	host.click("#open-host")
	host.hides("#only-here")
	host.click("#invite .copy")
	host.sees("#alert", "Copy and send")
	link := host.eval(`$("#alert textarea").value`)
	host.dismiss("Copy and send")

	ada := newBrowser(t).onPhone().visit(link)
	ada.joinAs("Ada")
	ada.guess("1234")
	ada.dismiss("1234 in 1 guess")
	host.standingsAre("1|Ada|won in 1|1")
	host.click("#start-rematch")
	ada.sees("#rematch", "Play as Ada")
	host.visit(link+"&watch").sees("#podium", "Ada")
}

func TestWebOldBrowserIsToldSo(t *testing.T) {
	t.Parallel()
	url := harness.StartAPI(t).URL()
	b := newBrowser(t).onPhone().visit(url)
	b.hides("#too-old")

	b.beforeEachPage(`delete window.CompressionStream; delete window.DecompressionStream`)
	b.reload()
	b.click("#transfer")
	b.dismiss("too old for that", "Safari 16.4")
	b.visit(url+"/#move=abc").sees("#transfer-in", "too old for that link")

	b.beforeEachPage(`delete AbortSignal.prototype.throwIfAborted`)
	b.open("about:blank").open(url).sees("#too-old", "This browser is too old for the game")
	b.inView("#too-old")
}
