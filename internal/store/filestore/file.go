package filestore

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	ownerOnly = 0o600 // the file holds every secret
	// lockTimeout lets a server that is stopping finish. Without one, bbolt would wait for ever.
	lockTimeout = time.Second
)

var errInUse = errors.New("another server is using it; stop that one, or choose another file")

// openFile opens a file for writing, once inspect has accepted it.
func openFile(path string, isEmpty bool) (*bbolt.DB, error) {
	if isEmpty {
		return createFile(path)
	}
	db, err := openForWriting(path)
	return db, explain(err)
}

// inspect checks what is at a path, and fails if it cannot be used. Opening
// a file for writing may change it, so this comes first.
func inspect(path string) (checkReport, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return checkReport{}, errors.New("its folder does not exist; create that first")
		}
		return checkReport{isEmpty: true}, nil
	case err != nil:
		return checkReport{}, err
	case info.IsDir():
		return checkReport{}, errors.New("it is a folder; add the name of a file, such as games.db")
	case !info.Mode().IsRegular():
		return checkReport{}, errNotOurs
	case info.Size() == 0:
		return checkReport{isEmpty: true}, nil
	}
	return checkFile(path)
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
	syncFolder(filepath.Dir(path))
	return db, nil
}

// syncFolder makes a new name survive a power cut, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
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
	case errors.Is(err, bolterrors.ErrChecksum):
		return damaged(err)
	case err != nil && strings.HasPrefix(err.Error(), "file size too small"):
		// bbolt says this of any file of between one and two pages, whatever is in it.
		return unsoundError("it is truncated, or not a Code Breaker file; " +
			"restore it from a backup, or choose another name")
	}
	return err
}
