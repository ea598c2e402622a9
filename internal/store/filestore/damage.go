package filestore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"sync/atomic"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"codebreaker/internal/panics"
)

// Going on past damage cannot be made safe: a wrong list of free pages lets a write
// overwrite other games. So a store that meets any is broken for good, and its server ends.

// Broken closes when the store has met damage, or has lost its file. Close then says why.
func (s *Store) Broken() <-chan struct{} { return s.intact.Done() }

// inTransaction runs work in a transaction, and breaks the store if that shows the file to be unsound.
// Any other error of work is returned as it is.
func (s *Store) inTransaction(writable bool, work func(*transaction) error) error {
	err := s.runTransaction(writable, work)
	// An empty transaction checks the commit again, since the file may have been copied over during the work.
	recheckErr := s.runTransaction(false, func(*transaction) error { return nil })
	return cmp.Or(recheckErr, err)
}

func (s *Store) runTransaction(writable bool, work func(*transaction) error) error {
	if s.intact.Err() != nil {
		return unavailable(context.Cause(s.intact))
	}
	return s.breakIfUnsound(catchDamage(func() error {
		earlierCommit := s.file.lastCommit.Load()
		tx, err := s.db.Begin(writable)
		if errors.Is(err, bolterrors.ErrInvalidMapping) { // as after a full disk on Windows
			return unsoundError("it is no longer mapped into memory; make room on the disk, and start the server again")
		}
		if err != nil {
			return unavailable(err)
		}
		err = s.file.checkCommit(tx, earlierCommit)
		if err == nil {
			err = work(&transaction{Tx: tx})
		}
		_ = tx.Rollback() // does nothing after a commit. It is not deferred, since after a panic it could hang
		return err
	}))
}

func (s *Store) breakIfUnsound(err error) error {
	if _, isUnsound := errors.AsType[unsoundError](err); isUnsound {
		s.markBroken(fmt.Errorf("cannot go on with %q: %w", s.config.Path, err))
		return unavailable(err)
	}
	return err
}

// catchDamage turns a panic into an unsoundError. bbolt panics on a damaged
// page, and faults on a part of the mapped file that is gone.
func catchDamage(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		value := recover()
		if isMemoryFault(value) {
			err = damaged("a part of it cannot be read, so it may have been cut short")
		} else if value != nil {
			err = damaged(value)
		}
	}()
	return work()
}

func isMemoryFault(panicValue any) bool {
	_, hasAddress := panicValue.(interface{ Addr() uintptr })
	return hasAddress
}

// catchBug turns a panic in our own code into an ordinary error, since that is no fault of the file.
func catchBug(work func() error) (err error) {
	defer func() {
		value := recover()
		if isMemoryFault(value) {
			panic(value) // work has read mapped bytes that are gone, which is for catchDamage
		}
		if value != nil {
			err = panics.Error(value)
		}
	}()
	return work()
}

// decode calls one of package record's decoders under catchBug.
func decode[Owner, Value any](
	decoder func(Owner, []byte) (Value, error), owner Owner, data []byte,
) (value Value, err error) {
	err = catchBug(func() (err error) {
		value, err = decoder(owner, data)
		return err
	})
	return value, err
}

// knownFile is the file as this store last left it. Only the goroutine that commits changes it.
type knownFile struct {
	info       fs.FileInfo
	lastCommit atomic.Int64
}

func (k *knownFile) note(db *bbolt.DB) (err error) {
	if k.info, err = os.Stat(db.Path()); err != nil {
		return err
	}
	commit, err := newestCommit(db)
	k.lastCommit.Store(commit)
	return err
}

func newestCommit(db *bbolt.DB) (commit int64, err error) {
	err = db.View(func(tx *bbolt.Tx) error {
		commit = int64(tx.ID())
		return nil
	})
	return commit, err
}

// checkPath fails if the path no longer leads to the whole of the open file, whose writes a restart would then lose.
func (k *knownFile) checkPath(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return unsoundError("it was deleted or moved while in use")
	case err != nil:
		return unsoundError(fmt.Sprintf("it can no longer be reached: %v", explain(err)))
	case !os.SameFile(info, k.info):
		return unsoundError("it was replaced while in use")
	case info.Size() < k.info.Size():
		return unsoundError("it was cut short or copied over while in use")
	}
	k.info = info
	return nil
}

// checkCommit fails unless a transaction starts from a commit of this store. It takes lastCommit as it was before
// the transaction began. A read may also see any later commit, including the one that is still being synced.
func (k *knownFile) checkCommit(tx *bbolt.Tx, earlierCommit int64) error {
	commit := int64(tx.ID())
	latestPossible := k.lastCommit.Load() + 1
	if tx.Writable() { // a writable transaction has the id of the commit that it will make
		commit--
		latestPossible = earlierCommit
	}
	if commit < earlierCommit || commit > latestPossible {
		return unsoundError("its last commit is not the one that this server made; " +
			"it was copied over or damaged while in use")
	}
	return nil
}
