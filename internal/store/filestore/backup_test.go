package filestore

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"codebreaker/internal/rules"
	"codebreaker/internal/store/storetest"
)

// These tests run on a fake clock, which starts at midnight UTC on 1 January 2000.

func configWithBackups(t *testing.T) Config {
	config := configFor(newPath(t))
	config.BackupDir, config.BackupEvery = t.TempDir(), time.Minute
	return config
}

// run opens a store, uses it once its first maintenance is done, and closes it. It returns the log.
func run(t *testing.T, config Config, use func(*Store)) string {
	t.Helper()
	var log bytes.Buffer
	s, err := Open(config)
	check(t, err, nil)
	s.StartMaintenance(slog.New(slog.NewTextHandler(&log, nil)))
	synctest.Wait()
	use(s)
	synctest.Wait()
	check(t, s.Close(), nil)
	return log.String()
}

func sleep(d time.Duration) func(*Store) { return func(*Store) { time.Sleep(d) } }

func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	for _, file := range must(os.ReadDir(dir)) {
		got = append(got, file.Name())
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestBackupIsAPrivateStoreOfItsInstant(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		run(t, config, func(s *Store) {
			id := storetest.Create(t, s, endless)
			check(t, guessIn(t, s, id, "2")(), nil)
			time.Sleep(70 * time.Second)
			check(t, guessIn(t, s, id, "3")(), nil)

			path := filepath.Join(config.BackupDir, "games-20000101T000100Z.db")
			if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" || !s.LastBackup().Equal(time.Now().Add(-10*time.Second)) {
				t.Errorf("its mode is %v, and the last backup is of %v", mode, s.LastBackup())
			}
			restored := openAt(t, path, 1<<20)
			if got := storetest.Guesses(must(restored.Get(t.Context(), id))); !slices.Equal(got, []rules.Code{"2"}) ||
				must(restored.DailyKey(t.Context())) != must(s.DailyKey(t.Context())) {
				t.Errorf("the backup has the guesses %v, or another daily key", got)
			}
		})
	})
}

func TestRestartsNeitherSkipNorAddBackups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		for range 10 {
			run(t, config, sleep(7*time.Second))
		}
		time.Sleep(time.Hour)
		run(t, config, sleep(0))
		expectFiles(t, config.BackupDir, "games-20000101T000000Z.db", "games-20000101T000100Z.db", "games-20000101T010110Z.db")
	})
}

func TestSevenBackupsAreKeptAndNoOtherFileIsTouched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		want := []string{"games-29990101T000000Z.db", "games-19990101T000000Z.db.gz", "other-19990101T000000Z.db", "19990101T000000Z", "games-old.db"}
		for _, name := range append(want, "games-unfinished.db.tmp") {
			check(t, os.WriteFile(filepath.Join(config.BackupDir, name), nil, 0o644), nil)
		}
		run(t, config, sleep(9*time.Minute))
		for _, minute := range "3456789" {
			want = append(want, "games-20000101T000"+string(minute)+"00Z.db")
		}
		expectFiles(t, config.BackupDir, want...)
	})
}

func TestFailedBackupIsLoggedAndTriedAgainSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		config.BackupEvery = 10 * time.Minute
		log := run(t, config, func(s *Store) {
			check(t, os.Rename(config.BackupDir, config.BackupDir+"-away"), nil)
			time.Sleep(10 * time.Second)
			storetest.Create(t, s, endless)
			time.Sleep(time.Minute)
			check(t, os.Mkdir(config.BackupDir, 0o700), nil)
			time.Sleep(time.Minute)
		})
		expectFiles(t, config.BackupDir, "games-20000101T000130Z.db")
		if strings.Count(log, `level=ERROR msg="the backup failed"`) != 2 {
			t.Error(log)
		}
	})
}

func TestBackupThatFailsTheCheckReplacesNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		log := run(t, config, func(s *Store) {
			check(t, s.write(func(tx *transaction) error {
				tx.addUsage(usage{games: 1})
				return nil
			}), nil)
			time.Sleep(10 * time.Minute)
		})
		expectFiles(t, config.BackupDir, "games-20000101T000000Z.db")
		if !strings.Contains(log, "the copy fails the check") {
			t.Error(log)
		}
	})
}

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
