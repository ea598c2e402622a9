package filestore

import (
	"cmp"
	"fmt"
	"runtime"
	"time"
)

const (
	// maxBatch bounds the pages that one commit holds in memory.
	maxBatch = 512
	// watchInterval is how often an idle store looks at its file, and one whose disk has failed tries it again.
	watchInterval = time.Second
	// probeSize makes the probe need room. An empty commit succeeds on a full disk.
	probeSize = 256 << 10
)

// probeName is in the file only between the two commits of a probe.
var probeName = []byte("probe")

// commitUntilClosed is a group commit: the writes that arrive during one commit
// share the next. bbolt's own Batch would make a lone writer wait for a timer.
func (s *Store) commitUntilClosed() {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case first := <-s.writes:
			runtime.Gosched() // lets the requests that are ready to run join this batch
			s.commitAndAnswer(s.withWaitingWrites(first))
		case <-ticker.C:
			s.watch()
		case <-s.closing.Done():
			// With one more commit both of bbolt's meta pages hold the last state, so damage to one loses nothing.
			_ = s.commit(func(tx *transaction) { tx.changed = true })
			return
		}
	}
}

// watch looks at the file, and after a failed commit finds out whether there is room again.
func (s *Store) watch() {
	if s.diskFailure.Load() == nil {
		_ = s.commit(func(*transaction) {}) // damage breaks the store, and nothing else can fail
		return
	}
	writeProbe := func(tx *transaction) { tx.put(metaBucket, probeName, make([]byte, probeSize)) }
	deleteProbe := func(tx *transaction) { tx.delete(metaBucket, probeName) }
	if err := s.commit(writeProbe); err != nil {
		return
	}
	if err := s.commit(deleteProbe); err == nil {
		s.diskFailure.Store(nil)
	}
}

func (s *Store) withWaitingWrites(first *job) []*job {
	batch := []*job{first}
	for len(batch) < maxBatch {
		select {
		case w := <-s.writes:
			batch = append(batch, w)
		default:
			return batch
		}
	}
	return batch
}

func (s *Store) commitAndAnswer(batch []*job) {
	refusals := make([]error, len(batch))
	err := s.commit(func(tx *transaction) {
		for i, w := range batch {
			refusals[i] = w.run(tx)
		}
	})
	for i, w := range batch {
		w.result <- cmp.Or(err, refusals[i])
	}
}

// commit makes some changes in one transaction, if the file is still as this store left it.
func (s *Store) commit(change func(*transaction)) error {
	s.commitStart.Store(new(time.Now()))
	defer s.commitStart.Store(nil)
	if err := s.file.checkPath(s.config.Path); err != nil {
		return s.breakIfUnsound(err)
	}
	return s.inTransaction(true, func(tx *transaction) error {
		change(tx)
		if !tx.changed {
			return nil
		}
		if err := tx.Commit(); err != nil {
			return s.commitFailed(err)
		}
		s.file.lastCommit.Add(1)
		return s.file.checkPath(s.config.Path) // or a write would be acknowledged that went to a file without a name
	})
}

// commitFailed notes a failure of the disk. The store goes on, unless the commit shows in the file all the same.
// Then its last sync has failed, and nobody knows whether the disk has the commit.
func (s *Store) commitFailed(cause error) error {
	visible, err := newestCommit(s.db)
	if err == nil && visible == s.file.lastCommit.Load()+1 {
		const text = "the disk failed to sync a commit (%v); check the disk, and start the server again"
		return unsoundError(fmt.Sprintf(text, cause))
	}
	s.diskFailure.Store(new(unavailable(cause)))
	return unavailable(cause)
}
