package api

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/e2e/harness"
)

func TestKillsLoseNoGuessFromTheFile(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t, "-store", harness.NewFile(t))
	p := &players{T: t, servers: []*harness.Process{api}}
	defer p.start()()
	for range 10 {
		p.awaitProgress()
		api.Kill()
		api.Start()
	}
	p.awaitProgress()
}

func TestDailyCodeAndChallengeSurviveAKill(t *testing.T) {
	t.Parallel()
	scraper := &harness.Conn{Addr: harness.ReserveAddr(t)}
	defer scraper.Close()
	api := harness.StartAPI(t, "-store", harness.NewFile(t), "-backup-dir", "off", "-metrics-addr", scraper.Addr)
	c := api.Connect()
	const daily = `{"daily":"2026-01-01",` + harness.HugeBoard + `}`
	dailyCode := c.GiveUp(c.NewGame(daily))
	challenge := c.NewChallenge(`{"rounds":2,"same_codes":true,` + harness.HugeBoard + `}`)
	ada, bo := c.Join(challenge, "Ada"), c.Join(challenge, "Bo")
	firstCode := c.GiveUp(ada)
	second := c.Next(ada)
	c.OK("POST", second+"/guesses", harness.WrongGuess)
	read := func() string { return c.OK("GET", challenge, "").String() + c.OK("GET", second, "").String() }
	before := read()

	c.Close()
	api.Kill()
	api.Start()
	if after := read(); after != before {
		t.Errorf("got %s, want %s", after, before)
	}
	if page := scraper.OK("GET", "/metrics", "").String(); !strings.Contains(page, "\ncodebreaker_file_store_games 4\n") ||
		!strings.Contains(page, "\ncodebreaker_file_store_bytes 4830\n") || !strings.Contains(page, "\ncodebreaker_file_store_last_backup_timestamp_seconds 0\n") {
		t.Error(page)
	}
	harness.Refused(t, c, "name_taken", "POST", challenge+"/games", harness.JoinBody("ada"))
	if got := c.OK("POST", bo+"/guesses", harness.GuessBody(firstCode, 1)).Answer(); got.Status != "won" || c.GiveUp(c.Next(bo)) != c.GiveUp(second) {
		t.Errorf("the rounds have other codes: %+v", got)
	}
	if got := c.GiveUp(c.NewGame(daily)); got != dailyCode {
		t.Errorf("the daily code was %s, and is %s", dailyCode, got)
	}
	api.AwaitLog("store=file ")
}

func TestSecondServerOnAFileDoesNotStart(t *testing.T) {
	t.Parallel()
	file := harness.NewFile(t)
	c := harness.StartAPI(t, "-store", file).Connect()
	if line := harness.FailToStart(t, "-store", file); !strings.Contains(line, "another server is using it") {
		t.Error(line)
	}
	c.NewGame("")
}

func TestServerEndsWhenItLosesItsFile(t *testing.T) {
	t.Parallel()
	for command, cause := range map[string]string{
		"rm games.db":        "deleted or moved",
		"mv games.db old.db": "deleted or moved",
		"cp games.db new.db && mv new.db games.db": "replaced",
		"cp earlier.db games.db":                   "while in use",
		": > games.db":                             "cut short",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			api := harness.StartAPI(t, "-store", "file:"+filepath.Join(dir, "games.db"))
			c := api.Connect()
			c.OK("GET", "/readyz", "")
			harness.Output(t, dir, "cp", "games.db", "earlier.db")
			game := c.NewGame("")
			harness.Output(t, dir, "sh", "-c", command)
			if r, err := c.Do("GET", game, ""); err == nil && r.Status != 200 && r.Status != 503 {
				t.Errorf("the game got %v", r)
			}
			if r, err := c.Do("POST", "/games", ""); err == nil && r.Status != 503 {
				t.Errorf("a new game got %v", r)
			}
			if line := api.AwaitFailure(); !strings.HasPrefix(line, "api: -store: ") || !strings.Contains(line, cause) {
				t.Error(api.LogTail())
			}
		})
	}
}

func TestFirstLinesDescribeTheFile(t *testing.T) {
	t.Parallel()
	file := harness.NewFile(t)
	first := harness.StartAPI(t, "-store", file)
	harness.Deployment{first}.Race(3000, "/games", always(""))
	first.Stop()
	if line, _, _ := strings.Cut(first.Logged(), "\n"); !strings.Contains(line, "store=file file=created games=0 ") || strings.Contains(first.Logged(), "WARN") {
		t.Error(line)
	}
	log := harness.StartAPI(t, "-store", file, "-max-file-mb", "1", "-backup-dir", "off", "-backup-every", "1h").AwaitLog(`level=WARN msg="the file holds more than -max-file-mb`)
	if line, _, _ := strings.Cut(log, "\n"); !strings.Contains(line, "store=file file=opened games=3000 ") || !strings.Contains(log, `level=WARN msg="-backup-every is set`) {
		t.Error(log)
	}
}

func TestBackupsDuringPlayAreWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	api := harness.StartAPI(t, "-store", harness.NewFile(t), "-backup-dir", dir, "-backup-every", "1s", "-log-level", "warn")
	game := api.Connect().NewGame("")
	stop := (&players{T: t, servers: []*harness.Process{api}}).start()
	newest := awaitBackupAfter(t, dir, time.Now().Add(time.Second))
	stop()
	if api.Stop(); api.Logged() != "" {
		t.Error(api.Logged())
	}
	harness.StartAPI(t, "-store", "file:"+newest).Connect().OK("GET", game, "")
}

// restoreNewestBackup returns the path of a copy in another folder.
func restoreNewestBackup(t *testing.T, file string) string {
	backups := must(filepath.Glob(strings.TrimPrefix(file, "file:") + ".backups/*"))
	elsewhere := t.TempDir()
	harness.Output(t, elsewhere, "cp", slices.Max(backups), "games.db")
	return filepath.Join(elsewhere, "games.db")
}

func TestBackupOfAStopHasTheResultAndNoRemovedName(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
		file := harness.NewFile(t)
		api := harness.StartAPI(t, "-store", file)
		c := api.Connect()
		h := c.Host(`"code":"1234"`)
		for _, player := range []string{"Adelheid", "Bartholomew"} {
			c.OK("POST", c.Join(h.Challenge, player)+"/guesses", harness.GuessBody("1234", 1))
		}
		h.Remove("Bartholomew")
		result := c.OK("GET", h.Challenge, "").String()
		api.Signal(signal)
		if err := api.Cmd.Wait(); err != nil {
			t.Fatalf("%v: %v\n%s", signal, err, api.LogTail())
		}

		backup := restoreNewestBackup(t, file)
		content := string(must(os.ReadFile(backup)))
		if !strings.Contains(content, "Adelheid") || strings.Contains(content, "Bartholomew") {
			t.Errorf("after %v the backup has the wrong names", signal)
		}
		restored := harness.StartAPI(t, "-store", "file:"+backup).Connect()
		if got := restored.OK("GET", h.Challenge, "").String(); got != result {
			t.Errorf("after %v: got %s, want %s", signal, got, result)
		}
	}
}

func TestGitIgnoresAStoreAndItsBackups(t *testing.T) {
	t.Parallel()
	paths := []string{"games.db", "games.db.backup.tmp", "games.db.compact.tmp", "games.db.backups/games-unfinished-1a2b3c4d.db.tmp1"}
	dir := t.TempDir() // the project may have come without its repository
	harness.Output(t, dir, "git", "init", "--quiet")
	harness.Output(t, dir, "cp", harness.InRepo(".gitignore"), ".")
	if ignored := strings.Fields(harness.Output(t, dir, "git", append([]string{"check-ignore"}, paths...)...)); !slices.Equal(ignored, paths) {
		t.Errorf("git ignores only %q", ignored)
	}
}

func TestServerEndsWhenABackupFindsDamage(t *testing.T) {
	t.Parallel()
	path, dir := filepath.Join(t.TempDir(), "games.db"), t.TempDir()
	api := harness.StartAPI(t, "-store", "file:"+path, "-backup-dir", dir, "-backup-every", "1s")
	id := uuid.MustParse(filepath.Base(api.Connect().NewGame("")))
	awaitBackupAfter(t, dir, time.Now())

	inIndex := append([]byte("g"), id[:]...)
	flipped := bytes.Clone(inIndex)
	flipped[1] ^= 1
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	defer file.Close()
	must(file.Write(bytes.ReplaceAll(must(os.ReadFile(path)), inIndex, flipped)))
	if line := api.AwaitFailure(); !strings.Contains(line, "it is damaged") {
		t.Error(api.LogTail())
	}
	if line := api.RefusalToStart(); !strings.Contains(line, "the newest backup is") {
		t.Error(line)
	}
}

// awaitBackupAfter returns the path of the newest backup, once that is of a later moment.
func awaitBackupAfter(t *testing.T, dir string, moment time.Time) (newest string) {
	harness.Eventually(t, "a backup", func() bool {
		newest = slices.Max(append(must(filepath.Glob(filepath.Join(dir, "games-*Z-*.db"))), ""))
		return filepath.Base(newest) > moment.UTC().Format("games-20060102T150405Z~") // ~ sorts after any owner
	})
	return newest
}
