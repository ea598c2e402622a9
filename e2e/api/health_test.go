package api

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/e2e/harness"
)

func TestHealthSaysWhetherGamesOutlastARestart(t *testing.T) {
	t.Parallel()
	for _, store := range []string{"memory", harness.NewFile(t), harness.StartRedis(t).URL()} {
		api := harness.StartAPI(t, "-store", store)
		game := api.Connect().NewGame("")
		api.Stop()
		api.Start()
		c := api.Connect()
		want := fmt.Sprintf(`"durable":%t`, must(c.Do("GET", game, "")).Status == 200)
		if health := c.OK("GET", "/healthz", ""); !strings.Contains(string(health.Body), want) {
			t.Errorf("got %s, want %s", health, want)
		}
	}
}
