package filestore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

var pageSize = os.Getpagesize()

// closedFile is a store after a clean stop, whose last move was to win its first game.
type closedFile struct {
	content   []byte
	ids       []uuid.UUID
	challenge uuid.UUID
	pages     map[string]int // the first page of each bucket, and of the list of free pages
}

func newClosedFile(t *testing.T) closedFile {
	path := newPath(t)
	s := must(Open(configFor(path)))
	s.db.NoSync = true
	file := closedFile{challenge: storetest.OpenChallenge(t, s, rules.ChallengeOptions{}).ID, pages: map[string]int{}}
	for range 200 {
		file.ids = append(file.ids, storetest.Create(t, s, endless))
	}
	_, _, err := s.UpdateChallenge(t.Context(), file.challenge, uuid.New(), storetest.Join("Ada"))
	check(t, errors.Join(err, guessIn(t, s, file.ids[0], "1")(), s.Close()), nil)
	file.content = must(os.ReadFile(path))

	db := must(bbolt.Open(path, ownerOnly, &bbolt.Options{ReadOnly: true, PreLoadFreelist: true}))
	defer db.Close()
	check(t, db.View(func(tx *bbolt.Tx) error {
		for _, name := range allBuckets {
			file.pages[string(name)] = int(tx.Bucket(name).Root())
		}
		for id := range int(tx.Size()) / pageSize {
			if page := must(tx.Page(id)); page.Type == "freelist" {
				file.pages["free"] = id
			}
		}
		return nil
	}), nil)
	return file
}

func (f closedFile) withBitFlipped(offset int) []byte {
	content := bytes.Clone(f.content)
	content[offset] ^= 1
	return content
}

func (f closedFile) withPageZeroed(name string) []byte {
	content := bytes.Clone(f.content)
	clear(content[f.pages[name]*pageSize:][:pageSize])
	return content
}

// withFreePageInUse lists the first page of the games as free, as one flipped bit can.
func (f closedFile) withFreePageInUse() []byte {
	const pageHeader = 16
	content := bytes.Clone(f.content)
	binary.NativeEndian.PutUint64(content[f.pages["free"]*pageSize+pageHeader:], uint64(f.pages["games"]))
	return content
}

// withLongerFreeList adds the zeros after the list of free pages to it.
func (f closedFile) withLongerFreeList() []byte {
	const countInHeader = 10
	content := bytes.Clone(f.content)
	content[f.pages["free"]*pageSize+countInHeader]++
	return content
}

func TestUnsoundFileIsNotOpened(t *testing.T) {
	file := newClosedFile(t)
	id := file.ids[7]
	otherID := id
	otherID[15] ^= 1
	without := func(bucket []byte, key []byte) []byte {
		return edited(t, file.content, func(tx *bbolt.Tx) error { return tx.Bucket(bucket).Delete(key) })
	}
	for name, content := range map[string][]byte{
		"a page in use is listed as free":   file.withFreePageInUse(),
		"a bit in the list of free pages":   file.withBitFlipped(file.pages["free"]*pageSize + 16),
		"the list of free pages is longer":  file.withLongerFreeList(),
		"a page claims to be huge":          file.withBitFlipped(file.pages["free"]*pageSize + 15),
		"the list of free pages is zeroed":  file.withPageZeroed("free"),
		"a page of the index is zeroed":     file.withPageZeroed("expiry"),
		"a page of the games is zeroed":     file.withPageZeroed("games"),
		"a game is gone":                    without(games.bucket(), id[:]),
		"a challenge is gone, but its seat": without(challenges.bucket(), file.challenge[:]),
		"the count is gone":                 without(metaBucket, usageName),
		"a bucket is gone":                  edited(t, file.content, func(tx *bbolt.Tx) error { return tx.DeleteBucket(challenges.bucket()) }),
		"all challenges are gone": edited(t, file.content, func(tx *bbolt.Tx) error {
			err := tx.DeleteBucket(challenges.bucket())
			must(tx.CreateBucket(challenges.bucket()))
			return err
		}),
		"an id has changed": edited(t, file.content, func(tx *bbolt.Tx) error {
			bucket := tx.Bucket(games.bucket())
			return errors.Join(bucket.Put(otherID[:], bucket.Get(id[:])), bucket.Delete(id[:]))
		}),
		"a seat belongs to no challenge": edited(t, file.content, func(tx *bbolt.Tx) error {
			return tx.Bucket(challenges.bucket()).Put(seatKey(id, id), []byte("seat"))
		}),
		"a challenge is not in the index": edited(t, file.content, func(tx *bbolt.Tx) error {
			key := newExpiryKey(must(decodeEntry(tx.Bucket(challenges.bucket()).Get(file.challenge[:]))).Due, challenges, file.challenge)
			return tx.Bucket(expiryBucket).Delete(key[:])
		}),
		"the daily key is gone": without(metaBucket, dailyKeyName),
	} {
		path := fileWith(t, content)
		_, err := Open(configFor(path))
		if err == nil || !strings.Contains(err.Error(), "it is damaged") || strings.Contains(err.Error(), "\n") || !bytes.Equal(must(os.ReadFile(path)), content) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStartCorrectsTheCountOfBytes(t *testing.T) {
	file := newClosedFile(t)
	const want = 200*400 + 12 + store.ChallengeSize + store.SeatSize
	for _, wrong := range []int64{0, want ^ 1<<40, want + math.MinInt64} {
		path := fileWith(t, edited(t, file.content, func(tx *bbolt.Tx) error {
			return tx.Bucket(metaBucket).Put(usageName, usage{bytes: wrong, games: 200}.encode())
		}))
		if got := openAt(t, path, 1<<20).Bytes(); got != want {
			t.Errorf("a count of %d became %d, want %d", wrong, got, want)
		}
	}
}

func TestErrorOfTheCheckHoldsNoID(t *testing.T) {
	file := newClosedFile(t)
	last := slices.MaxFunc(file.ids, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	outOfOrder := slices.Concat([]byte{0}, last[1:])
	_, err := Open(configFor(fileWith(t, bytes.ReplaceAll(file.content, last[:], outOfOrder))))
	if err == nil || !strings.Contains(err.Error(), "<key>") {
		t.Error(err)
	}
}

func TestDamageToOneMetaPageLosesNothingAfterACleanStop(t *testing.T) {
	file := newClosedFile(t)
	const rootInMeta = 32
	for page := range 2 {
		s := openAt(t, fileWith(t, file.withBitFlipped(page*pageSize+rootInMeta)), 1<<20)
		if got := must(s.Get(t.Context(), file.ids[0])).Game.Outcome(); got != rules.Solved {
			t.Errorf("with page %d damaged, the last game that was won is %v", page, got)
		}
	}
}
