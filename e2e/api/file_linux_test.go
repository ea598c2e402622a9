package api

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"codebreaker/e2e/harness"
)

func TestPlayResumesAfterTheDiskRefuses(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t, "-store", harness.NewFile(t))
	c := api.Connect()
	challenge := c.NewChallenge(harness.Code1234)
	game := c.Join(challenge, "Ada")
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 1))

	api.LimitFileSize(0)
	harness.Refused(t, c, "store_unavailable", "POST", game+"/guesses", harness.GuessBody("3344", 2))
	harness.Refused(t, c, "store_unavailable", "POST", "/games", "")
	harness.Refused(t, c, "store_unavailable", "GET", "/readyz", "")
	if got := c.OK("GET", game, "").Answer(); len(got.Guesses) != 1 || len(c.Standings(challenge)) != 1 {
		t.Errorf("the game is %+v", got)
	}

	api.LimitFileSize(unix.RLIM_INFINITY)
	c.OK("GET", "/readyz", "")
	c.OK("POST", game+"/guesses", harness.GuessBody("3344", 2))
	c.Close()
	api.Kill()
	api.Start()
	if got := c.OK("POST", game+"/guesses", harness.GuessBody("1234", 3)).Answer(); got.Status != "won" {
		t.Errorf("the last guess got %+v", got)
	}
}

func TestFirstStartOnAFullDiskLeavesNoStub(t *testing.T) {
	t.Parallel()
	api := harness.NewAPI(t, "-store", harness.NewFile(t))
	for _, blocks := range []string{"20", "40"} { // too few for bbolt's first pages, and then for the first commit
		limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", "ulimit -f " + blocks + `; exec "$@"`, "sh"}, api.Argv...)...)
		limited.Env = api.Env()
		if out, err := limited.CombinedOutput(); err == nil || !strings.Contains(string(out), "file too large") {
			t.Fatalf("%v: %s", err, out)
		}
	}
	api.Start()
	api.Connect().NewGame("")
}
