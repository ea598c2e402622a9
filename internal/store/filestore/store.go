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
	BackupDir   string        // empty for no backups
	BackupEvery time.Duration
	Timeout     time.Duration // how long a call waits for the disk; 0 is no limit
}

// Store is a store.Store in a file.
type Store struct {
	config  Config
	db      *bbolt.DB
	created bool
	file    knownFile

	backups    backupFolder
	lastBackup atomic.Pointer[time.Time] // cached, so that a scrape of the metrics never waits for the folder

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

// Open checks the whole file and opens it, or creates it. If the file cannot be used,
// the error says why in one line, and the file is left as it was.
func Open(config Config) (*Store, error) {
	s := &Store{config: config, backups: backupFolderOf(config), writes: make(chan *job)}
	s.intact, s.markBroken = context.WithCancelCause(context.Background())
	s.closing, s.markClosing = context.WithCancel(context.Background())

	newestBackup, err := s.findNewestBackup()
	if err != nil {
		return nil, s.unusableBackupFolder(err)
	}
	report, err := s.open(newestBackup)
	if err != nil {
		return nil, fmt.Errorf("cannot use %q: %w", config.Path, err)
	}
	if err := s.prepareBackups(); err != nil {
		_ = s.db.Close()
		return nil, s.unusableBackupFolder(err)
	}
	_ = s.commit(func(tx *transaction) { tx.correctBytes(report) }) // a full disk does not stop the start, and Ping reports it
	s.background.Go(s.commitUntilClosed)
	return s, nil
}

// open takes the path of the newest backup, or "" if there is none.
func (s *Store) open(newestBackup string) (report checkReport, err error) {
	s.db, report, err = openFile(s.config.Path, newestBackup == "")
	if _, isUnsound := errors.AsType[unsoundError](err); isUnsound && newestBackup != "" {
		return report, fmt.Errorf("%w; the newest backup is %s", err, newestBackup)
	}
	if err != nil {
		return report, err
	}
	if err := s.file.note(s.db); err != nil {
		_ = s.db.Close()
		return report, err
	}
	s.created = report.isEmpty
	s.db.AllocSize = min(s.db.AllocSize, int(s.config.Budget/8)) // the file grows in steps of this size
	s.removeLocalCopy()                                          // a crash may have left one
	return report, nil
}

// Created reports whether Open has made a new store.
func (s *Store) Created() bool { return s.created }

// StartMaintenance frees what has expired, and makes backups, until the store is closed. It logs what fails.
func (s *Store) StartMaintenance(logger *slog.Logger) {
	s.background.Go(func() {
		s.repeatUntilClosed(func() time.Duration {
			if err := s.sweep(); err != nil && !errors.Is(err, errClosed) {
				logger.Error("the sweep of expired games failed", "error", err) // they are still due the next time
			}
			return store.SweepInterval(s.config.TTL)
		})
	})
	if s.config.BackupDir != "" {
		// Close does not wait for this goroutine, since the folder may hang.
		go s.repeatUntilClosed(func() time.Duration { return s.backUpIfDue(logger) })
	}
}

// repeatUntilClosed runs a task now, and again after each pause that it returns.
func (s *Store) repeatUntilClosed(task func() (pause time.Duration)) {
	for {
		select {
		case <-time.After(task()):
		case <-s.closing.Done():
			return
		}
	}
}

// Close finishes the writes in progress, and unlocks the file. It does not wait for a backup, nor for a stalled disk.
// If the store is broken, Close returns the cause instead, and waits for nothing: bbolt's locks may be held for good.
func (s *Store) Close() error {
	s.markClosing()
	closed := make(chan error, 1)
	go func() {
		s.removeLocalCopy()
		s.background.Wait()
		if s.intact.Err() == nil {
			closed <- s.db.Close()
		}
	}()
	select {
	case err := <-closed:
		return err
	case <-s.Broken():
		s.removeLocalCopy() // before the process ends
		return context.Cause(s.intact)
	case <-s.timeout():
		return s.errStalled()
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
