package filestore

import (
	"fmt"
	"log/slog"
	"time"
)

const (
	// maxBackupPause bounds the wait after a failure. It also lets the store notice a changed clock.
	maxBackupPause = 30 * time.Second
	// slowBackup is how long a backup may take before the log says so. A folder that hangs gives no error.
	slowBackup = time.Minute
)

func (s *Store) makesBackups() bool { return s.config.BackupEvery > 0 }

// LastBackup is the time of this store's newest backup, or zero.
func (s *Store) LastBackup() time.Time {
	if last := s.lastBackup.Load(); last != nil {
		return last.time
	}
	return time.Time{}
}

// BackUpBeforeStop makes the last backup of this run, after any that is under way. It
// follows StartMaintenance, waits for no longer than the timeout, and logs how it went.
func (s *Store) BackUpBeforeStop(logger *slog.Logger, timeout time.Duration) {
	if !s.makesBackups() {
		return
	}
	result := make(chan error, 1)
	s.stopBackups <- result
	var err error
	select {
	case err = <-result:
	case <-time.After(timeout):
		err = fmt.Errorf("it was not done within %v of the stop", timeout)
	}
	if err != nil {
		logger.Error("the backup failed", "error", err)
		return
	}
	logger.Info("made a backup", "file", s.lastBackup.Load().path)
}

// backUpUntilStopped makes all backups, so that no two run at once.
func (s *Store) backUpUntilStopped(logger *slog.Logger) {
	for {
		select {
		case <-time.After(s.backUpIfDue(logger)):
		case result := <-s.stopBackups:
			result <- s.backUp(logger)
			return
		case <-s.closing.Done():
			return
		}
	}
}

// backUpIfDue returns how long to wait until the next call, which is never 0.
func (s *Store) backUpIfDue(logger *slog.Logger) (pause time.Duration) {
	// The age is negative if the clock has been set back, and then says nothing.
	age := time.Since(s.LastBackup())
	if 0 <= age && age < s.config.BackupEvery {
		return min(s.config.BackupEvery-age, maxBackupPause)
	}
	warning := time.AfterFunc(slowBackup, func() {
		logger.Warn("the backup is taking long; its folder is slow or hangs")
	})
	defer warning.Stop()
	if err := s.backUp(logger); err != nil && s.closing.Err() == nil {
		logger.Error("the backup failed", "error", err)
	}
	return min(s.config.BackupEvery, maxBackupPause)
}

// backUp writes a backup, and only then deletes the outdated ones.
func (s *Store) backUp(logger *slog.Logger) error {
	if s.closing.Err() != nil { // a stop's backup may have waited behind one that hung
		return errClosed
	}
	if err := s.backups.createIfDefault(); err != nil {
		return err
	}
	listed, unfinished, err := s.backups.list()
	if err != nil {
		return err
	}
	_ = removeAll(unfinished) // left by a crash or a stop
	_ = s.sweep()             // so that nothing that has expired is backed up. The regular sweep logs a failure
	newest := s.backups.backupAt(time.Now())
	if err := s.writeBackup(newest, logger); err != nil {
		return err
	}
	s.lastBackup.Store(&newest)
	own := s.backups.ownUpTo(newest.time.Add(-time.Second), listed) // one of the same second has been replaced
	own = append(own, newest)
	if err := removeAll(outdated(own)); err != nil {
		logger.Error("cannot delete an outdated backup", "error", err)
	}
	return nil
}
