package filestore

import "go.etcd.io/bbolt"

// compactBatchBytes bounds the records that a compaction holds in memory.
const compactBatchBytes = 1 << 20

// compact writes the records of a sound file to a new one, which it does not sync.
func compact(from, to string) error {
	source, err := bbolt.Open(from, ownerOnly, &bbolt.Options{Timeout: lockTimeout, ReadOnly: true})
	if err != nil {
		return err
	}
	defer source.Close()

	// NoGrowSync also keeps bbolt from adding spare room at the end.
	target, err := bbolt.Open(to, ownerOnly, &bbolt.Options{Timeout: lockTimeout, NoSync: true, NoGrowSync: true})
	if err != nil {
		return err
	}
	defer target.Close()
	if err := bbolt.Compact(target, source, compactBatchBytes); err != nil {
		return err
	}
	// With one more commit both of bbolt's meta pages hold all the records, so damage to one loses nothing.
	if err := target.Update(func(*bbolt.Tx) error { return nil }); err != nil {
		return err
	}
	return target.Close()
}
