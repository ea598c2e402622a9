// Package e2e tests and measures the built programs from outside.
package e2e

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const testVersion = "v0.0.0-e2e"

var binDir string

func TestMain(m *testing.M) {
	binDir = must(os.MkdirTemp("", "codebreaker-e2e"))
	defer os.RemoveAll(binDir)
	args := []string{"build", "-o", binDir, "-ldflags", "-X main.version=" + testVersion}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		// The solver has one thread, and under the race detector its hints outlast their deadlines.
		args = append(args, "-race", "-gcflags", "codebreaker/internal/solver=-race=false")
	}
	for dir, pattern := range map[string]string{"..": "./cmd/...", ".": "./bare"} {
		build := exec.Command("go", append(args, pattern)...)
		build.Dir, build.Stderr = dir, os.Stderr
		if err := build.Run(); err != nil {
			panic(err)
		}
	}
	defer stopChromium()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readFile(path string) string { return string(must(os.ReadFile(path))) }

// output runs a command in dir and returns what it printed.
func output(t *testing.T, dir, program string, args ...string) string {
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

// eventually waits for a condition. Its limit only keeps a broken test from hanging.
func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func listen() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

func freeAddr() string {
	listener := listen()
	defer listener.Close()
	return listener.Addr().String()
}

// process is a server that a test started. It stops with the test, and must then exit with 0.
type process struct {
	testing.TB
	addr    string
	argv    []string
	logPath string
	stderr  *os.File // in place of the log, if set
	cmd     *exec.Cmd
}

func newProcess(t testing.TB, addr string, argv ...string) *process {
	p := &process{TB: t, addr: addr, argv: argv, logPath: filepath.Join(t.TempDir(), "log"), cmd: new(exec.Cmd)}
	t.Cleanup(p.stop)
	return p
}

func startProcess(t testing.TB, addr string, argv ...string) *process {
	t.Helper()
	p := newProcess(t, addr, argv...)
	p.start()
	return p
}

// newProgram prepares one of the built servers for a free port.
func newProgram(t testing.TB, name string, flags ...string) *process {
	addr := freeAddr()
	return newProcess(t, addr, append([]string{filepath.Join(binDir, name), "-addr", addr}, flags...)...)
}

func startProgram(t testing.TB, name string, flags ...string) *process {
	t.Helper()
	p := newProgram(t, name, flags...)
	p.start()
	return p
}

func startAPI(t testing.TB, flags ...string) *process {
	t.Helper()
	return startProgram(t, "api", flags...)
}

func (p *process) start() {
	p.Helper()
	p.launch()
	p.awaitListening()
}

func (p *process) launch() {
	p.Helper()
	log := must(os.OpenFile(p.logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600))
	defer log.Close()
	p.cmd = exec.Command(p.argv[0], p.argv[1:]...)
	p.cmd.Stdout, p.cmd.Stderr = log, cmp.Or(p.stderr, log)
	p.cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	if err := p.cmd.Start(); err != nil {
		p.Fatalf("%v; make test installs what the tests need", err)
	}
}

func (p *process) awaitListening() {
	p.Helper()
	eventually(p, fmt.Sprint(p.argv), func() bool {
		conn, err := net.Dial("tcp", p.addr)
		return err == nil && conn.Close() == nil
	})
}

func (p *process) signal(signal syscall.Signal) {
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.Error(err)
	}
}

func (p *process) stop() {
	if p.cmd.Process == nil || p.cmd.ProcessState != nil {
		return
	}
	p.signal(syscall.SIGTERM)
	if err := p.cmd.Wait(); err != nil {
		p.Errorf("%s: %v\n%s", p.argv[0], err, p.logTail())
	}
}

func (p *process) log() string { return readFile(p.logPath) }
func (p *process) url() string { return "http://" + p.addr }

func (p *process) logTail() string {
	log := p.log()
	return log[max(0, len(log)-4000):]
}

// awaitLog returns the log once it holds a text. Lines are written a moment after their request.
func (p *process) awaitLog(text string) string {
	p.Helper()
	eventually(p, "the log to say "+text, func() bool { return strings.Contains(p.log(), text) })
	return p.log()
}

// eachStore runs once with the flags for each kind of store, which is new.
func eachStore[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, run func(t T, flags []string)) {
	t.Run("memory", func(t T) { run(t, nil) })
	t.Run("file", func(t T) { run(t, []string{"-store", newFile(t)}) })
	t.Run("Redis", func(t T) { run(t, []string{"-store", startRedis(t).url()}) })
}

// newFile returns the value of -store for a file that does not exist yet.
func newFile(t testing.TB) string { return "file:" + filepath.Join(t.TempDir(), "games.db") }

// forAnotherServer returns flags from eachStore that a second server can use beside the first.
func forAnotherServer(t testing.TB, flags []string) []string {
	if len(flags) > 0 && strings.HasPrefix(flags[1], "file:") {
		return []string{"-store", newFile(t)}
	}
	return flags
}
