// Package harness builds the server, starts it with its stores on loopback, and talks to it, for tests and benchmarks.
package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// Version is what the built server says that it is.
const Version = "v0.0.0-e2e"

var binDir string

// RunTests builds the server with timeouts that tests can set, and runs them.
func RunTests(m *testing.M) {
	flags := []string{"-tags", "e2e"}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		flags = append(flags, "-race", "-gcflags", "codebreaker/internal/solver=-race=false") // as in the Makefile
	}
	defer makeBinDir()()
	build(".", append(flags, "./cmd/api")...)
	m.Run()
}

// RunBenchmarks builds the server as it is released, and a bare one to compare it with, and runs the benchmarks.
func RunBenchmarks(m *testing.M) {
	defer makeBinDir()()
	build(".", "./cmd/api")
	build("e2e", "./bench/bare")
	m.Run()
}

func makeBinDir() (remove func()) {
	binDir = must(os.MkdirTemp("", "codebreaker-e2e"))
	return func() { os.RemoveAll(binDir) }
}

func build(module string, args ...string) {
	cmd := exec.Command("go", append([]string{"build", "-o", binDir, "-ldflags", "-s -X main.version=" + Version}, args...)...)
	cmd.Dir, cmd.Stderr = InRepo(module), os.Stderr
	if err := cmd.Run(); err != nil {
		panic(err)
	}
}

// InRepo returns the path of one of the project's files, from any folder of tests.
func InRepo(path string) string { return must(filepath.Abs(filepath.Join("..", "..", path))) }

// ReadFile returns one of the project's files.
func ReadFile(path string) string { return string(must(os.ReadFile(InRepo(path)))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Output runs a command in dir and returns what it printed.
func Output(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "no_proxy=*", "REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true") // all stays on loopback
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return string(out)
}

// Patience is the limit of every wait. It only keeps a broken test from hanging.
const Patience = 3 * time.Minute

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
