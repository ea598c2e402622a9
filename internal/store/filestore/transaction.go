package filestore

import (
	"bytes"
	"iter"
	"slices"
	"time"

	"github.com/google/uuid"

	"go.etcd.io/bbolt"

	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// transaction reads and writes entries, and keeps the index and the usage in step with them.
type transaction struct {
	*bbolt.Tx
	changed bool
}

// get returns an entry unless it is missing or has expired.
func (tx *transaction) get(k kind, id uuid.UUID) (entry, error) {
	e, err := tx.getEvenIfExpired(k, id)
	if err == nil && !e.alive() {
		return entry{}, k.errNotFound()
	}
	return e, err
}

func (tx *transaction) getEvenIfExpired(k kind, id uuid.UUID) (entry, error) {
	data := tx.Bucket(k.bucket()).Get(id[:])
	if data == nil {
		return entry{}, k.errNotFound()
	}
	return decodeEntry(data)
}

// parts yields the keys and values of an entry's parts, in the order of their keys.
func (tx *transaction) parts(k kind, id uuid.UUID) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := tx.Bucket(k.bucket()).Cursor()
		firstPart := partKey(id, []byte{0})
		for key, value := cursor.Seek(firstPart); bytes.HasPrefix(key, id[:]); key, value = cursor.Next() {
			if !yield(key, value) {
				return
			}
		}
	}
}

func partKey(id uuid.UUID, name []byte) []byte { return slices.Concat(id[:], name) }

// insert adds an entry under an id that is free or has expired. It fails with store.ErrFull.
func (tx *transaction) insert(k kind, id uuid.UUID, expires time.Time, size, limit int64, data []byte) error {
	if expired, err := tx.getEvenIfExpired(k, id); err == nil {
		tx.remove(k, id, expired)
	}
	e := entry{bookkeeping{Expires: expires.UnixMilli()}, data}
	if err := tx.reserve(&e, size, limit); err != nil {
		return err
	}
	tx.addUsage(usage{games: k.gamesPerEntry()})
	tx.reindex(k, id, &e)
	tx.save(k, id, e)
	return nil
}

// reserve counts more bytes for an entry, which must then be saved. It fails with store.ErrFull.
func (tx *transaction) reserve(e *entry, size, limit int64) error {
	if tx.usage().bytes+size > limit {
		return store.ErrFull
	}
	tx.resize(e, size)
	return nil
}

// resize changes what an entry counts against the budget. The entry must then be saved.
func (tx *transaction) resize(e *entry, bytes int64) {
	e.Size = uint32(int64(e.Size) + bytes)
	tx.addUsage(usage{bytes: bytes})
}

func (tx *transaction) save(k kind, id uuid.UUID, e entry) {
	if e.Expires < e.Due { // after a restart with a shorter ttl
		tx.reindex(k, id, &e)
	}
	tx.put(k.bucket(), id[:], e.encode())
}

// reindex moves an entry to its expiry in the index. The entry must then be saved.
func (tx *transaction) reindex(k kind, id uuid.UUID, e *entry) {
	if e.Due != 0 {
		tx.unindex(newExpiryKey(e.Due, k, id))
	}
	e.Due = e.Expires
	key := newExpiryKey(e.Due, k, id)
	tx.put(expiryBucket, key[:], nil)
}

func (tx *transaction) unindex(key expiryKey) { tx.delete(expiryBucket, key[:]) }

// remove deletes an entry with all its parts, and frees its room.
func (tx *transaction) remove(k kind, id uuid.UUID, e entry) {
	keys := [][]byte{id[:]}
	for key := range tx.parts(k, id) {
		keys = append(keys, key)
	}
	for _, key := range keys {
		tx.delete(k.bucket(), key)
	}
	tx.unindex(newExpiryKey(e.Due, k, id))
	tx.addUsage(usage{bytes: -int64(e.Size), games: -k.gamesPerEntry()})
}

func (tx *transaction) usage() usage { return decodeUsage(tx.Bucket(metaBucket).Get(usageName)) }

func (tx *transaction) addUsage(added usage) {
	used := tx.usage()
	used.bytes += added.bytes
	used.games += added.games
	tx.put(metaBucket, usageName, used.encode())
}

// correctBytes mends the count of bytes in use by what a check has found.
func (tx *transaction) correctBytes(report checkReport) {
	if report.missingBytes != 0 {
		tx.addUsage(usage{bytes: report.missingBytes})
	}
}

func (tx *transaction) dailyKey() (store.SigningKey, error) {
	return record.DecodeKey(tx.Bucket(metaBucket).Get(dailyKeyName))
}

func (tx *transaction) put(bucket, key, value []byte) { tx.didWrite(tx.Bucket(bucket).Put(key, value)) }
func (tx *transaction) delete(bucket, key []byte)     { tx.didWrite(tx.Bucket(bucket).Delete(key)) }

// didWrite panics on an error, as bbolt does on most damage, which breaks
// the store. Nothing but a damaged page can make bbolt refuse these keys and values.
func (tx *transaction) didWrite(err error) {
	if err != nil {
		panic(err)
	}
	tx.changed = true
}
