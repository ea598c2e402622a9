package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// What a player does and sees on the game's page.

const code1234 = `{"code":"1234"}`

// link returns the fragment that opens a new game.
func link(api *process, settings string) string {
	return "/#" + api.connect().ok("POST", "/games", settings).answer().ID
}

func openGame(t *testing.T, settings string) (tab, *process) {
	t.Helper()
	api := startAPI(t)
	return newBrowser(t).visit(api.url() + link(api, settings)), api
}

// front is a proxy before the API, in which a test can meddle with requests.
type front struct {
	url    string
	proxy  http.Handler
	meddle atomic.Pointer[http.HandlerFunc]
}

func startFront(t *testing.T, api *process) *front {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(api.url())))
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	f := &front{proxy: proxy}
	f.mend()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*f.meddle.Load())(w, r) }))
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

// on gives a handler the requests whose path holds a text.
func (f *front) on(text string, handle http.HandlerFunc) {
	f.meddle.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, text) {
			handle(w, r)
		} else {
			f.proxy.ServeHTTP(w, r)
		}
	})))
}

func (f *front) mend() { f.on("/", f.proxy.ServeHTTP) }

// hold keeps requests waiting until release is called.
func (f *front) hold(text string) (release func()) {
	gate := make(chan struct{})
	f.on(text, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gate:
			f.proxy.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
	return func() { close(gate) }
}

// loseReply lets the API carry a request out, but the client hears nothing.
func (f *front) loseReply(_ http.ResponseWriter, r *http.Request) {
	f.proxy.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// dropRequest breaks the connection before the API has seen the request.
func dropRequest(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func box(position int) string {
	return fmt.Sprintf(`[role=radiogroup][aria-label="Position %d"]`, position)
}

// choose clicks a digit in each box; a space skips one.
func (b tab) choose(digits string) {
	b.Helper()
	for i, digit := range digits {
		if digit != ' ' {
			b.click(fmt.Sprintf(`%s [value="%c"]`, box(i+1), digit))
		}
	}
}

func (b tab) guess(guesses ...string) {
	b.Helper()
	for _, guess := range guesses {
		b.press(guess + kb.Enter)
	}
}

// dismiss expects a modal alert with these texts, and closes it with Escape.
func (b tab) dismiss(texts ...string) {
	b.Helper()
	for _, text := range texts {
		b.sees("dialog[role=alertdialog]:modal", text)
	}
	b.press(kb.Escape)
	b.expect(fmt.Sprintf(`$("#alert").open && $("#alert").innerText.includes(%q)`, texts[0]), "false")
	b.expect(`document.activeElement === document.body`, "false")
}

// agree expects a question, and says yes.
func (b tab) agree(question string) {
	b.Helper()
	b.sees("dialog[role=alertdialog]:modal", question)
	b.click("#alert-ok")
}

const boxesScript = `$$("[role=radiogroup]").map((box) => box.querySelector(":checked")?.value ?? "_").join("")`

// boxesHold writes an empty box as _.
func (b tab) boxesHold(want string) {
	b.Helper()
	b.expect(boxesScript, want)
}

func (b tab) boardShows(turn int, history ...string) {
	b.Helper()
	b.expect(`$("input#turn[readonly]").value`, fmt.Sprint(turn))
	b.expect(`$("#history[readonly]").value`, strings.Join(history, "\n"))
}

func (b tab) focusIsIn(selector string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$(%q).contains(document.activeElement)`, selector), "true")
}

// blames expects a mistake beside a field that has the focus.
func (b tab) blames(field, text string) {
	b.Helper()
	b.sees(fmt.Sprintf(`label:has(%s[aria-invalid]:focus) + [role=alert]`, field), text)
}

func (b tab) inView(selectors string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$$(%q).map((e) => e.getBoundingClientRect()).every((r) => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight)`, selectors), "true")
}

func (b tab) onPhone() tab {
	b.do(chromedp.EmulateViewport(360, 640))
	return b
}

// setClock sets the device's clock, for this page and those after it. It goes on ticking.
func (b tab) setClock(moment string) {
	script := fmt.Sprintf(`{
		const Real = (globalThis.RealDate ??= Date), ahead = Real.parse(%q) - Real.now();
		globalThis.Date = class extends Real {
			constructor(...parts) { super(...(parts.length ? parts : [Real.now() + ahead])); }
			static now() { return Real.now() + ahead; }
		};
	}`, moment)
	b.beforeEachPage(script)
	b.eval("(() => " + script + ")()")
}

// cutOff lists what sticks out of the screen or out of its own box.
const cutOff = `$$("body, body *:not(.unseen, thead, thead *, option, #link, input:not(#turn), select)").filter((e) =>
	e.checkVisibility() && (e.getBoundingClientRect().right > innerWidth + 1 || e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1)
).map((e) => e.cloneNode().outerHTML)`

func (b tab) checkWithAxe() {
	b.Helper()
	if b.eval("typeof axe") == "undefined" {
		must(chromedp.Run(b.ctx, chromedp.Evaluate[json.RawMessage](readFile("../tools/node_modules/axe-core/axe.min.js")+";0")))
	}
	found := b.eval(`(await axe.run({preload: false})).violations.map((v) => v.id + ": " + v.nodes.map((n) => n.html + n.failureSummary))`)
	if found != "" {
		b.Errorf("axe-core at %s px: %s", b.eval("innerWidth"), found)
	}
}

// checkLooks runs axe-core on a phone in light, and on a desktop in dark.
// It also checks that nothing is cut off, down to 320 px with text at 200%.
func (b tab) checkLooks() {
	b.Helper()
	for _, size := range []string{"200%", ""} {
		// Chromium may look at a container query again only once the width changes too.
		b.do(chromedp.EmulateViewport(1000, 640))
		b.eval(fmt.Sprintf(`(document.documentElement.style.fontSize = %q, document.body.offsetWidth)`, size))
		b.do(chromedp.EmulateViewport(320, 640))
		b.expect(cutOff, "")
	}
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{360, "light"}, {1000, "dark"}} {
		b.do(chromedp.EmulateViewport(screen.width, 1100))
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		}))
		b.checkWithAxe()
		b.expect(cutOff, "")
	}
}
