package browser

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
)

const watchLayoutShifts = `window.shifted = 0;
	new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value))).observe({ type: "layout-shift", buffered: true })`

func TestWebFirstVisitDoesNotJump(t *testing.T) {
	t.Parallel()
	f := harness.StartProxy(t, harness.StartAPI(t))
	b := newBrowser(t).onPhone()
	b.beforeEachPage(watchLayoutShifts)
	release := f.Hold("/games")
	b.open(f.URL)
	b.expect(`$$("#boxes .peg").length + " " + $("#guess").disabled + " " + performance.getEntriesByType("paint").length`, "24 true 2")
	release()
	b.expect(`$("#guess").disabled`, "false")
	b.expect(`new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(shifted))))`, "0")
}

func TestWebNeedsNoFileButThePage(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	f.On("/assets/", harness.DropRequest)
	b := newBrowser(t).visit(f.URL + fragmentOf(api.Connect().NewChallenge(harness.Code1234)))
	b.joinAs("Ada")
	b.guess("1234")
	b.dismiss("solved!")
	b.sees("#review", "1,296 codes")
}

// One real browser shows what a visit asks for. Thirty clients then ask for the same at once.
func TestAClassLoadsThePageUnderTheAdvisedLimits(t *testing.T) {
	t.Parallel()
	advised := regexp.MustCompile("`(-rate-limit \\d+ -create-limit \\d+)`").FindStringSubmatch(harness.ReadFile("docs/deployment.md"))[1]
	api := harness.StartAPI(t, strings.Fields(advised)...)
	challenge := api.Connect().NewChallenge("")
	b := newBrowser(t).visit(api.URL() + fragmentOf(challenge))
	b.sees("#join", "Join")
	paths := strings.Fields(b.eval(`[...new Set(performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname))].join(" ")`))
	if !slices.Contains(paths, challenge) {
		t.Fatalf("a visit asks for only %v", paths)
	}
	var students []func(*harness.Conn)
	for i := range 30 {
		students = append(students, func(c *harness.Conn) {
			for _, path := range append([]string{"/"}, paths...) {
				if r := must(c.Do("GET", path, "")); r.Status != 200 {
					t.Errorf("%s: %d", path, r.Status)
				}
			}
			c.Join(challenge, "Student "+strconv.Itoa(i))
		})
	}
	harness.Deployment{api}.AtOnce(students...)
}

func TestWebRecoversWhenTheServerComesBack(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	goAway := func() {
		f.On("/", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, "/assets/") {
				panic(http.ErrAbortHandler)
			}
			f.Upstream.ServeHTTP(w, r)
		})
	}
	goAway()
	b := newBrowser(t).onPhone().open(f.URL + link(api, harness.Code1234))
	b.sees("#waiting", "does not answer")
	f.PassAll()
	b.sees("#status", "10 guesses left")
	b.click("#hint") // though /healthz has failed
	b.boxesHold("1123")

	b.setClock("2025-06-01T12:00:00")
	b.click(`#more [href="#daily"]`)
	code := dailyCode(api.Connect(), "2025-06-01")
	guess, line := miss(code)
	b.guess(guess)
	release := f.Hold("/games")
	b.reload()
	b.boardShows(2, line)
	b.sees("#waiting", "The server")
	b.inView("#waiting")
	release()
	b.expect(`$("#waiting").innerText`, "")
	b.guess(code)
	b.dismiss("You won")
	f.Hold("/games")
	b.reload()
	b.sees("#status", "You broke the code")
}

func TestWebCountdownRecoversFromAWrongDate(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	f := harness.StartProxy(t, api)
	var replies atomic.Int32
	f.On("/games", func(w http.ResponseWriter, r *http.Request) {
		if replies.Add(1) == 1 {
			w.Header().Set("Date", time.Now().Add(30*time.Minute).UTC().Format(http.TimeFormat))
			_, _ = w.Write(api.Connect().OK("GET", r.URL.Path, "").Body)
			return
		}
		f.Upstream.ServeHTTP(w, r)
	})
	b := newBrowser(t).onPhone().visit(f.URL + link(api, `{`+harness.HugeBoard+`,"time_limit_seconds":3600}`))
	b.expect(`/^5\d:\d\d$/.test($("#time").innerText)`, "true")
	b.hit("0123456789" + kb.Enter)
	b.sees("#status", "9 guesses left")
	b.inView("#time, #status") // on a board that is taller than the screen
}
