package filestore

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"codebreaker/internal/rules"
	"codebreaker/internal/store/record"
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
	s, err := Open(config)
	check(t, err, nil)
	log := start(s)
	use(s)
	synctest.Wait()
	check(t, s.Close(), nil)
	return log.String()
}

// start is for a test that closes the store itself.
func start(s *Store) (log *bytes.Buffer) {
	log = new(bytes.Buffer)
	s.StartMaintenance(slog.New(slog.NewTextHandler(log, nil)))
	synctest.Wait()
	return log
}

func sleep(d time.Duration) func(*Store) { return func(*Store) { time.Sleep(d) } }

var ownerInName = regexp.MustCompile(`Z-[0-9a-f]{8}`)

// expectFiles takes names with * for the owner, which is random.
func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	for _, file := range must(os.ReadDir(dir)) {
		got = append(got, ownerInName.ReplaceAllString(file.Name(), "Z-*"))
	}
	slices.Sort(got)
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

			path := filepath.Join(config.BackupDir, "games-20000101T000100Z-"+s.backups.owner+".db")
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
		expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db", "games-20000101T000100Z-*.db", "games-20000101T010110Z-*.db")
	})
}

func TestFailedBackupIsLoggedAndTriedAgainSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		config.BackupEvery = 10 * time.Minute
		log := run(t, config, func(s *Store) {
			check(t, os.Rename(config.BackupDir, config.BackupDir+"-away"), nil)
			time.Sleep(10*time.Minute + 10*time.Second)
			storetest.Create(t, s, endless)
			time.Sleep(30 * time.Second)
			check(t, os.Mkdir(config.BackupDir, 0o700), nil)
			time.Sleep(time.Minute)
		})
		expectFiles(t, config.BackupDir, "games-20000101T001100Z-*.db")
		if strings.Count(log, `level=ERROR msg="the backup failed"`) != 2 {
			t.Error(log)
		}
	})
}

func TestStopBacksUpTheLastMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := must(Open(configWithBackups(t)))
		s.backups.createTemp = func(dir, pattern string) (*os.File, error) {
			time.Sleep(3 * time.Second) // so that the backup of the start is still under way at the stop
			return os.CreateTemp(dir, pattern)
		}
		log := start(s)
		id := storetest.Create(t, s, endless)
		s.BackUpBeforeStop(slog.New(slog.NewTextHandler(log, nil)), 8*time.Second)
		check(t, s.Close(), nil)

		expectFiles(t, s.backups.dir, "games-20000101T000000Z-*.db", "games-20000101T000003Z-*.db")
		_, path, _ := strings.Cut(strings.TrimSpace(log.String()), `level=INFO msg="made a backup" file=`)
		_, err := openAt(t, path, 1<<20).Get(t.Context(), id)
		check(t, err, nil)
	})
}

func TestClockThatIsSetBackPutsOffNoBackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		run(t, config, func(s *Store) {
			s.lastBackup.Store(&backup{time: time.Now().AddDate(1, 0, 0)})
			time.Sleep(40 * time.Second)
		})
		expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db", "games-20000101T000030Z-*.db")
	})
}

// eachRoute runs a test with a copy beside the store, and again where none can be made.
func eachRoute(t *testing.T, test func(t *testing.T, config Config, isDirect bool)) {
	for name, isDirect := range map[string]bool{"by a local copy": false, "directly": true} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				config := configWithBackups(t)
				if isDirect {
					check(t, os.MkdirAll(config.Path+".backup.tmp/in the way", 0o700), nil)
				}
				test(t, config, isDirect)
			})
		})
	}
}

// flipBit flips the last bit of a text, wherever it stands in the file of an open store.
func flipBit(t *testing.T, s *Store, text []byte) {
	flipped := bytes.Clone(text)
	flipped[len(flipped)-1] ^= 1
	check(t, overwrite(s.config.Path, bytes.ReplaceAll(must(os.ReadFile(s.config.Path)), text, flipped)), nil)
}

func TestDamageThatABackupFindsBreaksTheStore(t *testing.T) {
	skipOnWindows(t)
	for name, textToDamage := range map[string]func(*Store) []byte{
		"an id": func(s *Store) []byte {
			id := storetest.Create(t, s, endless)
			return append([]byte{byte(games)}, id[:]...)
		},
		"the daily key": func(s *Store) []byte { return record.EncodeKey(must(s.DailyKey(t.Context()))) },
		"the version":   func(*Store) []byte { return []byte("version\x01") },
	} {
		t.Run(name, func(t *testing.T) {
			eachRoute(t, func(t *testing.T, config Config, _ bool) {
				s := must(Open(config))
				start(s)
				flipBit(t, s, textToDamage(s))
				time.Sleep(70 * time.Second)
				expectBroken(t, s, "it is damaged")
				expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db")
			})
		})
	}
}

func TestBackupCorrectsTheCountOfBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run(t, configWithBackups(t), func(s *Store) {
			storetest.Create(t, s, endless)
			check(t, s.write(func(tx *transaction) error { tx.addUsage(usage{bytes: 1 << 40}); return nil }), nil)
			if time.Sleep(70 * time.Second); s.Bytes() != 400 {
				t.Errorf("%d bytes are counted", s.Bytes())
			}
		})
	})
}

func TestBackupsOfABusyStoreAreSound(t *testing.T) {
	eachRoute(t, func(t *testing.T, config Config, isDirect bool) {
		log := run(t, config, func(s *Store) {
			for range 5 {
				time.Sleep(time.Minute) // so that these writes race with a backup
				for range 20 {
					id := storetest.CreateFor(t, s, endless, 90*time.Second)
					check(t, guessIn(t, s, id, "2")(), nil)
				}
			}
		})
		backups := must(filepath.Glob(filepath.Join(config.BackupDir, "*.db")))
		for _, path := range backups {
			if report, err := checkFile(path); err != nil || report.isEmpty || report.missingBytes != 0 {
				t.Errorf("%s: %+v, %v", path, report, err)
			}
		}
		if len(backups) != 6 || strings.Contains(log, "ERROR") || strings.Contains(log, "play may wait for this backup") != isDirect {
			t.Errorf("%d backups\n%s", len(backups), log)
		}
	})
}

// On the fake clock, whatever waits for the folder ends the test as a deadlock.
func TestNothingWaitsForAFolderThatHangs(t *testing.T) {
	eachRoute(t, func(t *testing.T, config Config, isDirect bool) {
		config.Budget = 100_000
		s, testEnded := must(Open(config)), make(chan struct{})
		defer close(testEnded)
		s.backups.createTemp = func(string, string) (*os.File, error) {
			<-testEnded
			return nil, os.ErrDeadlineExceeded
		}
		warnings := make(chan string, 2)
		s.StartMaintenance(slog.New(slog.NewTextHandler(lineWriter(warnings), nil)))
		if isDirect {
			<-warnings
		}
		if warning := <-warnings; !strings.Contains(warning, "its folder is slow or hangs") {
			t.Error(warning)
		}
		if !isDirect {
			s.db.NoSync = true
			fill(t, s) // which makes the file grow many times
		}
		if check(t, s.Ping(t.Context()), nil); !s.LastBackup().IsZero() {
			t.Errorf("the last backup is of %v", s.LastBackup())
		}
		stop := time.Now()
		s.BackUpBeforeStop(slog.New(slog.NewTextHandler(lineWriter(warnings), nil)), 8*time.Second)
		if line := <-warnings; !strings.Contains(line, `level=ERROR msg="the backup failed"`) || time.Since(stop) != 8*time.Second {
			t.Errorf("after %v: %s", time.Since(stop), line)
		}
		check(t, s.Close(), nil)
		if !isDirect {
			expectFiles(t, filepath.Dir(config.Path), "games.db")
		}
	})
}

type lineWriter chan<- string

func (w lineWriter) Write(line []byte) (int, error) {
	w <- string(line)
	return len(line), nil
}

// A file that is never opened again needs neither mmap nor locks.
func TestBackupIsNotReadBack(t *testing.T) {
	skipOnWindows(t)
	eachRoute(t, func(t *testing.T, config Config, _ bool) {
		s := must(Open(config))
		s.backups.createTemp = func(dir, pattern string) (*os.File, error) {
			file := must(os.CreateTemp(dir, pattern))
			locker := must(bbolt.Open(file.Name(), ownerOnly, nil))
			t.Cleanup(func() { _ = locker.Close() })
			return file, nil
		}
		start(s)
		check(t, s.Close(), nil)
		expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db")
	})
}

func TestStartRemovesTheCopiesThatACrashLeft(t *testing.T) {
	path := newPath(t)
	check(t, os.WriteFile(path+".backup.tmp", []byte("whole"), ownerOnly), nil)
	check(t, os.WriteFile(path+".compact.tmp", []byte("half"), ownerOnly), nil)
	openAt(t, path, 1<<20)
	expectFiles(t, filepath.Dir(path), "games.db")
}
