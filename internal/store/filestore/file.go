package filestore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"codebreaker/internal/store"
)

const (
	ownerOnly = 0o600 // the file holds every secret
	// lockTimeout lets a server that is stopping finish. Without one, bbolt would wait for ever.
	lockTimeout = time.Second
)

var (
	errInUse    = errors.New("another server is using it; stop that one, or choose another file")
	errNotOurs  = errors.New("it is not a Code Breaker file; choose another name")
	errCutShort = errors.New("it is truncated, shorter than its last commit; restore it from a backup")
)

// openFile opens a file for writing, once it is known to be new or a sound store.
func openFile(path string) (*bbolt.DB, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("its folder does not exist; create that first")
		}
		return createFile(path)
	case err != nil:
		return nil, explain(err)
	case info.IsDir():
		return nil, errors.New("it is a folder; add the name of a file, such as games.db")
	case !info.Mode().IsRegular():
		return nil, errNotOurs
	case info.Size() == 0:
		return createFile(path)
	}
	// Opening a file for writing may change it, so it is checked read-only first.
	if err := catchDamage(func() error { return checkFile(path) }); err != nil {
		return nil, explain(err)
	}
	db, err := openForWriting(path)
	return db, explain(err)
}

// createFile works in place, and not through a rename, so that bbolt's lock keeps
// out a second server, and so that the path may be a link or a mounted file.
func createFile(path string) (*bbolt.DB, error) {
	db, err := openForWriting(path)
	if err != nil {
		if _, writeFailed := errors.AsType[*fs.PathError](err); writeFailed {
			_ = os.Truncate(path, 0) // or the next start would take the stub for a truncated file
		}
		return nil, explain(err)
	}
	// Neither of these works on every system, or for a file that another user has provided.
	_ = os.Chmod(path, ownerOnly)
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // so that the file's name survives a power cut too
		_ = folder.Close()
	}
	return db, nil
}

func openForWriting(path string) (db *bbolt.DB, err error) {
	err = catchDamage(func() (err error) {
		db, err = bbolt.Open(path, ownerOnly, &bbolt.Options{Timeout: lockTimeout, NoStatistics: true})
		return err
	})
	if err != nil {
		return nil, err
	}
	var isNew bool
	err = db.View(func(tx *bbolt.Tx) error {
		isNew = neverWritten(tx)
		return nil
	})
	if isNew {
		err = db.Update(createBuckets)
	}
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// neverWritten reports whether a database is as bbolt makes it, as after a first start that failed.
func neverWritten(tx *bbolt.Tx) bool { return tx.ID() <= 1 }

func checkFile(path string) error {
	db, err := bbolt.Open(path, ownerOnly, &bbolt.Options{Timeout: lockTimeout, ReadOnly: true})
	if err != nil {
		return err
	}
	defer db.Close()
	info, err := os.Stat(path) // only now, under the lock, is the size sure to stay
	if err != nil {
		return err
	}
	return db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > info.Size() {
			return errCutShort
		}
		if neverWritten(tx) {
			return nil
		}
		meta := tx.Bucket(metaBucket)
		if meta == nil || len(meta.Get(versionName)) == 0 {
			return errNotOurs
		}
		if version := meta.Get(versionName)[0]; version != fileVersion {
			return fmt.Errorf("its format version is %d, from a later release; upgrade this server, which reads version %d", version, fileVersion)
		}
		return nil
	})
}

// explain words an error of bbolt or the system for the person who starts the server.
func explain(err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return system.Err // the caller names the path
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return errInUse
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrVersionMismatch):
		return errNotOurs
	case errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, store.ErrUnreadable):
		return fmt.Errorf("it is damaged (%w); restore it from a backup", err)
	case err != nil && strings.HasPrefix(err.Error(), "file size too small"):
		// bbolt says this of any file of between one and two pages, whatever is in it.
		return errors.New("it is truncated, or not a Code Breaker file; restore it from a backup, or choose another name")
	}
	return err
}
