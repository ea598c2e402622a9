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

// TestCurlExamples runs the docs' blocks that use curl, changing only the port.
// A line of comment is one that they must print, where … stands for any text.
func TestCurlExamples(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	for _, page := range []string{"README.md", "docs/api.md", "docs/together.md"} {
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(harness.ReadFile(page), -1) {
			if strings.Contains(block[1], "curl ") {
				script += strings.ReplaceAll(block[1], "localhost:8080", api.Addr)
			}
		}
		var want string
		for _, shown := range shownReply.FindAllStringSubmatch(script, -1) {
			want += strings.ReplaceAll(regexp.QuoteMeta(shown[1]), "…", ".*") + "\n"
		}
		got := harness.Output(t, besideTheExamples(t), "sh", "-ec", script)
		if want == "" || !regexp.MustCompile("^"+want+"$").MatchString(got) {
			t.Errorf("%s prints\n%s\nbut shows\n%s", page, got, want)
		}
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
