// Package filestore keeps games and challenges in one bbolt file, for one server.
// A write returns only once it is synced to disk, and reads never wait for that.
package filestore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"codebreaker/internal/store"
)

// Config is what a Store is made from.
type Config struct {
	Path        string
	Budget      int64         // bytes
	TTL         time.Duration // of most games; it only decides how often the store looks for expired ones
	BackupDir   string        // must exist; if empty, it is Path with .backups added, which the store creates
	BackupEvery time.Duration // 0 for no backups
	Timeout     time.Duration // how long a call waits for the disk; 0 is no limit
}

// Store is a store.Store in a file.
type Store struct {
	config Config
	db     *bbolt.DB
	atOpen Opening
	file   knownFile

	backups     backupFolder
	lastBackup  atomic.Pointer[backup] // remembered, since the folder's listing may hang, or lag behind
	stopBackups chan chan<- error      // takes the one request of BackUpBeforeStop

	writes      chan *job
	commitStart atomic.Pointer[time.Time] // nil between commits
	diskFailure atomic.Pointer[error]     // from a failed commit until a probe succeeds

	intact      context.Context // ends, with the cause, when the store breaks
	markBroken  context.CancelCauseFunc
	closing     context.Context // ends when Close is called
	markClosing context.CancelFunc
	background  sync.WaitGroup
}

var errClosed = errors.New("it is closed")

// StartMaintenance frees what has expired, and makes backups, until the store is closed. It logs what fails.
func (s *Store) StartMaintenance(logger *slog.Logger) {
	s.background.Go(func() { s.sweepUntilClosed(logger) })
	if s.makesBackups() {
		go s.backUpUntilStopped(logger) // Close does not wait for this goroutine, since the folder may hang
	}
}

// Close finishes the writes in progress, and unlocks the file. It does not wait for a backup.
// Nor does it wait for a stalled disk. That loses nothing, since each acknowledged write is synced.
//
// If the store is broken, Close returns the cause and waits for nothing, since bbolt's locks may be held for good.
func (s *Store) Close() error {
	s.markClosing()
	if s.isStalled() {
		return context.Cause(s.intact)
	}
	closed := make(chan error, 1)
	go func() {
		s.removeCopies()
		s.background.Wait()
		if s.intact.Err() == nil {
			closed <- s.db.Close()
		}
	}()
	select {
	case err := <-closed:
		return err
	case <-s.Broken():
		s.removeCopies() // before the process ends
		return context.Cause(s.intact)
	case <-s.timeout():
		return nil
	}
}

// DailyKey implements store.Store.
func (s *Store) DailyKey(context.Context) (key store.SigningKey, err error) {
	err = s.read(func(tx *transaction) (err error) {
		key, err = tx.dailyKey()
		return err
	})
	return key, err
}

// Ping implements store.Store.
func (s *Store) Ping(context.Context) error {
	if failure := s.diskFailure.Load(); failure != nil {
		return *failure
	}
	if s.isStalled() {
		return s.errStalled()
	}
	return s.read(func(*transaction) error { return nil })
}

// Kind implements store.Store.
func (s *Store) Kind() string { return "file" }

// IsDurable implements store.Store.
func (s *Store) IsDurable() bool { return true }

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

func unavailable(cause error) error { return fmt.Errorf("%w: %w", store.ErrUnavailable, cause) }
