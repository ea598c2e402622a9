package filestore

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"

	"codebreaker/internal/store"
)

// writeBackup goes by way of copies on the store's own disk. No transaction is then open while
// the folder is written, which matters because a write that grows the file waits for all of them.
func (s *Store) writeBackup(b backup, logger *slog.Logger) error {
	defer s.removeCopies()
	err := s.makeCompactCopy()
	if s.closing.Err() != nil {
		return errClosed
	}
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	if err != nil {
		s.removeCopies() // at once, since they may have filled the disk
		logger.Warn("cannot copy the file beside itself, so play may wait for this backup, "+
			"and it keeps the free pages, which may hold deleted names", "error", err)
		return s.writeBackupDirectly(b)
	}
	file, err := os.Open(s.compactCopyPath())
	if err != nil {
		return err
	}
	defer file.Close()
	return s.backups.write(b, file)
}

func (s *Store) localCopyPath() string   { return s.config.Path + ".backup.tmp" }
func (s *Store) compactCopyPath() string { return s.config.Path + ".compact.tmp" }

func (s *Store) removeCopies() {
	_ = os.Remove(s.localCopyPath())
	_ = os.Remove(s.compactCopyPath())
}

// makeCompactCopy leaves out the free pages, which still hold what was deleted.
func (s *Store) makeCompactCopy() error {
	defer os.Remove(s.localCopyPath())
	if err := s.makeLocalCopy(); err != nil {
		return err
	}
	return catchDamage(func() error { return compact(s.localCopyPath(), s.compactCopyPath()) })
}

// makeLocalCopy copies the file and checks the copy. Damage in a copy on the same disk is damage of the store.
func (s *Store) makeLocalCopy() error {
	file, err := os.OpenFile(s.localCopyPath(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.copyTo(file), file.Close()); err != nil {
		return err
	}
	report, err := checkFile(s.localCopyPath())
	if err != nil {
		return s.breakIfUnsound(err)
	}
	// The write also makes sure that the path still leads to this store's file.
	return s.write(func(tx *transaction) error {
		tx.correctBytes(report)
		return nil
	})
}

// writeBackupDirectly is for a store with no room or no right to copy its file. It checks the live
// file, inside a write because bbolt's check is not safe beside one, and streams it to the folder.
func (s *Store) writeBackupDirectly(b backup) error {
	err := s.writeUntil(nil, func(tx *transaction) error {
		_, err := checkContent(tx)
		return s.breakIfUnsound(err)
	})
	if err != nil {
		return err
	}
	// Closing the pipe ends the transaction, so that a folder that hangs cannot hold up Close.
	reader, writer := io.Pipe()
	defer reader.Close()
	stop := context.AfterFunc(s.closing, func() { _ = reader.Close() })
	defer stop()
	go func() { _ = writer.CloseWithError(s.copyTo(writer)) }()
	return s.backups.write(b, reader)
}

// copyTo has no timeout, since a large file takes long.
func (s *Store) copyTo(w io.Writer) error {
	return s.inTransaction(false, func(tx *transaction) error {
		_, err := tx.WriteTo(w)
		return err
	})
}
