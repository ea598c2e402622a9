package browser

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

// tab is a page in headless Chromium. An uncaught exception, or a breach of the
// Content-Security-Policy, fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

// All tests share one process, since starting it takes longer than many of them.
var (
	chromium, stopChromium = harness.NewChromium()
	runningChromium        = sync.OnceValue(func() context.Context {
		ctx, _ := chromedp.NewContext(chromium) // it ends with stopChromium
		return must(ctx, chromedp.Do(ctx))
	})
)

// newBrowser returns a tab with an empty profile of its own.
func newBrowser(t testing.TB) tab {
	t.Helper()
	ctx, cancel := context.WithTimeout(runningChromium(), 5*harness.Patience)
	t.Cleanup(cancel)
	return tab{t, ctx}.newTab(chromedp.WithNewBrowserContext())
}

func (b tab) newTab(options ...chromedp.ContextOption) tab {
	b.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, options...)
	b.ctx = ctx
	b.do()
	// Or the first key of a test would give the page the focus, and make it catch up with the server.
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				b.Errorf("console: %v", message)
			}
		}
	}()
	b.Cleanup(func() {
		cancel()
		<-done
	})
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// try evaluates JavaScript, in which $ and $$ select elements, and returns the result as text.
func (b tab) try(script string) (string, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[string](`(async () => {
		const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		return String(await (`+script+`));
	})()`, chromedp.EvalAwaitPromise))
}

func (b tab) eval(script string) string {
	b.Helper()
	result, err := b.try(script)
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return result
}

// expect waits until a script gives the wanted text.
func (b tab) expect(script, want string) {
	b.Helper()
	b.await(script, want, func(got string) bool { return got == want })
}

// sees waits until an element shows a text.
func (b tab) sees(selector, text string) {
	b.Helper()
	b.await(fmt.Sprintf("$(%q).checkVisibility() ? $(%[1]q).innerText : null", selector), text, func(got string) bool { return strings.Contains(got, text) })
}

func (b tab) await(script, want string, accept func(string) bool) {
	b.Helper()
	for start := time.Now(); ; time.Sleep(min(10*time.Millisecond+time.Since(start)/2, 200*time.Millisecond)) {
		got, err := b.try(script)
		if err == nil && accept(got) {
			return
		}
		if time.Since(start) > harness.Patience {
			b.Fatalf("%s is %q (%v), want %q", script, got, err, want)
		}
	}
}

// settle waits until the game waits for the player.
func (b tab) settle() {
	b.Helper()
	b.expect(`!$(".busy")`, "true")
}

func (b tab) visit(url string) tab {
	b.Helper()
	b.open(url).settle()
	return b
}

// open loads a page, and does not wait for its requests.
func (b tab) open(url string) tab {
	b.Helper()
	b.do(chromedp.Navigate(url))
	return b
}

func (b tab) reload() {
	b.Helper()
	b.do(chromedp.Reload())
	b.settle()
}

// reloadThoughAsked expects the browser to ask before it leaves the page, and says yes.
func (b tab) reloadThoughAsked() {
	b.Helper()
	questions, reloaded := chromedp.Events(b.ctx, page.JavascriptDialogOpening), make(chan error, 1)
	go func() { reloaded <- chromedp.Do(b.ctx, chromedp.Reload()) }()
	for question, err := range questions {
		must(question, err)
		break
	}
	must(chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}))
	if err := <-reloaded; err != nil {
		b.Fatal(err)
	}
}

// lookAt brings a tab to the front, and tells it so even if it was there already.
func (b tab) lookAt() {
	must(chromedp.Call(b.ctx, page.BringToFront, struct{}{}))
	b.eval(`dispatchEvent(new Event("focus"))`)
}

// tap clicks, and does not wait for what follows.
func (b tab) tap(selector string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$(%q).matches(":disabled, #alert.new *")`, selector), "false")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) click(selector string) {
	b.Helper()
	b.tap(selector)
	b.settle()
}

func (b tab) press(keys string) {
	b.Helper()
	b.hit(keys)
	b.settle()
}

// hit presses keys, and does not wait for what follows.
func (b tab) hit(keys string) {
	// chromedp.KeyEvent sends the text apart from the key, so preventDefault would not hold it back.
	for _, r := range keys {
		key := kb.Keys[r]
		b.strike(input.DispatchKeyEventParams{Key: key.Key, Code: key.Code, Text: key.Text, WindowsVirtualKeyCode: key.Windows})
	}
}

func (b tab) strike(key input.DispatchKeyEventParams) {
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		key.Type = kind
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, key))
	}
}

// beforeEachPage runs a script before those of every page that the tab loads.
func (b tab) beforeEachPage(script string) {
	must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
}

// enter replaces the text in a field.
func (b tab) enter(selector, text string) {
	b.Helper()
	b.typeInto(selector, text)
	b.settle()
}

// typeInto replaces the text in a field, and does not wait for what follows.
func (b tab) typeInto(selector, text string) {
	b.Helper()
	b.eval(fmt.Sprintf(`($(%q).focus(), $(%[1]q).select())`, selector))
	b.hit(text)
}

func (b tab) hides(selectors string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$$(%q).filter((e) => e.checkVisibility({ visibilityProperty: true })).map((e) => e.id)`, selectors), "")
}

// allowClipboard is for one test alone, since all share the clipboard.
func (b tab) allowClipboard() {
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		must(chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
			BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
		}))
	}
}

// withShareSheet makes the pages after this one those of a phone, whose share sheet puts its text in window.shared.
func (b tab) withShareSheet() tab {
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateTouch))
	b.beforeEachPage(`navigator.share = async ({ text }) => (window.shared = text)`)
	return b
}

func (b tab) onPhone() tab {
	b.do(chromedp.EmulateViewport(360, 640))
	return b
}

// setClock stops the device's clock at a moment, for this page and those after it.
func (b tab) setClock(moment string) {
	script := fmt.Sprintf(`{
		const Real = (globalThis.RealDate ??= Date), now = Real.parse(%q);
		globalThis.Date = class extends Real {
			constructor(...parts) { super(...(parts.length ? parts : [now])); }
			static now() { return now; }
		};
	}`, moment)
	b.beforeEachPage(script)
	b.eval("(() => " + script + ")()")
}

// withWakeLock counts, in window.wakeLocks, the locks that the pages after this one hold.
func (b tab) withWakeLock() tab {
	b.beforeEachPage(`window.wakeLocks = 0;
		Object.defineProperty(navigator, "wakeLock", { value: { request: async () => (wakeLocks++, { release: () => wakeLocks-- }) } })`)
	return b
}
