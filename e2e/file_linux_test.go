package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFileSize makes the disk refuse every write of a running server beyond an offset.
func (p *process) limitFileSize(bytes uint64) {
	if err := unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
		p.Fatal(err)
	}
}

func TestPlayResumesAfterTheDiskRefuses(t *testing.T) {
	api := startAPI(t, "-store", newFile(t))
	c := api.connect()
	challenge := c.newChallenge(code1234)
	game := c.join(challenge, "Ada")
	c.ok("POST", game+"/guesses", guessBody("1122", 1))

	api.limitFileSize(0)
	refused(t, c, "store_unavailable", "POST", game+"/guesses", guessBody("3344", 2))
	refused(t, c, "store_unavailable", "POST", "/games", "")
	refused(t, c, "store_unavailable", "GET", "/readyz", "")
	if got := c.ok("GET", game, "").answer(); len(got.Guesses) != 1 || len(c.standings(challenge)) != 1 {
		t.Errorf("the game is %+v", got)
	}

	api.limitFileSize(unix.RLIM_INFINITY)
	c.ok("GET", "/readyz", "")
	c.ok("POST", game+"/guesses", guessBody("3344", 2))
	c.close()
	api.kill()
	api.start()
	if got := c.ok("POST", game+"/guesses", guessBody("1234", 3)).answer(); got.Status != "won" {
		t.Errorf("the last guess got %+v", got)
	}
}

func TestFirstStartOnAFullDiskLeavesNoStub(t *testing.T) {
	api := newProgram(t, "api", "-store", newFile(t))
	for _, blocks := range []string{"20", "40"} { // too few for bbolt's first pages, and then for the first commit
		limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", "ulimit -f " + blocks + `; exec "$@"`, "sh"}, api.argv...)...)
		if out, err := limited.CombinedOutput(); err == nil || !strings.Contains(string(out), "file too large") {
			t.Fatalf("%v: %s", err, out)
		}
	}
	api.start()
	api.connect().newGame("")
}
