package filestore

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// job is one caller's work in a transaction. If the disk stalls, the caller gives up on it.
type job struct {
	work   func(*transaction) error
	once   sync.Once // is used up by the work, or by giving up
	result chan error
}

func newJob(work func(*transaction) error) *job {
	return &job{work: work, result: make(chan error, 1)}
}

// run does the work, unless its caller has given up.
func (j *job) run(tx *transaction) (err error) {
	j.once.Do(func() { err = j.work(tx) })
	return err
}

// giveUp returns once the work has ended or can no longer begin, since the work may set its caller's variables.
func (j *job) giveUp() { j.once.Do(func() {}) }

// read runs a function on the file as of the last commit. Bytes from the file are valid only until it returns.
// It needs a timeout too, since a commit that stalls may hold a lock that reads need.
func (s *Store) read(use func(*transaction) error) error {
	j := newJob(use)
	go func() { j.result <- s.inTransaction(false, j.run) }()
	return s.await(j, s.timeout())
}

// write returns once a change is on disk, or has failed. After a timeout the change may or may not count.
//
// The change must return any error before it changes anything, since the other writes of its batch are
// committed all the same. Such a refusal waits for the commit too, since it may rest on one of those writes.
func (s *Store) write(change func(*transaction) error) error {
	return s.writeUntil(s.timeout(), change)
}

// writeUntil is write with a timeout of the caller's, which may be nil for none.
func (s *Store) writeUntil(timeout <-chan time.Time, change func(*transaction) error) error {
	j := newJob(change)
	select {
	case s.writes <- j:
		return s.await(j, timeout)
	case <-timeout:
		return s.errStalled()
	case <-s.closing.Done():
		return unavailable(errClosed)
	case <-s.Broken():
		return unavailable(context.Cause(s.intact))
	}
}

func (s *Store) await(j *job, timeout <-chan time.Time) error {
	select {
	case err := <-j.result:
		return err
	case <-timeout:
		j.giveUp()
		return s.errStalled()
	}
}

func (s *Store) timeout() <-chan time.Time {
	if s.config.Timeout == 0 {
		return nil
	}
	return time.After(s.config.Timeout)
}

// isStalled reports whether the commit in progress has outlasted the timeout.
func (s *Store) isStalled() bool {
	start := s.commitStart.Load()
	return start != nil && s.config.Timeout > 0 && time.Since(*start) >= s.config.Timeout
}

func (s *Store) errStalled() error {
	return unavailable(fmt.Errorf("its disk has not answered for %v", s.config.Timeout))
}
