package api

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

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
	harness.Eventually(t, "readiness", c.IsReady)
	c.OK("POST", game+"/guesses", harness.GuessBody("3344", 2))
	c.Close()
	api.Kill()
	api.Start()
	if got := c.OK("POST", game+"/guesses", harness.GuessBody("1234", 3)).Answer(); got.Status != "won" {
		t.Errorf("the last guess got %+v", got)
	}
}

func TestNotReadyWhileTheFileCannotGrow(t *testing.T) {
	t.Parallel()
	file := harness.NewFile(t)
	api := harness.StartAPI(t, "-store", file, "-log-level", "error") // the limit holds for its log too
	c := api.Connect()
	api.LimitFileSize(uint64(must(os.Stat(strings.TrimPrefix(file, "file:"))).Size()))
	harness.Eventually(t, "a refusal", func() bool { return must(c.Do("POST", "/games", "")).Status == 503 })
	for range 5 { // long enough for two probes
		harness.Refused(t, c, "store_unavailable", "GET", "/readyz", "")
		time.Sleep(500 * time.Millisecond)
	}
	api.LimitFileSize(unix.RLIM_INFINITY)
	harness.Eventually(t, "readiness", c.IsReady)
	c.NewGame("")
}

// The manual's commands run as they stand, but for the folders, the backup's name and systemctl.
func TestRestoreAsTheManualSays(t *testing.T) {
	t.Parallel()
	var recipe string
	for _, block := range shellBlock.FindAllStringSubmatch(harness.ReadFile("docs/deployment.md"), -1) {
		if strings.HasPrefix(block[1], "systemctl stop") && strings.Contains(block[1], "games.db.backups") {
			recipe = block[1]
		}
	}
	dir, scraper := t.TempDir(), &harness.Conn{Addr: harness.ReserveAddr(t)}
	defer scraper.Close()
	path := filepath.Join(dir, "games.db")
	api := harness.StartAPI(t, "-store", "file:"+path, "-backup-every", "1s", "-metrics-addr", scraper.Addr)
	c := api.Connect()
	game := c.NewGame(harness.Code1234)
	c.OK("POST", game+"/guesses", harness.GuessBody("1122", 1))
	awaitBackupAfter(t, path+".backups", time.Now())
	if page := scraper.OK("GET", "/metrics", "").String(); !regexp.MustCompile(`\ncodebreaker_file_store_last_backup_timestamp_seconds \d\.\d+e\+09\n`).MatchString(page) {
		t.Error(page)
	}
	if os.Geteuid() == 0 {
		harness.Output(t, dir, "chown", "65532", ".") // as systemd gives the folder to the service's user
	}

	for _, harm := range []string{"truncate -s 8192 games.db", "rm games.db"} {
		c.Close()
		api.Stop()
		harness.Output(t, dir, "sh", "-c", harm)
		_, newest, _ := strings.Cut(api.RefusalToStart(), "the newest backup is ")
		script := strings.NewReplacer("/var/lib/codebreaker/games.db.backups/games-20261226T190400Z-1a2b3c4d.db", newest, "/var/lib/codebreaker", dir, "systemctl", ":").Replace(recipe)
		harness.Output(t, dir, "sh", "-ec", script)
		api.Start()
		owner := func(path string) uint32 { return must(os.Stat(path)).Sys().(*syscall.Stat_t).Uid }
		if got := c.OK("GET", game, "").Answer(); len(got.Guesses) != 1 || owner(path) != owner(dir) {
			t.Errorf("after %s the game is %+v, in a file of user %d", harm, got, owner(path))
		}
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
