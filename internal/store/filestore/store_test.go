package filestore

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"go.etcd.io/bbolt"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "games.db") }

func configFor(path string) Config { return Config{Path: path, Budget: 1 << 20, TTL: time.Hour} }

// openAt opens a store that must still be intact when the test ends.
func openAt(t *testing.T, path string, budget int64) *Store {
	t.Helper()
	s, err := Open(Config{Path: path, Budget: budget, TTL: time.Hour})
	check(t, err, nil)
	s.StartMaintenance(slog.New(slog.DiscardHandler))
	t.Cleanup(func() {
		check(t, s.Close(), nil)
		_, err := checkFile(path) // whatever a test has done, the next start must accept the file
		check(t, err, nil)
	})
	return s
}

// openUnsynced is for tests that make very many commits, and are not about the disk.
func openUnsynced(t *testing.T, budget int64) *Store {
	s := openAt(t, newPath(t), budget)
	check(t, s.write(func(*transaction) error { s.db.NoSync = true; return nil }), nil)
	return s
}

func fileSize(s *Store) int64 { return must(os.Stat(s.db.Path())).Size() }

func TestConforms(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return openAt(t, newPath(t), 1<<30) })
}

var endless = rules.Options{Code: new("1"), MaxGuesses: new(rules.MaxGuessLimit)}

// fill creates games until the store refuses one.
func fill(t *testing.T, s *Store) (ids []uuid.UUID) {
	t.Helper()
	for game := must(rules.NewGame(endless)); ; {
		stored, _, err := s.Create(t.Context(), storetest.NewState(game, time.Hour))
		if err != nil {
			check(t, err, store.ErrFull)
			return ids
		}
		ids = append(ids, stored.ID)
	}
}

func TestBudget(t *testing.T) {
	ctx, s := t.Context(), openAt(t, newPath(t), 40_000)
	challenge := storetest.OpenChallenge(t, s, rules.ChallengeOptions{})
	ids := fill(t, s)
	if len(ids) != 87 || s.Games() != 87 || s.Bytes() != 36_000 {
		t.Fatalf("%d games fit beside a challenge, and %d are counted as %d bytes", len(ids), s.Games(), s.Bytes())
	}
	_, _, err := s.CreateChallenge(ctx, storetest.NewChallenge(t, rules.ChallengeOptions{}, time.Hour))
	check(t, err, store.ErrFull)

	for err = nil; err == nil; {
		err = storetest.Update(t, s, ids[0], storetest.Guess("2"))
	}
	if played := must(s.Get(ctx, ids[0])).Game.Played(); !errors.Is(err, store.ErrFull) || played != 333 {
		t.Fatalf("%v after %d guesses, want the last tenth to hold 333 of 12 bytes", err, played)
	}
	_, _, err = s.UpdateChallenge(ctx, challenge.ID, uuid.New(), storetest.Join("Ada"))
	check(t, err, store.ErrFull)
	check(t, errors.Join(s.Ping(ctx), storetest.Update(t, s, ids[1], storetest.Resign), s.Delete(ctx, ids[0])), nil)
	if n := len(fill(t, s)); n != 1 {
		t.Errorf("the delete made room for %d games, want 1", n)
	}
}

// keysLeft counts what the file holds of games and challenges.
func keysLeft(s *Store) (keys int) {
	_ = s.db.View(func(tx *bbolt.Tx) error {
		for _, name := range [][]byte{games.bucket(), challenges.bucket(), expiryBucket} {
			keys += tx.Bucket(name).Stats().KeyN
		}
		return nil
	})
	return keys
}

func TestExpiryGivesAllRoomBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), openUnsynced(t, 200_000)
		challenge := storetest.OpenChallenge(t, s, rules.ChallengeOptions{OpenSeconds: new(1)})
		_, _, err := s.UpdateChallenge(ctx, challenge.ID, uuid.New(), storetest.Join("Ada"))
		check(t, err, nil)
		ids := fill(t, s)
		renewed, shortened := ids[0], ids[1]
		for range 2 * movesPerPiece {
			check(t, storetest.UpdateFor(t, s, renewed, storetest.Guess("2"), 2*time.Hour), nil)
		}
		check(t, errors.Join(storetest.UpdateFor(t, s, shortened, storetest.Resign, time.Minute), s.Delete(ctx, ids[2])), nil)

		for _, step := range []struct {
			sleep time.Duration
			games int
		}{{2 * time.Minute, len(ids) - 2}, {time.Hour, 1}, {time.Hour, 0}} {
			if time.Sleep(step.sleep); s.Games() != step.games {
				t.Errorf("%d games are left, want %d", s.Games(), step.games)
			}
		}
		if s.Bytes() != 0 || keysLeft(s) != 0 {
			t.Errorf("%d bytes are still counted, and %d keys are left", s.Bytes(), keysLeft(s))
		}
	})
}

func TestIDOfAnExpiredGameStartsAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openUnsynced(t, 1<<20)
		id := storetest.Create(t, s, endless)
		for range movesPerPiece {
			check(t, storetest.UpdateFor(t, s, id, storetest.Guess("2"), time.Second), nil)
		}
		time.Sleep(2 * time.Second) // before the next sweep
		again := storetest.NewState(must(rules.NewGame(endless)), time.Hour)
		again.ID = id
		if _, isNew, err := s.Create(t.Context(), again); !isNew || s.Games() != 1 || s.Bytes() != 400 || keysLeft(s) != 2 {
			t.Errorf("%t, %v; %d games in %d bytes and %d keys", isNew, err, s.Games(), s.Bytes(), keysLeft(s))
		}
	})
}

// Each way to fill the store follows the last on one file, and finds the pages as that left them.
func TestFileStaysWithinThreeTimesItsBudget(t *testing.T) {
	const budget = 1 << 18
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), openUnsynced(t, budget)
		longGame := func() (err error) {
			stored, _, err := s.Create(ctx, storetest.NewState(must(rules.NewGame(endless)), time.Hour))
			for turn := 0; turn < rules.MaxGuessLimit && err == nil; turn++ {
				err = storetest.Update(t, s, stored.ID, storetest.Guess("2"))
			}
			return err
		}
		emptyGame := func() error {
			_, _, err := s.Create(ctx, storetest.NewState(must(rules.NewGame(endless)), time.Hour))
			return err
		}
		fullChallenge := func() error {
			challenge, _, err := s.CreateChallenge(ctx, storetest.NewChallenge(t, rules.ChallengeOptions{OpenSeconds: new(1)}, time.Hour))
			for players := 0; players < rules.MaxPlayers && err == nil; players++ {
				_, _, err = s.UpdateChallenge(ctx, challenge.ID, uuid.New(), storetest.Join(rules.Name(strings.Repeat("🦊", rules.MaxNameLength))))
			}
			return err
		}
		for i, add := range []func() error{emptyGame, longGame, fullChallenge, emptyGame} {
			var clients sync.WaitGroup
			for range 8 {
				clients.Go(func() {
					for fits := true; fits; {
						fits = add() == nil
					}
				})
			}
			clients.Wait()
			used := s.Bytes()
			time.Sleep(2 * time.Hour)
			if size := fileSize(s); used < store.LimitForNew(budget)-store.ChallengeSize || size > 3*budget {
				t.Errorf("fill %d: %d bytes were counted, and the file has %d", i+1, used, size)
			}
		}
	})
}

func TestRemovalGivesItsRoomBack(t *testing.T) {
	storetest.RemovalGivesItsRoomBack(t, openUnsynced(t, 1<<20))
}
