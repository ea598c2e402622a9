package filestore

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"time"

	"github.com/google/uuid"

	"go.etcd.io/bbolt"

	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// fileVersion is the version of this layout, which never changes. The records
// inside state versions of their own. Sizes are in brackets.
//
//	bucket       key                              value
//	codebreaker  version                          the layout's version (1)
//	             daily-key                        the record of the key
//	             usage                            the bytes and the games counted (2 × 8)
//	             probe                            filler, while the store tests for room
//	games        the id                           an entry, the header, and the moves since the last full piece
//	             the id and a number (2)          a piece of 64 moves
//	challenges   the id                           an entry and the settings
//	             the id and a seat's id           a seat
//	expiry       a time (8), g or c, and an id    nothing
//
// An entry is the expiry and the time in the index (2 × 8, in milliseconds), the size in the budget,
// the players and the joins so far (3 × 4), and a checksum.
const fileVersion = 1

var (
	metaBucket   = []byte("codebreaker")
	versionName  = []byte("version")
	dailyKeyName = []byte("daily-key")
	usageName    = []byte("usage")

	// expiryBucket is an index by time, so that a sweep reads only what is due.
	expiryBucket = []byte("expiry")

	allBuckets = [][]byte{metaBucket, expiryBucket, games.bucket(), challenges.bucket()}
)

// kind is the bucket of games or that of challenges. Each has an entry under its id,
// and parts (pieces of a history, or seats) under longer keys that start with that id.
type kind byte

const (
	games      kind = 'g'
	challenges kind = 'c'
)

func (k kind) bucket() []byte {
	if k == games {
		return []byte("games")
	}
	return []byte("challenges")
}

func (k kind) gamesPerEntry() int64 {
	if k == games {
		return 1
	}
	return 0
}

func (k kind) errNotFound() error {
	if k == games {
		return store.ErrNotFound
	}
	return store.ErrChallengeNotFound
}

// expiryKey is a key of the index: a time in Unix milliseconds, the kind and the id.
type expiryKey [8 + 1 + 16]byte

func newExpiryKey(due int64, k kind, id uuid.UUID) expiryKey {
	key := binary.BigEndian.AppendUint64(nil, uint64(due))
	key = append(key, byte(k))
	key = append(key, id[:]...)
	return expiryKey(key)
}

func (key expiryKey) due() int64    { return int64(binary.BigEndian.Uint64(key[:])) }
func (key expiryKey) kind() kind    { return kind(key[8]) }
func (key expiryKey) id() uuid.UUID { return uuid.UUID(key[9:]) }

// entry is a game or a challenge: the store's own bookkeeping, and then a record.
type entry struct {
	bookkeeping
	record []byte
}

type bookkeeping struct {
	Expires int64  // Unix milliseconds
	Due     int64  // the entry's time in the index, at most Expires. Only the sweep moves it later.
	Size    uint32 // what it counts against the budget
	Players uint32 // in a challenge
	Joins   uint32 // how many have ever joined a challenge, which gives the order of its seats
}

var bookkeepingSize = binary.Size(bookkeeping{})

func (e entry) alive() bool { return time.Now().UnixMilli() < e.Expires }

func (e entry) encode() []byte {
	data := make([]byte, 0, bookkeepingSize+crc32.Size+len(e.record))
	data, _ = binary.Append(data, binary.BigEndian, &e.bookkeeping) // fails only for a type without a fixed size
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return append(data, e.record...)
}

func decodeEntry(data []byte) (e entry, err error) {
	end := bookkeepingSize + crc32.Size
	if len(data) < end || !endsWithChecksum(data[:end]) {
		return entry{}, record.Unreadable("its entry in the file fails the checksum")
	}
	e.record = data[end:]
	_, err = binary.Decode(data, binary.BigEndian, &e.bookkeeping)
	return e, err
}

func endsWithChecksum(data []byte) bool {
	sumAt := len(data) - crc32.Size
	return binary.BigEndian.Uint32(data[sumAt:]) == crc32.ChecksumIEEE(data[:sumAt])
}

// usage is what the file holds, as the budget counts it.
type usage struct{ bytes, games int64 }

func (u usage) encode() []byte {
	data := binary.BigEndian.AppendUint64(nil, uint64(u.bytes))
	return binary.BigEndian.AppendUint64(data, uint64(u.games))
}

func decodeUsage(data []byte) usage {
	return usage{bytes: int64(binary.BigEndian.Uint64(data)), games: int64(binary.BigEndian.Uint64(data[8:]))}
}

// createBuckets makes a store of a database that holds nothing.
func createBuckets(tx *bbolt.Tx) error {
	for _, name := range allBuckets {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	meta := tx.Bucket(metaBucket)
	return errors.Join(
		meta.Put(versionName, []byte{fileVersion}),
		meta.Put(dailyKeyName, record.EncodeKey(store.NewSigningKey())),
		meta.Put(usageName, usage{}.encode()),
	)
}
