package api

import (
	"os"
	"strings"
	"testing"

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
	api := harness.StartAPI(t, "-store", harness.NewFile(t), "-metrics-addr", scraper.Addr)
	c := api.Connect()
	const daily = `{"daily":"2026-01-01",` + harness.HugeBoard + `}`
	dailyCode := c.GiveUp(c.NewGame(daily))
	challenge := c.NewChallenge(`{"rounds":2,` + harness.HugeBoard + `}`)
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
		!strings.Contains(page, "\ncodebreaker_file_store_bytes 4830\n") {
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

func TestFileThatIsCutWhileInUseEndsNoProcess(t *testing.T) {
	t.Parallel()
	file := harness.NewFile(t)
	c := harness.StartAPI(t, "-store", file).Connect()
	game := c.NewGame("")
	if err := os.Truncate(strings.TrimPrefix(file, "file:"), int64(2*os.Getpagesize())); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		harness.Refused(t, c, "internal", "GET", game, "")
		harness.Refused(t, c, "internal", "POST", game+"/resign", "")
	}
	c.OK("GET", "/healthz", "")
}
