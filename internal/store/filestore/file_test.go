package filestore

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"go.etcd.io/bbolt"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

// sample is a file of version 1, with its pages of 4 KiB.
func sample(t *testing.T) []byte {
	t.Helper()
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile("testdata/v1.db.gz")))))))
}

func fileWith(t *testing.T, content []byte) string {
	t.Helper()
	path := newPath(t)
	check(t, os.WriteFile(path, content, 0o644), nil)
	return path
}

// Users have files like this one. Neither the sample nor what it reads as may change.
func TestVersion1ReadsForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock starts at the time when the sample was written
		ctx, written, s := t.Context(), time.Now(), openAt(t, fileWith(t, sample(t)), 1<<20)
		long, round := must(s.Get(ctx, uuid.UUID{1})), must(s.Get(ctx, uuid.UUID{2}))
		if want := slices.Repeat([]rules.Code{"1122", "3456"}, 65); !slices.Equal(storetest.Guesses(long), want) ||
			long.Game.Snapshot().Secret != "1234" || !long.ExpiresAt.Equal(written.Add(2*time.Hour)) {
			t.Errorf("the long game is %+v", long)
		}
		if *round.Round != (rules.Round{Challenge: uuid.UUID{3}, Seat: uuid.UUID{5}, Player: "Zoë 🦊", Number: 1, Of: 3}) || round.Game.Outcome() != rules.Solved {
			t.Errorf("the round is %+v", round)
		}
		if key := must(s.DailyKey(ctx)); hex.EncodeToString(key[:]) != "fed474a9fbfdc97ba402698ad60d573eeebfaef50ce6f72580c42509a0c3e5ad" || s.Games() != 2 || s.Bytes() != 5508 {
			t.Errorf("the daily key is %x, beside %d games in %d bytes", key, s.Games(), s.Bytes())
		}

		challengeSeat, _, err := s.UpdateChallenge(ctx, uuid.UUID{3}, uuid.UUID{}, storetest.Join("Cy"))
		check(t, errors.Join(err, guessIn(t, s, long.ID, "1234")()), nil)
		var players []rules.Name
		for _, seat := range must(s.Roster(ctx, uuid.UUID{3})).Seats {
			players = append(players, seat.Player)
		}
		if challengeSeat.Players != 3 || challengeSeat.Challenge.Settings().Rounds != 3 || !slices.Equal(players, []rules.Name{"Zoë 🦊", "Bo", "Cy"}) {
			t.Errorf("the challenge is %+v, with %q", challengeSeat, players)
		}
		if time.Sleep(3 * time.Hour); s.Bytes() != 0 || keysLeft(s) != 0 {
			t.Errorf("after all has expired, %d bytes are counted and %d keys are left", s.Bytes(), keysLeft(s))
		}
	})
}

// edited returns the bytes of a bbolt file after a change.
func edited(t *testing.T, content []byte, edit func(*bbolt.Tx) error) []byte {
	path := fileWith(t, content)
	db := must(bbolt.Open(path, 0o600, nil))
	check(t, errors.Join(db.Update(edit), db.Close()), nil)
	return must(os.ReadFile(path))
}

func TestUnusableFileIsNamedAndLeftAlone(t *testing.T) {
	whole := sample(t)
	for name, tc := range map[string]struct {
		content []byte
		cause   string
	}{
		"a line of text": {[]byte("Ada,12\n"), "not a Code Breaker file"},
		"a page of text": {bytes.Repeat([]byte("Ada,12\n"), 1000), "not a Code Breaker file"},
		"a long text":    {bytes.Repeat([]byte("Ada,12\n"), 100_000), "not a Code Breaker file"},
		"another program's": {edited(t, nil, func(tx *bbolt.Tx) error {
			_, err := tx.CreateBucket([]byte("games"))
			return err
		}), "not a Code Breaker file"},
		"a later release's": {edited(t, whole, func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(versionName, []byte{2}) }), "version is 2, from a later release"},
		"cut to one page":   {whole[:5000], "truncated"},
		"cut to two pages":  {whole[:8192], "truncated"},
		"cut to five pages": {whole[:5*4096], "truncated"},
		"zeroed":            {slices.Concat(whole[:8192], make([]byte, len(whole)-8192)), "damaged"},
	} {
		path := fileWith(t, tc.content)
		_, err := Open(configFor(path))
		if err == nil || !strings.Contains(err.Error(), tc.cause) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: %v", name, err)
		}
		if !bytes.Equal(must(os.ReadFile(path)), tc.content) {
			t.Errorf("%s: the file has changed", name)
		}
	}
}

func TestUnusablePathIsNamed(t *testing.T) {
	inUse, folder := openAt(t, newPath(t), 1<<20), t.TempDir()
	for path, cause := range map[string]string{
		inUse.db.Path(): "another server is using it",
		folder:          "it is a folder",
		filepath.Join(folder, "missing", "games.db"): "its folder does not exist",
	} {
		if _, err := Open(configFor(path)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if left := must(os.ReadDir(folder)); len(left) != 0 {
		t.Errorf("the folder now holds %v", left)
	}
}

func TestNewFileIsPrivateAndHasItsOwnKey(t *testing.T) {
	stub := newPath(t) // as a first start leaves it that fails before its first commit
	check(t, must(bbolt.Open(stub, 0o600, nil)).Close(), nil)
	keys := map[store.SigningKey]bool{}
	for _, path := range []string{newPath(t), fileWith(t, nil), stub} {
		keys[must(openAt(t, path, 1<<20).DailyKey(t.Context()))] = true
		if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
	if len(keys) != 3 {
		t.Errorf("three files have %d keys", len(keys))
	}
}

func TestFileThatWasCopiedInIsMadePrivate(t *testing.T) {
	skipOnWindows(t)
	path := fileWith(t, sample(t))
	if s := openAt(t, path, 1<<20); s.Opening().NotPrivate != nil || must(os.Stat(path)).Mode() != 0o600 {
		t.Errorf("its mode is %v: %v", must(os.Stat(path)).Mode(), s.Opening().NotPrivate)
	}
}

func TestOpeningCountsNoExpiredGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configFor(newPath(t))
		run(t, config, func(s *Store) {
			storetest.CreateFor(t, s, endless, time.Minute)
			storetest.CreateFor(t, s, endless, time.Hour)
		})
		time.Sleep(2 * time.Minute)
		if opening := openAt(t, config.Path, 1<<20).Opening(); opening != (Opening{FullPath: config.Path, LiveGames: 1}) {
			t.Errorf("%+v", opening)
		}
	})
}
