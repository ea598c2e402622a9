package filestore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"codebreaker/internal/store"
)

const (
	// maxBackupPause bounds the wait after a failure. It also lets the store notice a changed clock or an emptied folder.
	maxBackupPause = 30 * time.Second
	// slowBackup is how long a backup may take before the log says so. A folder that hangs gives no error.
	slowBackup = time.Minute
)

// LastBackup is the time of this store's newest backup, or zero.
func (s *Store) LastBackup() time.Time {
	if newest := s.lastBackup.Load(); newest != nil {
		return *newest
	}
	return time.Time{}
}

// findNewestBackup tries the folder before the file is touched. It returns a path, or "" if there is no backup.
func (s *Store) findNewestBackup() (string, error) {
	if s.config.BackupDir == "" {
		return "", nil
	}
	found, err := s.backups.list()
	if err := cmp.Or(err, s.backups.checkWritable()); err != nil || len(found.backups) == 0 {
		return "", err
	}
	return s.backups.pathAt(found.backups[len(found.backups)-1]), nil
}

// prepareBackups claims the folder for the store that has just been opened.
func (s *Store) prepareBackups() error {
	if s.config.BackupDir == "" {
		return nil
	}
	key, err := s.DailyKey(context.Background())
	if err != nil {
		return err
	}
	s.backups = s.backups.ownedBy(key)
	return s.claimBackupFolder()
}

func (s *Store) unusableBackupFolder(cause error) error {
	return fmt.Errorf("cannot keep backups in %q: %w", s.config.BackupDir, explain(cause))
}

// claimBackupFolder makes sure that the folder is this store's, and notes its newest backup.
func (s *Store) claimBackupFolder() error {
	found, err := s.backups.claim()
	if err != nil {
		return err
	}
	for _, path := range found.unfinished {
		_ = os.Remove(path) // left by a crash or a stop
	}
	var newest time.Time
	if backups := found.pastBackups(); len(backups) > 0 {
		newest = backups[len(backups)-1]
	}
	s.lastBackup.Store(&newest)
	return nil
}

// backUpIfDue returns how long to wait until the next call.
func (s *Store) backUpIfDue(logger *slog.Logger) (pause time.Duration) {
	warning := time.AfterFunc(slowBackup, func() { logger.Warn("the backup is taking long; its folder is slow or hangs") })
	defer warning.Stop()

	err := s.claimBackupFolder()
	if err == nil {
		if wait := time.Until(s.LastBackup().Add(s.config.BackupEvery)); wait > 0 {
			return min(wait, maxBackupPause)
		}
		if err = s.backUp(logger); err == nil {
			return 0
		}
	}
	if s.closing.Err() == nil {
		logger.Error("the backup failed", "error", err)
	}
	return min(s.config.BackupEvery, maxBackupPause)
}

// backUp goes by way of a copy on the store's own disk. No transaction is then open while
// the folder is written, which matters because a write that grows the file waits for all of them.
func (s *Store) backUp(logger *slog.Logger) error {
	now := time.Now()
	defer s.removeLocalCopy()
	switch err := s.makeLocalCopy(); {
	case s.closing.Err() != nil:
		return errClosed
	case errors.Is(err, store.ErrUnavailable):
		return err
	case err != nil:
		s.removeLocalCopy() // at once, since it may have filled the disk
		logger.Warn("cannot copy the file beside itself, so play may wait for this backup", "error", err)
		return s.backUpDirectly(now)
	}
	file, err := os.Open(s.localCopyPath())
	if err != nil {
		return err
	}
	defer file.Close()
	return s.backups.add(now, file)
}

func (s *Store) localCopyPath() string { return s.config.Path + ".backup.tmp" }

func (s *Store) removeLocalCopy() { _ = os.Remove(s.localCopyPath()) }

// makeLocalCopy copies the file and checks the copy. Damage in a copy on the same disk is damage of the store.
func (s *Store) makeLocalCopy() error {
	file, err := os.OpenFile(s.localCopyPath(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.copyTo(file), file.Close()); err != nil {
		return err
	}
	report, err := checkFile(s.localCopyPath())
	if err != nil {
		return s.breakIfUnsound(err)
	}
	// The write also makes sure that the path still leads to this store's file.
	return s.write(func(tx *transaction) error {
		tx.correctBytes(report)
		return nil
	})
}

// backUpDirectly is for a store with no room or no right to copy its file. It checks the live
// file, inside a write because bbolt's check is not safe beside one, and streams it to the folder.
func (s *Store) backUpDirectly(now time.Time) error {
	err := s.writeUntil(nil, func(tx *transaction) error {
		_, err := checkContent(tx)
		return s.breakIfUnsound(err)
	})
	if err != nil {
		return err
	}
	// Closing the pipe ends the transaction, so that a folder that hangs cannot hold up Close.
	reader, writer := io.Pipe()
	defer reader.Close()
	stop := context.AfterFunc(s.closing, func() { _ = reader.Close() })
	defer stop()
	go func() { _ = writer.CloseWithError(s.copyTo(writer)) }()
	return s.backups.add(now, reader)
}

// copyTo has no timeout, since a large file takes long.
func (s *Store) copyTo(w io.Writer) error {
	return s.inTransaction(false, func(tx *transaction) error {
		_, err := tx.WriteTo(w)
		return err
	})
}
