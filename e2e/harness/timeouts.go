package harness

import (
	"time"
)

// ServerTimeouts are those of cmd/api/timeouts.go. The server of the benchmarks ignores them.
type ServerTimeouts struct {
	Read, Write, DrainGrace time.Duration
	Disk, LastBackup        time.Duration
	Coach                   struct{ Queue, Total time.Duration }
	Redis                   struct{ Open, Call time.Duration }
}

// patientTimeouts never run out on a slow machine. A test about one of them sets that one.
func patientTimeouts() ServerTimeouts {
	all := ServerTimeouts{Read: Patience, Write: Patience, Disk: Patience, LastBackup: Patience} // with no grace, a stop waits for no idle connection
	all.Coach.Queue, all.Coach.Total, all.Redis.Open, all.Redis.Call = Patience, Patience, Patience, Patience
	return all
}
