package harness

import (
	"golang.org/x/sys/unix"
)

// LimitFileSize makes the disk refuse every write of a running server beyond an offset.
func (p *Process) LimitFileSize(bytes uint64) {
	if err := unix.Prlimit(p.Cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
		p.Fatal(err)
	}
}
