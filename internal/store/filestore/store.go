// Package filestore keeps games and challenges in one bbolt file, for one server.
// A write returns only once it is synced to disk, and reads never wait for that.
package filestore

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// Store is a store.Store in a file.
type Store struct {
	db     *bbolt.DB
	budget int64

	writes           chan write
	lastCommitFailed atomic.Bool

	closing    chan struct{}
	background sync.WaitGroup
}

// Open opens the file at path, or creates it. The games' usual ttl only decides
// how often the store looks for expired ones. If the file cannot be used, the error
// says why, and the file is left as it was.
func Open(path string, ttl time.Duration, budgetBytes int64) (*Store, error) {
	db, err := openFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot use %q: %w", path, err)
	}
	db.AllocSize = min(db.AllocSize, int(budgetBytes/8)) // the file grows in steps of this size
	s := &Store{db: db, budget: budgetBytes, writes: make(chan write), closing: make(chan struct{})}
	s.background.Go(s.commitUntilClosed)
	s.background.Go(func() { s.sweepUntilClosed(store.SweepInterval(ttl)) })
	return s, nil
}

// Close finishes the commit in progress, and unlocks the file.
func (s *Store) Close() error {
	close(s.closing)
	s.background.Wait()
	return s.db.Close()
}

// DailyKey implements store.Store.
func (s *Store) DailyKey(context.Context) (key store.SigningKey, err error) {
	err = s.read(func(tx *transaction) (err error) {
		key, err = record.DecodeKey(tx.Bucket(metaBucket).Get(dailyKeyName))
		return err
	})
	return key, err
}

// Ping implements store.Store. After a failed commit it tries one of its own, so
// that the server becomes ready again even if it is sent no other write.
func (s *Store) Ping(context.Context) error {
	if !s.lastCommitFailed.Load() {
		return nil
	}
	return s.write(func(tx *transaction) error {
		tx.changed = true
		return nil
	})
}

// Kind implements store.Store.
func (s *Store) Kind() string { return "file" }

// Games implements store.Budgeted.
func (s *Store) Games() int { return int(s.usage().games) }

// Bytes implements store.Budgeted.
func (s *Store) Bytes() int64 { return s.usage().bytes }

func (s *Store) usage() (used usage) {
	_ = s.read(func(tx *transaction) error { // a gauge has no way to report an error
		used = tx.usage()
		return nil
	})
	return used
}

// read runs a function on the file as of the last commit. Bytes from the file are valid only until it returns.
func (s *Store) read(use func(*transaction) error) error {
	tx, err := s.db.Begin(false)
	if err != nil {
		return unavailable(err)
	}
	defer func() { _ = tx.Rollback() }()
	return catchDamage(func() error { return use(&transaction{Tx: tx}) })
}

// catchDamage turns a panic into a store.ErrUnreadable. bbolt panics on a damaged
// page, and faults on a part of the mapped file that is gone.
func catchDamage(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if value := recover(); value != nil {
			err = record.Unreadable("a page of the file is damaged: %v", value)
		}
	}()
	return work()
}

func unavailable(cause error) error { return fmt.Errorf("%w: %w", store.ErrUnavailable, cause) }
