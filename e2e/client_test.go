package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedClientPlays(t *testing.T) {
	t.Parallel()
	api, dir := startAPI(t), t.TempDir()
	if err := errors.Join(
		os.CopyFS(dir, os.DirFS("client")),
		os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type":"module"}`), 0o600),
		os.Symlink(must(filepath.Abs("../tools/node_modules")), filepath.Join(dir, "node_modules")),
	); err != nil {
		t.Fatal(err)
	}
	output(t, dir, "node_modules/.bin/openapi-typescript", api.url()+"/openapi.yaml", "-o", "api.d.ts")
	output(t, dir, "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "play.ts")
	got := output(t, dir, "node", "--no-warnings", "--input-type=module", "-e",
		`import { play, race, host } from "./play.js"; for (const run of [play, race, host]) console.log((await run(process.argv[1])).join("; "))`, api.url())
	if want := "2536 pv 9; invalid_field; 1234 pppp 8; won 1234 in 2\n1 Bo 12 in round 2; 2 Ada 22 in round 1\n" +
		"challenge_locked; waiting true; timed_out; removed 204\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
