package api

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"codebreaker/e2e/harness"
)

func TestGeneratedClientPlays(t *testing.T) {
	t.Parallel()
	api, dir := harness.StartAPI(t), t.TempDir()
	if err := errors.Join(
		os.CopyFS(dir, os.DirFS("testdata/client")),
		os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type":"module"}`), 0o600),
		os.Symlink(harness.InRepo("tools/node_modules"), filepath.Join(dir, "node_modules")),
	); err != nil {
		t.Fatal(err)
	}
	harness.Output(t, dir, "node_modules/.bin/openapi-typescript", api.URL()+"/openapi.yaml", "-o", "api.ts")
	harness.Output(t, dir, "node_modules/.bin/tsc")
	got := harness.Output(t, dir, "node", "--no-warnings", "--input-type=module", "-e",
		`import { play, race, host } from "./play.js"; for (const run of [play, race, host]) console.log((await run(process.argv[1])).join("; "))`, api.URL())
	if want := "2536 pv 9; wrong length; turn 1 would earn \"\"; 1234 pppp 8; won 1234 in 2\n1 Bo 12 in round 2; 2 Ada 22 in round 1\n" +
		"challenge_locked; waiting true; out of time; removed 204\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
