package filestore

import (
	"cmp"
	"errors"
	"runtime"

	"codebreaker/internal/store"
)

// maxBatch bounds the pages that one commit holds in memory.
const maxBatch = 512

// write is one caller's part of a commit.
type write struct {
	// apply must return any error before it changes anything, since the other writes
	// of its batch are committed all the same. It may be called twice.
	apply  func(*transaction) error
	result chan error
}

// write returns once a change is on disk, or has failed. A refusal waits for the
// commit too, since it may rest on an earlier write of the same batch.
func (s *Store) write(apply func(*transaction) error) error {
	w := write{apply, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.result
	case <-s.closing:
		return unavailable(errors.New("it is closed"))
	}
}

// commitUntilClosed is a group commit: the writes that arrive during one commit
// share the next. bbolt's own Batch would make a lone writer wait for a timer.
func (s *Store) commitUntilClosed() {
	for {
		select {
		case first := <-s.writes:
			runtime.Gosched() // lets the requests that are ready to run join this batch
			s.commitAndAnswer(s.withWaitingWrites(first))
		case <-s.closing:
			return
		}
	}
}

func (s *Store) withWaitingWrites(first write) []write {
	batch := []write{first}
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

func (s *Store) commitAndAnswer(batch []write) {
	refusals := make([]error, len(batch))
	err := catchDamage(func() error { return s.commit(batch, refusals) })
	if errors.Is(err, store.ErrUnreadable) && len(batch) > 1 {
		// Retry them one by one, so that only the writes to the damaged page fail.
		for i := range batch {
			s.commitAndAnswer(batch[i : i+1])
		}
		return
	}
	for i, w := range batch {
		w.result <- cmp.Or(err, refusals[i])
	}
}

// commit applies a batch in one transaction, and notes each write's own error in refusals.
func (s *Store) commit(batch []write, refusals []error) error {
	boltTx, err := s.db.Begin(true)
	if err != nil {
		s.lastCommitFailed.Store(true)
		return unavailable(err)
	}
	defer func() { _ = boltTx.Rollback() }() // does nothing after a commit
	tx := &transaction{Tx: boltTx}
	for i, w := range batch {
		refusals[i] = w.apply(tx)
	}
	if !tx.changed {
		return nil
	}
	err = tx.Commit()
	s.lastCommitFailed.Store(err != nil)
	if err != nil {
		return unavailable(err)
	}
	return nil
}
