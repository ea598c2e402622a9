package api

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"codebreaker/e2e/harness"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	shownReply = regexp.MustCompile(`(?m)^# (.*)$`)
)

const ownAppHeading = "## Test your own app"

// recipesIn returns the blocks of some Markdown that use curl or an example.
func recipesIn(markdown string) (script string) {
	for _, block := range shellBlock.FindAllStringSubmatch(markdown, -1) {
		if strings.Contains(block[1], "curl ") || strings.HasPrefix(block[1], "node examples/") {
			script += block[1]
		}
	}
	return script
}

// runRecipes checks that a script prints its lines of comment, where … stands for any text.
// Whatever address curl is given, it connects to this one. Without a port there, it keeps the port.
func runRecipes(t *testing.T, dir, pinnedAddr, script string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, ".curlrc"), []byte(`connect-to = "::`+pinnedAddr+`"`), 0o600); err != nil {
		t.Fatal(err)
	}
	var want string
	for _, shown := range shownReply.FindAllStringSubmatch(script, -1) {
		want += strings.ReplaceAll(regexp.QuoteMeta(shown[1]), "…", ".*") + "\n"
	}
	got := harness.Output(t, dir, "env", "CURL_HOME="+dir, "sh", "-ec", script)
	if want == "" || !regexp.MustCompile("^"+want+"$").MatchString(got) {
		t.Errorf("the recipes print\n%s\nbut show\n%s", got, want)
	}
}

// runAgainst changes only the port of the recipes.
func runAgainst(t *testing.T, api *harness.Process, script string) {
	t.Helper()
	runRecipes(t, besideTheExamples(t), api.Addr, strings.ReplaceAll(script, "localhost:8080", api.Addr))
}

func TestCurlExamples(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	for _, page := range []string{"README.md", "docs/api.md", "docs/together.md"} {
		text, _, _ := strings.Cut(harness.ReadFile(page), ownAppHeading)
		runAgainst(t, api, recipesIn(text))
	}
}

// section returns what a page has under one heading.
func section(page, heading string) string {
	_, rest, _ := strings.Cut(harness.ReadFile(page), heading)
	text, _, _ := strings.Cut(rest, "\n## ")
	return text
}

// oddNames are as a shell quotes them, and as JSON has them.
var oddNames = [][2]string{
	{`'x -d @class.txt 127.0.0.1:1/'`, `x -d @class.txt 127.0.0.1:1/`},
	{`'a","player":"b\n'`, `a\",\"player\":\"b\\n`},
	{`' C++ 100%; #1? '`, `C++ 100%; #1?`},
	{`'-$(false) * Zoë'`, `-$(false) * Zoë`},
}

func TestChatRecipeTakesAnyName(t *testing.T) {
	t.Parallel()
	// The board is so large that no guess wins by luck.
	script, _, _ := strings.Cut(recipesIn(section("docs/together.md", "## Give a group a daily puzzle")), "\nplay ")
	script = strings.ReplaceAll(script, "locked: true,", `locked: true, length: 10, alphabet: "0123456789",`)
	script += `
		play "a group" 2026-12-25 Mira "1 2 3 4 5 6 7 8 9 0"
		play "a group" 2026-12-25 MIRA 1111111111
		play "a group" 2026-12-25 Mira '1","turn":"3'
		play "a group" 2026-12-25 "" 1111111111
# {"turn":1,"guess":"1234567890",…}
# {"turn":2,…}
# {…"field":"guess",…}
# {…"field":"player",…}
`
	for _, name := range oddNames {
		script += `play "a group" 2026-12-25 ` + name[0] + ` 1111111111` + "\n# {\"turn\":1,…}\n"
		script += `curl -s "$url" | jq '.standings[-1].player'` + "\n# \"" + name[1] + "\"\n"
	}
	runAgainst(t, harness.StartAPI(t), script)
}

func TestGradingRecipeTakesAnyClassList(t *testing.T) {
	t.Parallel()
	script := recipesIn(section("docs/together.md", "## Grade a class of bots"))
	script = script[strings.Index(script, "curl -s"):strings.Index(script, "\n# ")]
	tooLong := strings.Repeat("x", 33)
	list, shown := `printf '%s\r\n' `+tooLong, ""
	for _, name := range oddNames {
		list += " " + name[0] + " ''"
		shown += `# "` + name[1] + "\"\n"
	}
	script = list + " > class.txt\n" + script + `
# Not added: ` + tooLong + `…: player has 33 characters…
		while read -r id name; do curl -s "localhost:8080/games/$id" | jq --arg name "$name" '.challenge.player | select(. == $name)'; done < ids.txt
` + shown
	runAgainst(t, harness.StartAPI(t), script)
}

func TestRecipeForYourOwnApp(t *testing.T) {
	t.Parallel()
	api, dir := harness.NewAPI(t), t.TempDir()
	harness.Output(t, dir, "ln", "-s", api.Argv[0], "codebreaker")
	timeouts := api.Env()[len(api.Env())-1] // which the server of these tests needs
	runRecipes(t, dir, "127.0.0.1:", "export '"+timeouts+"'\n"+recipesIn(section("docs/api.md", ownAppHeading)))
}

func TestRequestIDForPlainHTTPIsAccepted(t *testing.T) {
	t.Parallel()
	_, snippet, _ := strings.Cut(section("docs/api.md", "## Retry safely"), "```js")
	snippet, _, _ = strings.Cut(snippet, "```")
	body := harness.Output(t, ".", "node", "-p", snippet+"JSON.stringify({ request_id: requestId })")
	c := harness.StartAPI(t).Connect()
	if first, again := c.NewGame(body), c.NewGame(body); first != again {
		t.Errorf("%s made two games", body)
	}
}

func TestWorkflowsPass(t *testing.T) {
	t.Parallel()
	got := harness.Output(t, harness.InRepo("."), "tools/node_modules/.bin/redocly", "respect", "api/workflows.arazzo.yaml", "--server", "api="+harness.StartAPI(t).URL())
	if !strings.Contains(got, "5 passed") {
		t.Error(got)
	}
}

// besideTheExamples returns an empty folder for what the examples write, with a link to them.
func besideTheExamples(t *testing.T) string {
	dir := t.TempDir()
	if err := os.Symlink(harness.InRepo("examples"), filepath.Join(dir, "examples")); err != nil {
		t.Fatal(err)
	}
	return dir
}
