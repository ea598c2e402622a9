package filestore

import (
	"bytes"
	"errors"
	"log/slog"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	"github.com/google/uuid"

	"golang.org/x/sys/unix"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

// failSyncs fails the syncs of bbolt's commits.
func failSyncs() error { return failSystemCall(unix.SYS_FDATASYNC) }

// failSystemCall makes the kernel fail every such call by this goroutine from now on. Its thread ends with it.
func failSystemCall(number uint32) error {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the number of the system call
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: number, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EIO)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		return errno
	}
	return nil
}

// Killing a process loses nothing that it has written, synced or not. But a write
// that succeeds while no sync can was acknowledged without one.
func TestNoWriteIsAcknowledgedWithoutASync(t *testing.T) {
	ctx, s := t.Context(), openAt(t, newPath(t), 1<<20)
	id, challenge := storetest.Create(t, s, endless), storetest.OpenChallenge(t, s, rules.ChallengeOptions{})
	check(t, s.write(func(*transaction) error { return failSyncs() }), nil)

	_, _, createErr := s.Create(ctx, storetest.NewState(must(rules.NewGame(endless)), time.Hour))
	_, _, openErr := s.CreateChallenge(ctx, storetest.NewChallenge(t, rules.ChallengeOptions{}, time.Hour))
	_, _, joinErr := s.UpdateChallenge(ctx, challenge.ID, uuid.New(), storetest.Join("Ada"))
	for i, err := range []error{createErr, openErr, joinErr, guessIn(t, s, id, "2")(), s.Delete(ctx, id), s.Ping(ctx)} {
		if !errors.Is(err, store.ErrUnavailable) || !errors.Is(err, unix.EIO) {
			t.Errorf("write %d: %v", i+1, err)
		}
	}
	if played := must(s.Get(ctx, id)).Game.Played(); played != 0 {
		t.Errorf("%d guesses were played", played)
	}
}

func TestFailedSweepIsLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := run(t, configFor(newPath(t)), func(s *Store) {
			storetest.CreateFor(t, s, endless, time.Second)
			check(t, s.write(func(*transaction) error { return failSyncs() }), nil)
			time.Sleep(time.Minute)
		})
		if !strings.Contains(log, `level=ERROR msg="the sweep of expired games failed"`) {
			t.Error(log)
		}
	})
}

func TestBackupThatCannotSyncOrListFailsAndDeletesNothing(t *testing.T) {
	for name, systemCall := range map[string]uint32{"sync": unix.SYS_FSYNC, "list": unix.SYS_GETDENTS64} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				config := configWithBackups(t)
				run(t, config, sleep(newestKept*time.Minute))
				list := func() string { return strings.Join(must(filepath.Glob(filepath.Join(config.BackupDir, "*"))), " ") }
				before, s := list(), must(Open(config))
				time.Sleep(time.Minute)

				var log bytes.Buffer
				go func() {
					if err := failSystemCall(systemCall); err != nil {
						t.Error(err)
					}
					s.backUpIfDue(slog.New(slog.NewTextHandler(&log, nil)))
				}()
				synctest.Wait()
				if after := list(); after != before || !strings.Contains(log.String(), `level=ERROR msg="the backup failed"`) || time.Since(s.LastBackup()) != time.Minute {
					t.Errorf("the folder went from %s to %s, with a last backup of %v\n%s", before, after, s.LastBackup(), &log)
				}
				check(t, s.Close(), nil)
			})
		})
	}
}

func TestBackupsGoOnWhileCommitsFail(t *testing.T) {
	eachRoute(t, func(t *testing.T, config Config, _ bool) {
		run(t, config, func(s *Store) {
			id := storetest.Create(t, s, endless)
			check(t, s.write(func(*transaction) error { return failSyncs() }), nil)
			check(t, guessIn(t, s, id, "2")(), store.ErrUnavailable)
			time.Sleep(time.Minute)
		})
		expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db", "games-20000101T000100Z-*.db")
	})
}
