package e2e

import (
	"os"
	"strings"
	"sync"
	"testing"
)

func TestKillsLoseNoGuessFromTheFile(t *testing.T) {
	api := startAPI(t, "-store", newFile(t))
	p := &players{T: t, servers: []*process{api}}
	var wg sync.WaitGroup
	defer wg.Wait()
	defer p.done.Store(true)
	for range 16 {
		wg.Go(p.play)
	}
	for range 10 {
		p.awaitProgress()
		api.kill()
		api.start()
	}
	p.awaitProgress()
}

func TestDailyCodeAndChallengeSurviveAKill(t *testing.T) {
	scraper := &conn{addr: freeAddr()}
	defer scraper.close()
	api := startAPI(t, "-store", newFile(t), "-metrics-addr", scraper.addr)
	c := api.connect()
	const daily = `{"daily":"2026-01-01",` + hugeBoard + `}`
	dailyCode := c.giveUp(c.newGame(daily))
	challenge := c.newChallenge(`{"rounds":2,` + hugeBoard + `}`)
	ada, bo := c.join(challenge, "Ada"), c.join(challenge, "Bo")
	firstCode := c.giveUp(ada)
	second := c.next(ada)
	c.ok("POST", second+"/guesses", wrongGuess)
	read := func() string { return c.ok("GET", challenge, "").String() + c.ok("GET", second, "").String() }
	before := read()

	c.close()
	api.kill()
	api.start()
	if after := read(); after != before {
		t.Errorf("got %s, want %s", after, before)
	}
	if page := scraper.ok("GET", "/metrics", "").String(); !strings.Contains(page, "\ncodebreaker_file_store_games 4\n") ||
		!strings.Contains(page, "\ncodebreaker_file_store_bytes 4830\n") {
		t.Error(page)
	}
	refused(t, c, "name_taken", "POST", challenge+"/games", entry("ada"))
	if got := c.ok("POST", bo+"/guesses", guessBody(firstCode, 1)).answer(); got.Status != "won" || c.giveUp(c.next(bo)) != c.giveUp(second) {
		t.Errorf("the rounds have other codes: %+v", got)
	}
	if got := c.giveUp(c.newGame(daily)); got != dailyCode {
		t.Errorf("the daily code was %s, and is %s", dailyCode, got)
	}
	api.awaitLog("store=file ")
}

func TestSecondServerOnAFileDoesNotStart(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	c := startAPI(t, "-store", file).connect()
	if line := failToStart(t, "-addr", freeAddr(), "-store", file); !strings.Contains(line, "another server is using it") {
		t.Error(line)
	}
	c.newGame("")
}

func TestFileThatIsCutWhileInUseEndsNoProcess(t *testing.T) {
	file := newFile(t)
	c := startAPI(t, "-store", file).connect()
	game := c.newGame("")
	if err := os.Truncate(strings.TrimPrefix(file, "file:"), int64(2*os.Getpagesize())); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		refused(t, c, "internal", "GET", game, "")
		refused(t, c, "internal", "POST", game+"/resign", "")
	}
	c.ok("GET", "/healthz", "")
}
