package bench

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"codebreaker/e2e/harness"
)

// BenchmarkPageLoad times the way to a playable board, on a line with 150 ms and 1.6 Mbit/s. It reports medians.
func BenchmarkPageLoad(b *testing.B) {
	api := startQuiet(b, nil)
	var first, again, requests, kilobytes []float64
	for range 7 {
		browser, stop := harness.NewChromium() // with a cache on disk, unlike the profiles of the tests
		ctx, _ := chromedp.NewContext(browser)
		must(ctx, chromedp.Do(ctx, chromedp.EmulateViewport(360, 640)))
		must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
			new MutationObserver(() => document.querySelector("#guess:enabled") && (window.playableAt ??= performance.now()))
				.observe(document, { subtree: true, attributes: true })`}))
		must(chromedp.Call(ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Latency: 150, DownloadThroughput: 1.6e6 / 8, UploadThroughput: 750e3 / 8}},
		}))
		number := func(script string) float64 {
			return must(chromedp.Run(ctx, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise)))
		}
		load := func() float64 {
			must(ctx, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
			time.Sleep(2 * time.Second) // lets the browser finish starting, or writing its cache
			must(ctx, chromedp.Do(ctx, chromedp.Navigate(api.URL())))
			return number(`new Promise(function check(done) { window.playableAt ? done(playableAt / 1000) : setTimeout(check, 100, done) })`)
		}
		first = append(first, load())
		const fetched = `performance.getEntries().filter((entry) => entry.transferSize)`
		requests, kilobytes = append(requests, number(fetched+`.length`)), append(kilobytes, number(fetched+`.reduce((sum, entry) => sum + entry.transferSize / 1000, 0)`))
		again = append(again, load())
		stop()
	}
	b.ReportMetric(harness.Percentile(first, 50), "first-visit-s")
	b.ReportMetric(harness.Percentile(again, 50), "return-s")
	b.ReportMetric(harness.Percentile(requests, 50), "requests")
	b.ReportMetric(harness.Percentile(kilobytes, 50), "KB")
}
