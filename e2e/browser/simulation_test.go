package browser

import (
	"strings"
	"testing"

	"codebreaker/e2e/harness"
)

func TestSimulationOfABadConnection(t *testing.T) {
	t.Parallel()
	got := harness.Output(t, harness.InRepo("internal/web"), "env", "CODEBREAKER_URL="+harness.StartAPI(t).URL(),
		harness.InRepo("tools/node_modules/.bin/tsx"), "--test", "--test-reporter=tap", "simulation/simulation.test.ts")
	if !strings.Contains(got, "# pass 100\n") {
		t.Error(got)
	}
}
