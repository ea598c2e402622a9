package filestore

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
	"codebreaker/internal/store/storetest"
)

// overwrite writes over the start of a file, and keeps the rest.
func overwrite(path string, content []byte) error {
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	_, err := file.Write(content)
	return errors.Join(err, file.Close())
}

func skipOnWindows(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let an open file be harmed in this way")
	}
}

func expectBroken(t *testing.T, s *Store, cause string) {
	t.Helper()
	select {
	case <-s.Broken():
	default:
		t.Error("the store goes on")
	}
	_, _, createErr := s.Create(t.Context(), storetest.NewState(must(rules.NewGame(endless)), time.Hour))
	check(t, createErr, store.ErrUnavailable)
	check(t, s.Ping(t.Context()), store.ErrUnavailable)
	if why := fmt.Sprint(s.Close()); !strings.Contains(why, cause) || strings.Contains(why, "\n") {
		t.Errorf("got %q, want one line with %q", why, cause)
	}
}

func TestStoreBreaksWhenItLosesItsFile(t *testing.T) {
	for name, tc := range map[string]struct {
		harm  func(path string, earlier []byte) error
		cause string
	}{
		"deleted": {func(path string, _ []byte) error { return os.Remove(path) }, "deleted or moved"},
		"moved":   {func(path string, _ []byte) error { return os.Rename(path, path+".old") }, "deleted or moved"},
		"replaced": {func(path string, _ []byte) error {
			return errors.Join(os.WriteFile(path+".new", must(os.ReadFile(path)), ownerOnly), os.Rename(path+".new", path))
		}, "replaced"},
		"copied over": {overwrite, "copied over"},
		"cut short":   {func(path string, _ []byte) error { return os.Truncate(path, int64(2*pageSize)) }, "cut short"},
		"emptied":     {func(path string, _ []byte) error { return os.Truncate(path, 0) }, "cut short"},
	} {
		for _, isIdle := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", idle ", isIdle), func(t *testing.T) {
				skipOnWindows(t)
				synctest.Test(t, func(t *testing.T) {
					path := newPath(t)
					s := must(Open(configFor(path)))
					earlier := must(os.ReadFile(path))
					id := storetest.Create(t, s, endless)
					check(t, tc.harm(path, earlier), nil)
					if isIdle {
						time.Sleep(2 * watchInterval)
					} else {
						check(t, guessIn(t, s, id, "2")(), store.ErrUnavailable)
					}
					expectBroken(t, s, tc.cause)
				})
			})
		}
	}
}

func TestStoreBreaksOnADamagedPage(t *testing.T) {
	file := newClosedFile(t)
	for name, use := range map[string]func(*Store) error{
		"read":  func(s *Store) error { _, err := s.Get(t.Context(), file.ids[1]); return err },
		"write": func(s *Store) error { return guessIn(t, s, file.ids[1], "2")() },
	} {
		t.Run(name, func(t *testing.T) {
			path := fileWith(t, file.content)
			s := must(Open(configFor(path)))
			check(t, overwrite(path, file.withPageZeroed("games")), nil)
			check(t, use(s), store.ErrUnavailable)
			expectBroken(t, s, "it is damaged")
		})
	}
}

func TestFaultInADecoderIsDamage(t *testing.T) {
	skipOnWindows(t)
	file := newClosedFile(t)
	path := fileWith(t, file.content)
	s := must(Open(configFor(path)))
	check(t, s.read(func(tx *transaction) error {
		e := must(tx.get(games, file.ids[1]))
		check(t, os.Truncate(path, int64(2*pageSize)), nil)
		_, err := decode(record.DecodeHeader, file.ids[1], e.record)
		return err
	}), store.ErrUnavailable)
	expectBroken(t, s, "it is damaged")
}

func TestReadOfAFileThatWasCopiedOverIsNoFalseNotFound(t *testing.T) {
	skipOnWindows(t)
	for _, isDuringTheRead := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) { // whose clock stands still, so that only the read can notice
			path := newPath(t)
			s := must(Open(configFor(path)))
			earlier := must(os.ReadFile(path))
			id := storetest.Create(t, s, endless)
			if isDuringTheRead {
				check(t, s.read(func(*transaction) error { return overwrite(path, earlier) }), store.ErrUnavailable)
			} else {
				check(t, overwrite(path, earlier), nil)
				_, err := s.Get(t.Context(), id)
				check(t, err, store.ErrUnavailable)
			}
			expectBroken(t, s, "copied over")
		})
	}
}

func TestFileThatIsCutBackToItsFirstSizeBreaksTheStore(t *testing.T) {
	skipOnWindows(t)
	synctest.Test(t, func(t *testing.T) {
		s := must(Open(Config{Path: newPath(t), Budget: 100_000}))
		s.db.NoSync = true
		firstSize := fileSize(s)
		fill(t, s)
		check(t, os.Truncate(s.config.Path, firstSize), nil)
		time.Sleep(2 * watchInterval)
		expectBroken(t, s, "cut short")
	})
}

func TestFailureOfACommitsLastSyncBreaksTheStoreAndBlamesTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := must(Open(configFor(newPath(t))))
		// Such a commit shows in the file, though the store has not counted it.
		check(t, s.db.Update(func(*bbolt.Tx) error { return nil }), nil)
		check(t, s.breakIfUnsound(s.commitFailed(errors.New("input/output error"))), store.ErrUnavailable)
		expectBroken(t, s, "the disk failed to sync a commit (input/output error)")
	})
}
