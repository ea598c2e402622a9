package filestore

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLostOrUnsoundFileBesideBackupsNamesTheNewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		run(t, config, sleep(time.Minute))
		for _, step := range []struct {
			harm  func() error
			cause string
		}{
			{func() error { return os.Truncate(config.Path, int64(2*pageSize)) }, "truncated"},
			{func() error { return os.Truncate(config.Path, 0) }, "missing or empty"},
			{func() error { return os.Remove(config.Path) }, "missing or empty"},
		} {
			check(t, step.harm(), nil)
			if _, err := Open(config); err == nil || !strings.Contains(err.Error(), step.cause) ||
				!strings.HasSuffix(err.Error(), filepath.Join(config.BackupDir, "games-20000101T000100Z.db")) {
				t.Errorf("got %v, want %s", err, step.cause)
			}
		}
		expectFiles(t, filepath.Dir(config.Path))
	})
}

func TestBackupFolderMustExist(t *testing.T) {
	config := configWithBackups(t)
	config.BackupDir = filepath.Join(config.BackupDir, "missing")
	if _, err := Open(config); err == nil || !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "cannot keep backups in") {
		t.Error(err)
	}
	expectFiles(t, filepath.Dir(config.Path))
}

func TestBackupInTheFutureStopsANewStore(t *testing.T) {
	config := configWithBackups(t)
	backup := filepath.Join(config.BackupDir, "games-29990101T000000Z.db")
	check(t, os.WriteFile(backup, sample(t), ownerOnly), nil)
	if _, err := Open(config); !errors.Is(err, errLost) || !strings.HasSuffix(err.Error(), backup) {
		t.Error(err)
	}
}

func markersIn(dir string) []string { return must(filepath.Glob(filepath.Join(dir, "*.owner-*"))) }

func TestSecondStoreOfOneNameIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := configWithBackups(t)
		run(t, first, sleep(0))
		second, marker := first, markersIn(first.BackupDir)[0]
		second.Path = fileWith(t, sample(t))

		_, err := Open(second)
		if err == nil || !strings.Contains(err.Error(), "another store named games.db") || !strings.Contains(err.Error(), marker) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line that names the marker", err)
		}
		if !bytes.Equal(must(os.ReadFile(second.Path)), sample(t)) {
			t.Error("the refused file has changed")
		}

		// Without a marker the folder is as the released server leaves it.
		check(t, os.Remove(marker), nil)
		run(t, second, sleep(time.Minute))
		expectFiles(t, first.BackupDir, "games-20000101T000000Z.db", "games-20000101T000100Z.db")
		if _, err := Open(first); err == nil {
			t.Error("both stores own the folder")
		}
	})
}

func TestFolderWithoutBackupsIsTakenOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		run(t, config, sleep(0))
		check(t, errors.Join(os.Remove(config.Path), os.Remove(filepath.Join(config.BackupDir, "games-20000101T000000Z.db"))), nil)
		if log := run(t, config, sleep(time.Minute)); log != "" || len(markersIn(config.BackupDir)) != 1 {
			t.Errorf("the markers are %v\n%s", markersIn(config.BackupDir), log)
		}
	})
}

func TestStoresOfOtherNamesShareAFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		for _, name := range []string{"games.db", "games", "games.db.db", "games-2.db"} {
			config.Path = filepath.Join(t.TempDir(), name)
			run(t, config, sleep(0))
		}
		expectFiles(t, config.BackupDir, "games-20000101T000000Z.db", "games-20000101T000000Z", "games.db-20000101T000000Z.db", "games-2-20000101T000000Z.db")
		if markers := markersIn(config.BackupDir); len(markers) != 4 {
			t.Error(markers)
		}
	})
}

func TestFolderThatIsTakenDuringABackupIsLeftAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		s := must(Open(config))
		const foreign = "games-20000101T000500Z.db"
		s.backups.createTemp = func(dir, pattern string) (*os.File, error) {
			for _, name := range []string{foreign, "games.db.owner-0123456789abcdef"} {
				check(t, os.WriteFile(filepath.Join(dir, name), nil, ownerOnly), nil)
			}
			return os.CreateTemp(dir, pattern)
		}
		log := start(s)
		time.Sleep(10 * time.Minute)
		synctest.Wait()
		if !s.LastBackup().IsZero() || !strings.Contains(log.String(), "another store named games.db") {
			t.Errorf("the last backup is of %v\n%s", s.LastBackup(), log)
		}
		check(t, s.Close(), nil)
		expectFiles(t, config.BackupDir, foreign)
	})
}
