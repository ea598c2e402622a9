package harness

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"
)

// Process is a server that a test started. It stops with the test, and must then exit with 0.
type Process struct {
	testing.TB
	Addr     string
	Argv     []string
	logPath  string
	Stderr   *os.File       // in place of the log, if set
	Timeouts ServerTimeouts // of the API, from its next start
	Cmd      *exec.Cmd
}

func newProcess(t testing.TB, addr string, argv ...string) *Process {
	p := &Process{TB: t, Addr: addr, Argv: argv, logPath: filepath.Join(t.TempDir(), "log"), Cmd: new(exec.Cmd), Timeouts: patientTimeouts()}
	must(os.Create(p.logPath)).Close()
	t.Cleanup(p.Stop)
	return p
}

// StartProcess runs any program, and waits until it listens at addr.
func StartProcess(t testing.TB, addr string, argv ...string) *Process {
	t.Helper()
	p := newProcess(t, addr, argv...)
	p.Start()
	return p
}

// NewAPI prepares the server, so that a test can change it before it starts.
func NewAPI(t testing.TB, flags ...string) *Process { return newProgram(t, "api", flags...) }

func newProgram(t testing.TB, name string, flags ...string) *Process {
	addr := ReserveAddr(t)
	return newProcess(t, addr, append([]string{filepath.Join(binDir, name), "-addr", addr}, flags...)...)
}

// StartProgram starts one of the built servers.
func StartProgram(t testing.TB, name string, flags ...string) *Process {
	t.Helper()
	p := newProgram(t, name, flags...)
	p.Start()
	return p
}

// StartAPI starts the server with some flags.
func StartAPI(t testing.TB, flags ...string) *Process {
	t.Helper()
	return StartProgram(t, "api", flags...)
}

// Start launches the process, also after a stop, and waits until it listens.
func (p *Process) Start() {
	p.Helper()
	p.Launch()
	p.AwaitListening()
}

// Launch starts the process, and waits for nothing.
func (p *Process) Launch() {
	p.Helper()
	log := must(os.OpenFile(p.logPath, os.O_APPEND|os.O_WRONLY, 0o600))
	defer log.Close()
	p.Cmd = exec.Command(p.Argv[0], p.Argv[1:]...)
	p.Cmd.Stdout, p.Cmd.Stderr = log, cmp.Or(p.Stderr, log)
	p.Cmd.Env = p.Env()
	if err := p.Cmd.Start(); err != nil {
		p.Fatalf("%v; make test installs what the tests need", err)
	}
}

// Env is the environment in which the process starts.
func (p *Process) Env() []string {
	return append(os.Environ(), "GORACE=atexit_sleep_ms=0", "E2E_TIMEOUTS="+string(must(json.Marshal(p.Timeouts))))
}

// AwaitListening waits until the process takes connections.
func (p *Process) AwaitListening() {
	p.Helper()
	Eventually(p, fmt.Sprint(p.Argv), func() bool {
		conn, err := net.Dial("tcp", p.Addr)
		return err == nil && conn.Close() == nil
	})
}

// Signal sends the process a signal.
func (p *Process) Signal(signal syscall.Signal) {
	if err := p.Cmd.Process.Signal(signal); err != nil {
		p.Error(err)
	}
}

// AwaitFailure waits for the process to end by itself with a status other than 0, and returns its last line.
func (p *Process) AwaitFailure() string {
	p.Helper()
	watchdog := time.AfterFunc(Patience, func() { p.Signal(syscall.SIGKILL) })
	if err := p.Cmd.Wait(); !watchdog.Stop() || err == nil {
		p.Errorf("%v ended with %v\n%s", p.Argv, err, p.LogTail())
	}
	log := strings.TrimSuffix(p.Logged(), "\n")
	return log[strings.LastIndex(log, "\n")+1:]
}

// Stop ends the process, if it runs, and checks its exit status.
func (p *Process) Stop() {
	if p.Cmd.Process == nil || p.Cmd.ProcessState != nil {
		return
	}
	p.Signal(syscall.SIGTERM)
	if err := p.Cmd.Wait(); err != nil {
		p.Errorf("%s: %v\n%s", p.Argv[0], err, p.LogTail())
	}
}

// Logged is all that the process has printed.
func (p *Process) Logged() string { return string(must(os.ReadFile(p.logPath))) }

// URL is where the server is reached.
func (p *Process) URL() string { return "http://" + p.Addr }

// LogTail is the end of the log.
func (p *Process) LogTail() string {
	log := p.Logged()
	return log[max(0, len(log)-4000):]
}

// AwaitLog returns the log once it holds a text. Lines are written a moment after their request.
func (p *Process) AwaitLog(text string) string {
	p.Helper()
	Eventually(p, "the log to say "+text, func() bool { return strings.Contains(p.Logged(), text) })
	return p.Logged()
}

// Kill ends the process as a crash would.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	_ = p.Cmd.Wait() // reports the signal
}

// FailToStart returns the one line with which a new server refuses to start.
func FailToStart(t *testing.T, flags ...string) string {
	t.Helper()
	return NewAPI(t, flags...).RefusalToStart()
}

// RefusalToStart launches the server, and returns the one line with which it fails.
func (p *Process) RefusalToStart() string {
	p.Helper()
	before := p.Logged()
	p.Launch()
	line := p.AwaitFailure()
	if said := strings.TrimPrefix(p.Logged(), before); said != line+"\n" {
		p.Errorf("%v said more than one line:\n%s", p.Argv, said)
	}
	return line
}

// CPU is the time that the process has used so far.
func (p *Process) CPU() time.Duration {
	times := must(must(psutil.NewProcess(int32(p.Cmd.Process.Pid))).Times())
	return time.Duration((times.User + times.System) * float64(time.Second))
}

// ResidentBytes is the memory that the process has now.
func (p *Process) ResidentBytes() float64 {
	return float64(must(must(psutil.NewProcess(int32(p.Cmd.Process.Pid))).MemoryInfo()).RSS)
}

// CPUOf is the CPU time that the process uses while work runs so many times.
func (p *Process) CPUOf(times int, work func(i int)) time.Duration {
	before := p.CPU()
	for i := range times {
		work(i)
	}
	return p.CPU() - before
}
