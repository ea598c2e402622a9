package browser

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"codebreaker/e2e/harness"
)

func (b tab) inView(selectors string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$$(%q).map((e) => e.getBoundingClientRect()).every((r) => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight)`, selectors), "true")
}

// areApart expects that an element overlaps none of some others.
func (b tab) areApart(selector, others string) {
	b.Helper()
	b.expect(fmt.Sprintf(`((a) => $$(%q).map((e) => e.getBoundingClientRect()).filter((r) =>
		r.left < a.right && a.left < r.right && r.top < a.bottom && a.top < r.bottom).length)($(%q).getBoundingClientRect())`, others, selector), "0")
}

// cutOff lists what sticks out of the screen or out of its own box.
const cutOff = `$$("body, body *:not(.unseen, thead, thead *, option, #link, input:not(#turn), select)").filter((e) =>
	e.checkVisibility() && (e.getBoundingClientRect().right > innerWidth + 1 || e.clientWidth > 0 && e.scrollWidth > e.clientWidth + 1)
).map((e) => e.cloneNode().outerHTML)`

func (b tab) checkWithAxe() {
	b.Helper()
	if b.eval("typeof axe") == "undefined" {
		must(chromedp.Run(b.ctx, chromedp.Evaluate[json.RawMessage](harness.ReadFile("tools/node_modules/axe-core/axe.min.js")+";0")))
	}
	found := b.eval(`(await axe.run({preload: false, resultTypes: ["violations"]})).violations.map((v) => v.id + ": " + v.nodes.map((n) => n.html + n.failureSummary))`)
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
