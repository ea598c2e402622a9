package filestore

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	backupsKept = 7
	timeInName  = "20060102T150405Z"
	// maxBackupPause bounds the wait after a failure. It also lets the store notice a changed clock or an emptied folder.
	maxBackupPause = 30 * time.Second
)

// backupFolder holds backups, which are named after the store's file and their time: games-20261226T190400Z.db.
type backupFolder struct{ dir, prefix, extension string }

func backupFolderOf(config Config) backupFolder {
	extension := filepath.Ext(config.Path)
	return backupFolder{config.BackupDir, strings.TrimSuffix(filepath.Base(config.Path), extension) + "-", extension}
}

func (f backupFolder) pathAt(t time.Time) string {
	return filepath.Join(f.dir, f.prefix+t.UTC().Format(timeInName)+f.extension)
}

func (f backupFolder) unfinishedPath() string {
	return filepath.Join(f.dir, f.prefix+"unfinished"+f.extension+".tmp")
}

func (f backupFolder) checkWritable() error {
	if f.dir == "" {
		return nil
	}
	file, err := os.CreateTemp(f.dir, "")
	if err != nil {
		return err
	}
	return cmp.Or(file.Close(), os.Remove(file.Name()))
}

// times lists the backups, oldest first. It leaves out names in the future, which a wrong clock has made.
func (f backupFolder) times() (times []time.Time, err error) {
	if f.dir == "" {
		return nil, nil
	}
	files, err := os.ReadDir(f.dir) // sorted by name, and so by time
	for _, file := range files {
		t, parseErr := time.Parse(timeInName, strings.TrimSuffix(strings.TrimPrefix(file.Name(), f.prefix), f.extension))
		if parseErr == nil && file.Name() == filepath.Base(f.pathAt(t)) && !file.IsDir() && !t.After(time.Now()) {
			times = append(times, t)
		}
	}
	return times, err
}

// newest is zero if there is no backup.
func (f backupFolder) newest() (time.Time, error) {
	times, err := f.times()
	if len(times) == 0 {
		return time.Time{}, err
	}
	return times[len(times)-1], err
}

func (f backupFolder) prune() error {
	times, err := f.times()
	for _, t := range times[:max(0, len(times)-backupsKept)] {
		err = cmp.Or(err, os.Remove(f.pathAt(t)))
	}
	return err
}

// LastBackup is the time of the newest backup in the folder, or zero.
func (s *Store) LastBackup() time.Time {
	newest, _ := s.backups.newest() // a folder that cannot be read has none to offer
	return newest
}

// backUpIfDue returns how long to wait until the next call.
func (s *Store) backUpIfDue(logger *slog.Logger) (pause time.Duration) {
	if wait := time.Until(s.LastBackup().Add(s.config.BackupEvery)); wait > 0 {
		return min(wait, maxBackupPause)
	}
	switch err := s.backUp(); {
	case err == nil:
		return 0
	case !errors.Is(err, errClosed):
		logger.Error("the backup failed", "error", err)
	}
	return min(s.config.BackupEvery, maxBackupPause)
}

// backUp gives a copy its name only once it is whole, synced and checked.
func (s *Store) backUp() error {
	now, unfinished := time.Now(), s.backups.unfinishedPath()
	_ = os.Remove(unfinished) // a crash may have left one
	defer os.Remove(unfinished)
	if err := s.copyTo(unfinished); err != nil {
		return err
	}
	if _, err := checkFile(unfinished); err != nil {
		return fmt.Errorf("the copy fails the check, so the store's own file may be damaged: %w", err)
	}
	// A write that changes nothing still makes sure that the copy came from this store's file.
	if err := s.write(func(*transaction) error { return nil }); err != nil {
		return err
	}
	if err := os.Rename(unfinished, s.backups.pathAt(now)); err != nil {
		return err
	}
	syncFolder(s.backups.dir)
	return s.backups.prune()
}

func (s *Store) copyTo(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	// The transaction ends before the sync, since a write that must grow the file waits for it.
	err = s.read(func(tx *transaction) error {
		_, err := tx.WriteTo(file)
		return err
	})
	return cmp.Or(err, file.Sync(), file.Close())
}
