package filestore

import (
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"codebreaker/internal/store"
)

// sweepBatch is how many entries a sweep handles at a time. Guesses share its commits, so it is small.
const sweepBatch = 128

func (s *Store) sweepUntilClosed(logger *slog.Logger) {
	for {
		if err := s.sweep(); err != nil && !errors.Is(err, errClosed) {
			logger.Error("the sweep of expired games failed", "error", err) // they are still due the next time
		}
		select {
		case <-time.After(store.SweepInterval(s.config.TTL)):
		case <-s.closing.Done():
			return
		}
	}
}

// sweep frees all that has expired.
func (s *Store) sweep() error {
	for {
		due, err := s.dueKeys()
		if err != nil || len(due) == 0 {
			return err
		}
		var writes errgroup.Group
		for _, key := range due {
			writes.Go(func() error { return s.expire(key) })
		}
		if err := writes.Wait(); err != nil {
			return err
		}
	}
}

// dueKeys returns the oldest keys of the index whose time has come.
func (s *Store) dueKeys() (due []expiryKey, err error) {
	err = s.read(func(tx *transaction) error {
		now := time.Now().UnixMilli()
		cursor := tx.Bucket(expiryBucket).Cursor()
		for key, _ := cursor.First(); key != nil; key, _ = cursor.Next() {
			if expiryKey(key).due() > now || len(due) == sweepBatch {
				break
			}
			due = append(due, expiryKey(key))
		}
		return nil
	})
	return due, err
}

// expire removes an entry that is due, or moves it back in the index if a move has renewed it.
func (s *Store) expire(key expiryKey) error {
	k := key.kind()
	id := key.id()
	return s.write(func(tx *transaction) error {
		tx.unindex(key)
		e, err := tx.getEvenIfExpired(k, id)
		switch {
		case err != nil: // deleted meanwhile, or damaged
		case e.alive():
			tx.reindex(k, id, &e)
			tx.save(k, id, e)
		default:
			tx.remove(k, id, e)
		}
		return nil
	})
}
