package filestore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// errLost keeps a club whose file has gone from playing on in an empty store, unawares.
const errLost unsoundError = "it is missing or empty, though there are backups of its name; " +
	"copy one in its place, or to start afresh choose another name or move the backups away"

// Opening is what Open has found, for the log.
type Opening struct {
	FullPath   string
	Created    bool  // the store is new
	LiveGames  int   // that have not expired
	NotPrivate error // why the file could not be made private, or nil
}

// Opening returns what Open has found.
func (s *Store) Opening() Opening { return s.atOpen }

// Open checks the whole file and opens it, or creates it. If the file or the backup
// folder cannot be used, the error says why in one line, and the file is left as it was.
func Open(config Config) (*Store, error) {
	s := &Store{
		config:      config,
		backups:     backupFolderOf(config),
		stopBackups: make(chan chan<- error, 1),
		writes:      make(chan *job),
	}
	s.intact, s.markBroken = context.WithCancelCause(context.Background())
	s.closing, s.markClosing = context.WithCancel(context.Background())

	backups, err := s.listBackups()
	if err != nil {
		return nil, s.unusableBackupFolder(err)
	}
	report, err := s.inspectBeside(backups)
	if err != nil {
		return nil, s.unusableFile(err)
	}
	if s.makesBackups() {
		if err := s.backups.prepare(); err != nil {
			return nil, s.unusableBackupFolder(err)
		}
	}
	if s.db, err = openFile(config.Path, report.isEmpty); err != nil {
		return nil, s.unusableFile(err)
	}
	if err := s.takeOver(report, backups); err != nil {
		_ = s.db.Close()
		return nil, s.unusableFile(err)
	}
	s.background.Go(s.commitUntilClosed)
	return s, nil
}

// listBackups returns those of any store of this name, oldest first.
func (s *Store) listBackups() ([]backup, error) {
	if !s.makesBackups() {
		return nil, nil
	}
	backups, _, err := s.backups.list()
	if s.backups.isDefault && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return backups, err
}

// inspectBeside is inspect for a file that may have backups. It names the newest if that is the cure.
func (s *Store) inspectBeside(backups []backup) (checkReport, error) {
	report, err := inspect(s.config.Path)
	err = explain(err)
	if len(backups) == 0 {
		return report, err
	}
	if err == nil && report.isEmpty {
		err = errLost
	}
	if _, isUnsound := errors.AsType[unsoundError](err); isUnsound {
		err = fmt.Errorf("%w; %s", err, s.backups.describeNewest(backups))
	}
	return report, err
}

// takeOver makes the store ready to use the file that it has just opened.
func (s *Store) takeOver(report checkReport, backups []backup) error {
	if err := s.file.note(s.db); err != nil {
		return err
	}
	key, err := s.DailyKey(context.Background())
	if err != nil {
		return err
	}
	s.backups.owner = ownerOf(key)
	if own := s.backups.ownUpTo(time.Now(), backups); len(own) > 0 {
		s.lastBackup.Store(&own[len(own)-1])
	}
	fullPath, err := filepath.Abs(s.config.Path)
	if err != nil {
		return err
	}
	notPrivate := explain(os.Chmod(s.config.Path, ownerOnly))
	s.atOpen = Opening{
		FullPath:   fullPath,
		Created:    report.isEmpty,
		LiveGames:  report.liveGames,
		NotPrivate: notPrivate,
	}

	// The file grows in steps of this size.
	s.db.AllocSize = min(s.db.AllocSize, int(s.config.Budget/8))
	// A crash may have left some copies.
	s.removeCopies()
	// A full disk does not stop the start, and Ping reports it.
	_ = s.commit(func(tx *transaction) { tx.correctBytes(report) })
	return nil
}

func (s *Store) unusableFile(cause error) error {
	return fmt.Errorf("cannot use %q: %w", s.config.Path, cause)
}

func (s *Store) unusableBackupFolder(cause error) error {
	return fmt.Errorf("cannot keep backups in %q: %w; "+
		"set -backup-dir to a folder that exists and can be written, or to off", s.backups.dir, explain(cause))
}
