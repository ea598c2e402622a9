package filestore

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"golang.org/x/text/unicode/norm"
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
				!strings.Contains(err.Error(), "the newest backup is "+filepath.Join(config.BackupDir, "games-20000101T000100Z-")) {
				t.Errorf("got %v, want %s", err, step.cause)
			}
		}
		expectFiles(t, filepath.Dir(config.Path))
	})
}

func TestLostFileIsNotToldToRestoreAnotherStoresBackup(t *testing.T) {
	config := configWithBackups(t)
	refusalBeside := func(names ...string) string {
		for _, name := range names {
			check(t, os.WriteFile(filepath.Join(config.BackupDir, name), nil, ownerOnly), nil)
		}
		_, err := Open(config)
		check(t, err, errLost)
		return err.Error()
	}
	const older, newer, other = "games-20000101T000000Z-aaaaaaaa.db", "games-20000102T000000Z-aaaaaaaa.db", "games-20000103T000000Z-bbbbbbbb.db"
	if got := refusalBeside(older, newer); !strings.Contains(got, "unless another store") || !strings.HasSuffix(got, newer) {
		t.Error(got)
	}
	got := refusalBeside(other)
	if !strings.Contains(got, "several stores") || !strings.Contains(got, newer) || !strings.Contains(got, other) ||
		strings.Contains(got, older) || strings.Contains(got, "the newest backup is") {
		t.Error(got)
	}
}

func TestNamedBackupFolderMustExist(t *testing.T) {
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

func configWithDefaultFolder(t *testing.T) Config {
	config := configWithBackups(t)
	config.BackupDir = ""
	return config
}

func TestDefaultFolderIsPrivateAndComesBackIfItIsDeleted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithDefaultFolder(t)
		dir := config.Path + ".backups"
		run(t, config, func(*Store) {
			check(t, os.RemoveAll(dir), nil)
			time.Sleep(time.Minute)
		})
		expectFiles(t, dir, "games-20000101T000100Z-*.db")
		if mode := must(os.Stat(dir)).Mode().Perm(); mode != 0o700 && runtime.GOOS != "windows" {
			t.Errorf("its mode is %v", mode)
		}
	})
}

func TestRefusedStartCreatesNeitherFileNorFolder(t *testing.T) {
	for name, cure := range map[string]string{"games.db": "choose another name", "games.db.backups": "-backup-dir"} {
		config := configWithDefaultFolder(t)
		dir := filepath.Dir(config.Path)
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("in the way"), ownerOnly), nil)
		if _, err := Open(config); err == nil || !strings.Contains(err.Error(), cure) {
			t.Errorf("%s: %v", name, err)
		}
		expectFiles(t, dir, name)
	}
}

func TestNewestBackupsAndTheLastOfEachDayAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		for week := range 8 { // a club that meets once a week: days without a backup do not count
			minutes := 1
			if week == 7 {
				minutes = 8
			}
			run(t, config, sleep(time.Duration(minutes)*time.Minute))
			time.Sleep(7*24*time.Hour - time.Minute)
		}
		var want []string
		for _, day := range []string{"0108", "0115", "0122", "0129", "0205", "0212"} {
			want = append(want, "games-2000"+day+"T000100Z-*.db")
		}
		for minute := 2; minute <= 8; minute++ {
			want = append(want, fmt.Sprintf("games-20000219T00%02d00Z-*.db", minute))
		}
		expectFiles(t, config.BackupDir, want...)
	})
}

// lastSeven are the backups that a store of some name keeps after nine minutes.
func lastSeven(stem, extension string) (names []string) {
	for minute := 3; minute <= 9; minute++ {
		names = append(names, fmt.Sprintf("%s-20000101T00%02d00Z-*%s", stem, minute, extension))
	}
	return names
}

func TestStoreDeletesOnlyItsOwnFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		s := must(Open(config))
		check(t, s.Close(), nil)
		own := s.backups.owner
		others := []string{
			"games-19990101T000000Z.db", "games-19990101T000100Z.db", "games.db.owner-0123456789abcdef", "games-old.db",
			"games-19990101T000000Z-00000000.db", "games-19990101T000100Z-00000000.db", "games-unfinished-00000000.db.tmp1",
			"games-29990101T000000Z-" + own + ".db", "games-19990101T000000Z-" + own + ".db.gz", "copy-19990101T000000Z-" + own + ".db",
		}
		for _, name := range append(others, "games-unfinished-"+own+".db.tmp1") {
			check(t, os.WriteFile(filepath.Join(config.BackupDir, name), nil, ownerOnly), nil)
		}
		run(t, config, sleep(9*time.Minute))
		want := lastSeven("games", ".db")
		for _, name := range others {
			want = append(want, ownerInName.ReplaceAllString(name, "Z-*"))
		}
		expectFiles(t, config.BackupDir, want...)
	})
}

func TestStoreThatIsRestoredOverAnotherStartsAndKeepsItsBackups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		run(t, config, sleep(0))
		check(t, os.WriteFile(config.Path, sample(t), ownerOnly), nil)
		run(t, config, sleep(9*time.Minute))
		expectFiles(t, config.BackupDir, append(lastSeven("games", ".db"), "games-20000101T000000Z-*.db")...)
	})
}

func TestListingThatLagsBehindCausesNoExtraBackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := must(Open(configWithBackups(t)))
		var stale []os.DirEntry
		s.backups.readDir = func(dir string) (listed []os.DirEntry, err error) {
			listed = stale
			stale, err = os.ReadDir(dir)
			return listed, err
		}
		log := start(s)
		time.Sleep(9*time.Minute + time.Second)
		check(t, s.Close(), nil)
		expectFiles(t, s.backups.dir, append(lastSeven("games", ".db"), "games-20000101T000200Z-*.db")...)
		if log.Len() > 0 {
			t.Error(log)
		}
	})
}

func TestAnyNameIsPrunedAlike(t *testing.T) {
	for _, name := range []string{"Schüler.db", norm.NFD.String("Schüler.db"), "games", "games.db.db", "a-2 [x].db"} {
		synctest.Test(t, func(t *testing.T) {
			config := configWithBackups(t)
			config.Path = filepath.Join(t.TempDir(), name)
			run(t, config, func(*Store) {
				for range 9 {
					decomposeNames(t, config.BackupDir)
					time.Sleep(time.Minute)
					synctest.Wait()
				}
			})
			decomposeNames(t, config.BackupDir)
			extension := filepath.Ext(name)
			expectFiles(t, config.BackupDir, lastSeven(norm.NFD.String(strings.TrimSuffix(name, extension)), extension)...)
		})
	}
}

// decomposeNames does to a folder what some file systems of macOS do.
func decomposeNames(t *testing.T, dir string) {
	for _, file := range must(os.ReadDir(dir)) {
		check(t, os.Rename(filepath.Join(dir, file.Name()), filepath.Join(dir, norm.NFD.String(file.Name()))), nil)
	}
}

func TestCopyAndSyncTakesEveryPiece(t *testing.T) {
	for _, size := range []int{1, pieceBytes, 2*pieceBytes + 1} {
		file, content := must(os.CreateTemp(t.TempDir(), "")), bytes.Repeat([]byte{'x'}, size)
		defer file.Close()
		if err := copyAndSync(file, bytes.NewReader(content)); err != nil || !bytes.Equal(must(os.ReadFile(file.Name())), content) {
			t.Errorf("%d bytes are not copied whole: %v", size, err)
		}
		broken := io.MultiReader(bytes.NewReader(content), iotest.ErrReader(errClosed))
		if err := copyAndSync(file, broken); !errors.Is(err, errClosed) {
			t.Errorf("a read that fails after %d bytes gives %v", size, err)
		}
	}
}
