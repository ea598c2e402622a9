package filestore

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"
)

// unsoundError says why a file cannot be trusted. The cure is a backup.
type unsoundError string

func (e unsoundError) Error() string { return string(e) }

const (
	errNotOurs  unsoundError = "it is not a Code Breaker file; choose another name, or restore it from a backup"
	errCutShort unsoundError = "it is truncated, shorter than its last commit; restore it from a backup"
)

func damaged(cause any) error {
	return unsoundError(fmt.Sprintf("it is damaged (%v); restore it from a backup", cause))
}

// checkReport is what the check finds out about a sound file.
type checkReport struct {
	isEmpty      bool  // the file is a database with nothing in it yet
	liveGames    int   // that have not expired
	missingBytes int64 // what the stored count of bytes in use lacks, or if negative has too much
}

// checkFile reads a whole file without changing it, and fails unless its structure is sound.
func checkFile(path string) (report checkReport, err error) {
	err = viewFile(path, bbolt.Options{}, func(tx *transaction) error {
		info, err := os.Stat(path) // only now, under the lock, is the size sure to stay
		if err == nil && tx.Size() > info.Size() {
			return errCutShort
		}
		report.isEmpty = neverWritten(tx.Tx)
		return err
	})
	if err != nil || report.isEmpty {
		return report, err
	}
	err = viewFile(path, bbolt.Options{PreLoadFreelist: true}, func(tx *transaction) (err error) {
		report, err = checkContent(tx)
		return err
	})
	return report, err
}

func viewFile(path string, options bbolt.Options, view func(*transaction) error) error {
	options.Timeout = lockTimeout
	options.ReadOnly = true
	return catchDamage(func() error {
		db, err := bbolt.Open(path, ownerOnly, &options)
		if err != nil {
			return err
		}
		defer db.Close() // safe after a panic too, since nobody else uses this database
		return db.View(func(tx *bbolt.Tx) error { return view(&transaction{Tx: tx}) })
	})
}

func checkContent(tx *transaction) (checkReport, error) {
	if err := checkVersion(tx); err != nil {
		return checkReport{}, err
	}
	// bbolt's check runs on a goroutine of its own, where a fault would end the process, so all is read here first.
	for _, name := range allBuckets {
		if tx.Bucket(name) == nil {
			return checkReport{}, damaged(fmt.Sprintf("the bucket %s is missing", name))
		}
		readEveryByte(tx.Bucket(name))
	}
	if err := checkPages(tx); err != nil {
		return checkReport{}, damaged(err)
	}
	if _, err := tx.dailyKey(); err != nil {
		return checkReport{}, damaged("its daily key is unreadable")
	}
	report, err := checkEntries(tx)
	if err != nil {
		return checkReport{}, damaged(err)
	}
	return report, nil
}

// checkVersion cannot tell a later release from a flipped bit, since the version has no checksum.
func checkVersion(tx *transaction) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil || len(meta.Get(versionName)) == 0 {
		return errNotOurs
	}
	if version := meta.Get(versionName)[0]; version != fileVersion {
		return unsoundError(fmt.Sprintf("its format version is %d, from a later release, or it is damaged; "+
			"upgrade this server, which reads version %d, or restore the file from a backup", version, fileVersion))
	}
	return nil
}

func checkPages(tx *transaction) (firstErr error) {
	// bbolt's check overlooks a free meta page, and runs out of memory on a page that claims to be huge.
	pages := int(tx.Size()) / tx.DB().Info().PageSize
	for id := 0; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type != "free" {
			id += page.OverflowCount
		}
		isFreeMetaPage := page.ID == 0 && page.Type == "free"
		if id >= pages || isFreeMetaPage {
			return fmt.Errorf("page %d has an impossible size or type", page.ID)
		}
	}
	for err := range tx.Check(bbolt.WithKVStringer(hiddenKeys{})) { // to the end, or it would outlive the mapping
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

func readEveryByte(bucket *bbolt.Bucket) {
	cursor := bucket.Cursor()
	for key, value := cursor.First(); key != nil; key, value = cursor.Next() {
		crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value)
	}
}

// hiddenKeys keeps ids and secrets out of bbolt's errors.
type hiddenKeys struct{}

func (hiddenKeys) KeyToString([]byte) string   { return "<key>" }
func (hiddenKeys) ValueToString([]byte) string { return "<value>" }

// checkEntries compares the entries with the index and the count of games, which shows a changed id and a lost entry.
func checkEntries(tx *transaction) (checkReport, error) {
	ofGames, err := sumIndexedEntries(tx, games)
	if err != nil {
		return checkReport{}, err
	}
	if counted := tx.usage().games; ofGames.games != counted {
		return checkReport{}, fmt.Errorf("it holds %d games, but has counted %d", ofGames.games, counted)
	}
	ofChallenges, err := sumIndexedEntries(tx, challenges)
	if err != nil {
		return checkReport{}, err
	}
	report := checkReport{
		liveGames:    ofGames.alive,
		missingBytes: ofGames.bytes + ofChallenges.bytes - tx.usage().bytes,
	}
	return report, checkIndexedChallenges(tx)
}

// checkIndexedChallenges fails if the index has a challenge that the file lacks. Games cannot be checked in
// this way, since deleting a damaged one leaves its key behind. No damaged challenge is ever deleted.
func checkIndexedChallenges(tx *transaction) error {
	return tx.Bucket(expiryBucket).ForEach(func(key, _ []byte) error {
		if expiryKey(key).kind() == games {
			return nil
		}
		id := expiryKey(key).id()
		if tx.Bucket(challenges.bucket()).Get(id[:]) == nil {
			return errors.New("a challenge of the expiry index is missing")
		}
		return nil
	})
}

type entrySum struct {
	usage
	alive int // entries that have not expired
}

// sumIndexedEntries adds up the entries of one kind. It fails if the index lacks an entry, or if a part has no entry.
func sumIndexedEntries(tx *transaction, k kind) (sum entrySum, err error) {
	index := tx.Bucket(expiryBucket).Cursor()
	var id uuid.UUID // of the entry that came last
	err = tx.Bucket(k.bucket()).ForEach(func(key, value []byte) error {
		if len(key) != len(id) {
			if !bytes.HasPrefix(key, id[:]) {
				return fmt.Errorf("a part in %s belongs to no entry", k.bucket())
			}
			return nil
		}
		id = uuid.UUID(key)
		sum.games += k.gamesPerEntry()
		e, err := decodeEntry(value)
		if err != nil {
			return nil // damage inside one record fails only that record
		}
		sum.bytes += int64(e.Size)
		if e.alive() {
			sum.alive++
		}
		want := newExpiryKey(e.Due, k, id)
		found, _ := index.Seek(want[:])
		if !bytes.Equal(found, want[:]) {
			return fmt.Errorf("an entry of %s is not in the expiry index", k.bucket())
		}
		return nil
	})
	return sum, err
}
