package e2e

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const watchLayoutShifts = `window.shifted = 0;
	new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value))).observe({ type: "layout-shift", buffered: true })`

func TestWebFirstVisitDoesNotJumpAndAReturnFetchesNoFile(t *testing.T) {
	t.Parallel()
	f := startFront(t, startAPI(t))
	b := newBrowser(t).onPhone()
	b.beforeEachPage(watchLayoutShifts)
	release := f.hold("/start/main.js")
	b.eval(`setTimeout(() => (location.href = "` + f.url + `"))`)
	b.expect(`$$("#boxes .peg").length + " " + $("#guess").disabled + " " + performance.getEntriesByType("paint").length`, "24 true 2")
	release()
	b.expect(`$("#guess").disabled`, "false")
	b.expect(`new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(shifted))))`, "0")

	var files atomic.Int32
	f.on("/assets/", func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.URL.Path, "manifest") && !strings.Contains(r.URL.Path, "/icons/") { // the browser asks for these when it likes
			files.Add(1)
		}
		f.proxy.ServeHTTP(w, r)
	})
	if b.visit("about:blank").visit(f.url).sees("#status", "10 guesses left"); files.Load() > 0 {
		t.Errorf("a return fetched %d files", files.Load())
	}
}

func TestWebSaysWhenAFileFailsToLoad(t *testing.T) {
	t.Parallel()
	f := startFront(t, startAPI(t))
	for _, file := range []string{"/lib/words.js", "/styles/all.css", "/places/daily.js"} {
		f.on(file, dropRequest)
		b := newBrowser(t)
		b.do(chromedp.Navigate(f.url + "/#daily"))
		b.expect(`$("#load-failure").checkVisibility({ visibilityProperty: true }) && document.documentElement.matches(".load-failed")`, "true")
		f.mend()
		b.tap("#reload")
		b.sees("#caption", "Daily puzzle")
		b.expect(`$("#load-failure").checkVisibility({ visibilityProperty: true })`, "false")
	}
}

// One real browser shows what a visit asks for. Thirty clients then ask for the same at once.
func TestAClassLoadsThePageUnderTheAdvisedLimits(t *testing.T) {
	t.Parallel()
	advised := regexp.MustCompile("`(-rate-limit \\d+ -create-limit \\d+)`").FindStringSubmatch(readFile("../docs/deployment.md"))[1]
	api := startAPI(t, strings.Fields(advised)...)
	challenge := api.connect().newChallenge("")
	b := newBrowser(t).visit(api.url() + fragmentOf(challenge))
	b.sees("#join", "Join")
	paths := strings.Fields(b.eval(`[...new Set(performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname))].join(" ")`))
	if len(paths) < 20 {
		t.Fatalf("a visit asks for only %v", paths)
	}
	var students []func(*conn)
	for i := range 30 {
		students = append(students, func(c *conn) {
			for _, path := range append([]string{"/"}, paths...) {
				if r := must(c.do("GET", path, "")); r.status != 200 {
					t.Errorf("%s: %d", path, r.status)
				}
			}
			c.join(challenge, "Student "+strconv.Itoa(i))
		})
	}
	deployment{api}.atOnce(students...)
}

func TestWebRecoversWhenTheServerComesBack(t *testing.T) {
	t.Parallel()
	api := startAPI(t)
	f := startFront(t, api)
	goAway := func() {
		f.on("/", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, "/assets/") {
				panic(http.ErrAbortHandler)
			}
			f.proxy.ServeHTTP(w, r)
		})
	}
	goAway()
	b := newBrowser(t).onPhone().visit(f.url + link(api, code1234))
	b.sees("#error", "did not answer")
	f.mend()
	b.sees("#status", "10 guesses left")
	b.click("#hint") // though /healthz has failed
	b.boxesHold("1123")

	b.setClock("2025-06-01T12:00:00")
	b.click(`#more [href="#daily"]`)
	code := dailyCode(api.connect(), "2025-06-01")
	guess, line := miss(code)
	b.guess(guess)
	release := f.hold("/games")
	b.reload()
	b.boardShows(2, line)
	b.sees("#waiting", "does not answer")
	b.inView("#waiting")
	release()
	b.expect(`$("#waiting").innerText`, "")
	b.guess(code)
	b.dismiss("You won")
	f.hold("/games")
	b.reload()
	b.sees("#status", "You broke the code")
}

func TestWebCountdownRecoversFromAWrongDate(t *testing.T) {
	t.Parallel()
	api := startAPI(t)
	f := startFront(t, api)
	var replies atomic.Int32
	f.on("/games", func(w http.ResponseWriter, r *http.Request) {
		if replies.Add(1) == 1 {
			w.Header().Set("Date", time.Now().Add(30*time.Minute).UTC().Format(http.TimeFormat))
			_, _ = w.Write(api.connect().ok("GET", r.URL.Path, "").body)
			return
		}
		f.proxy.ServeHTTP(w, r)
	})
	b := newBrowser(t).onPhone().visit(f.url + link(api, `{`+hugeBoard+`,"time_limit_seconds":3600}`))
	b.expect(`/^5\d:\d\d$/.test($("#time").innerText)`, "true")
	b.hit("0123456789" + kb.Enter)
	b.sees("#status", "9 guesses left")
	b.inView("#time, #status") // on a board that is taller than the screen
}

// BenchmarkPageLoad times the way to a playable board, on a line with 150 ms and 1.6 Mbit/s. It reports medians.
func BenchmarkPageLoad(b *testing.B) {
	api := startQuiet(b, nil)
	var first, again, requests, kilobytes []float64
	for range 7 {
		ctx, stop := newChromium() // with a cache on disk, unlike the profiles of the tests
		browser := tab{b, ctx}.newTab().onPhone()
		browser.beforeEachPage(`new MutationObserver(() => document.querySelector("#guess:enabled") && (window.playableAt ??= performance.now()))
			.observe(document, { subtree: true, attributes: true })`)
		must(chromedp.Call(browser.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Latency: 150, DownloadThroughput: 1.6e6 / 8, UploadThroughput: 750e3 / 8}},
		}))
		number := func(script string) float64 { return must(strconv.ParseFloat(browser.eval(script), 64)) }
		load := func() float64 {
			browser.visit("about:blank")
			time.Sleep(2 * time.Second) // lets the browser finish starting, or writing its cache
			browser.do(chromedp.Navigate(api.url()))
			return number(`new Promise(function check(done) { window.playableAt ? done(playableAt / 1000) : setTimeout(check, 100, done) })`)
		}
		first = append(first, load())
		const fetched = `performance.getEntries().filter((entry) => entry.transferSize)`
		requests, kilobytes = append(requests, number(fetched+`.length`)), append(kilobytes, number(fetched+`.reduce((sum, entry) => sum + entry.transferSize / 1000, 0)`))
		again = append(again, load())
		stop()
	}
	b.ReportMetric(percentile(first, 50), "first-visit-s")
	b.ReportMetric(percentile(again, 50), "return-s")
	b.ReportMetric(percentile(requests, 50), "requests")
	b.ReportMetric(percentile(kilobytes, 50), "KB")
}
