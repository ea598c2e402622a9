package filestore

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

// holdCommit keeps a commit open until release is called.
func holdCommit(s *Store) (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	go func() {
		_ = s.writeUntil(nil, func(*transaction) error {
			close(held)
			<-released
			return nil
		})
	}()
	<-held
	return func() { close(released) }
}

// inOneBatch makes the writes in one batch, in their order. It must run in a synctest bubble.
func inOneBatch(s *Store, writes ...func() error) []error {
	release, errs := holdCommit(s), make([]error, len(writes))
	var wg sync.WaitGroup
	for i, write := range writes {
		wg.Go(func() { errs[i] = write() })
		synctest.Wait()
	}
	release()
	wg.Wait()
	return errs
}

func guessIn(t *testing.T, s *Store, id uuid.UUID, guess string) func() error {
	return func() error { return storetest.Update(t, s, id, storetest.Guess(guess)) }
}

func commits(s *Store) (n int) {
	_ = s.read(func(tx *transaction) error { n = tx.ID(); return nil })
	return n
}

func TestWaitingWritesShareOneCommitAndARefusalUndoesNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openAt(t, newPath(t), 1<<20)
		id := storetest.Create(t, s, endless)
		before := commits(s)
		errs := inOneBatch(s, guessIn(t, s, id, "2"), guessIn(t, s, id, "9"), guessIn(t, s, id, "3"))
		got := storetest.Guesses(must(s.Get(t.Context(), id)))
		if errs[0] != nil || errs[1] == nil || errs[2] != nil || !slices.Equal(got, []rules.Code{"2", "3"}) || commits(s) != before+1 {
			t.Errorf("%v left %v in %d commits", errs, got, commits(s)-before)
		}
	})
}

func TestReadsDoNotWaitForACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails on a deadlock
		ctx, s := t.Context(), openAt(t, newPath(t), 1<<20)
		id, challenge := storetest.Create(t, s, endless), storetest.OpenChallenge(t, s, rules.ChallengeOptions{})
		defer holdCommit(s)()
		_, getErr := s.Get(ctx, id)
		_, peekErr := s.Peek(ctx, []uuid.UUID{id})
		_, rosterErr := s.Roster(ctx, challenge.ID)
		_, _, seatErr := s.ChallengeSeat(ctx, challenge.ID, uuid.New())
		_, keyErr := s.DailyKey(ctx)
		check(t, errors.Join(getErr, peekErr, rosterErr, seatErr, keyErr, s.Ping(ctx)), nil)
	})
}

func TestDamagedEntryIsUnreadableAndCanBeDeleted(t *testing.T) {
	s := openUnsynced(t, 1<<20)
	for name, damage := range map[string]func([]byte) []byte{
		"bookkeeping": func(entry []byte) []byte { entry[3] ^= 1; return entry },
		"header":      func(entry []byte) []byte { entry[len(entry)-10] ^= 1; return entry },
		"moves":       func(entry []byte) []byte { return append(entry, '1') },
	} {
		t.Run(name, func(t *testing.T) {
			id := storetest.Create(t, s, endless)
			check(t, s.write(func(tx *transaction) error {
				tx.put(games.bucket(), id[:], damage(bytes.Clone(tx.Bucket(games.bucket()).Get(id[:]))))
				return nil
			}), nil)
			_, err := s.Get(t.Context(), id)
			check(t, err, store.ErrUnreadable)
			check(t, guessIn(t, s, id, "2")(), store.ErrUnreadable)
			check(t, s.write(func(tx *transaction) error { _, err := checkContent(tx); return err }), nil) // a start does not refuse the file for one record
			check(t, s.Delete(t.Context(), id), nil)
			check(t, s.Delete(t.Context(), id), store.ErrNotFound)
		})
	}
}

func TestPanicInAMoveIsNoDamage(t *testing.T) {
	s := openUnsynced(t, 1<<20)
	id, challenge := storetest.Create(t, s, endless), storetest.OpenChallenge(t, s, rules.ChallengeOptions{})
	moveErr := storetest.Update(t, s, id, func(*rules.Game, store.MoveContext) (rules.Code, error) { panic("loose wire") })
	_, _, changeErr := s.UpdateChallenge(t.Context(), challenge.ID, uuid.New(), func(*rules.ChallengeSeat) error { panic("loose wire") })
	for _, err := range []error{moveErr, changeErr} {
		if text := fmt.Sprint(err); errors.Is(err, store.ErrUnavailable) || !strings.Contains(text, "loose wire") || !strings.Contains(text, "commit_test.go") {
			t.Errorf("got %v, want an ordinary error with its stack", err)
		}
	}
	check(t, errors.Join(guessIn(t, s, id, "2")(), s.Ping(t.Context())), nil)
}

func TestPanicInADecoderIsNoDamage(t *testing.T) {
	s := openUnsynced(t, 1<<20)
	err := s.read(func(*transaction) error {
		_, err := decode(func(at int, data []byte) (byte, error) { return data[at], nil }, 1, nil)
		return err
	})
	if text := fmt.Sprint(err); errors.Is(err, store.ErrUnavailable) || strings.Contains(text, "damaged") || !strings.Contains(text, "commit_test.go") {
		t.Errorf("got %v, want an ordinary error with its stack", err)
	}
	check(t, s.Ping(t.Context()), nil)
}
