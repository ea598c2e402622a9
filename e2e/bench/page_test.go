package bench

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"codebreaker/e2e/harness"
)

// noteWhenReady sets window.readyAt once the player can guess, or join.
const noteWhenReady = `new MutationObserver(() =>
	document.querySelector("#guess:enabled, #join:not([hidden])") && (window.readyAt ??= performance.now())
).observe(document, { subtree: true, attributes: true })`

// BenchmarkPageLoad times the way to a page that can be used, on a line with 150 ms and 1.6 Mbit/s. It reports medians.
func BenchmarkPageLoad(b *testing.B) {
	api := harness.StartAPI(b)
	challenge := strings.Replace(api.Connect().NewChallenge(""), "challenges/", "#challenge=", 1)
	for name, url := range map[string]string{"solo": api.URL(), "challenge": api.URL() + challenge} {
		b.Run(name, func(b *testing.B) {
			samples := map[string][]float64{}
			for range 7 {
				for unit, value := range visitTwice(url) {
					samples[unit] = append(samples[unit], value)
				}
			}
			for unit, values := range samples {
				b.ReportMetric(harness.Percentile(values, 50), unit)
			}
		})
	}
}

// visitTwice loads a page in a new browser, and returns the figures by their units.
func visitTwice(url string) map[string]float64 {
	browser, stop := harness.NewChromium() // with a cache on disk, unlike the profiles of the tests
	defer stop()
	ctx, _ := chromedp.NewContext(browser)
	must(ctx, chromedp.Do(ctx, chromedp.EmulateViewport(360, 640)))
	must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: noteWhenReady}))
	must(chromedp.Call(ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: 150, DownloadThroughput: 1.6e6 / 8, UploadThroughput: 750e3 / 8}},
	}))
	number := func(script string) float64 {
		return must(chromedp.Run(ctx, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise)))
	}
	load := func() (seconds float64) {
		must(ctx, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
		time.Sleep(2 * time.Second) // lets the browser finish starting, or writing its cache
		must(ctx, chromedp.Do(ctx, chromedp.Navigate(url)))
		return number(`new Promise(function check(done) { window.readyAt ? done(readyAt / 1000) : setTimeout(check, 100, done) })`)
	}
	const fetched = `performance.getEntries().filter((entry) => entry.transferSize)`
	figures := map[string]float64{"first-visit-s": load()}
	figures["requests"] = number(fetched + `.length`)
	figures["KB"] = number(fetched + `.reduce((sum, entry) => sum + entry.transferSize / 1000, 0)`)
	figures["return-s"] = load()
	return figures
}
