package harness

import (
	"context"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// ClassroomHost leads to this machine, but Chromium trusts it no more than any other name on plain HTTP.
const ClassroomHost = "classroom.test"

// NewChromium prepares a headless browser, which starts when it is first used. chromedp turns its sandbox off only for root.
func NewChromium() (ctx context.Context, stop func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1000, 1100),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP "+ClassroomHost+" 127.0.0.1"),
		chromedp.WSURLReadTimeout(Patience))
	// The headless shell takes a third of the CPU. Without it, chromedp looks for any Chromium or Chrome.
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil {
		options = append(options, chromedp.ExecPath(shell))
	}
	return chromedp.NewExecAllocator(context.Background(), options...)
}
