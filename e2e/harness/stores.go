package harness

import (
	"path/filepath"
	"testing"
)

// EachStore runs once with the flags for each kind of store, which is new.
func EachStore[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, run func(t T, flags []string)) {
	t.Run("memory", func(t T) { run(t, nil) })
	t.Run("file", func(t T) { run(t, []string{"-store", NewFile(t)}) })
	t.Run("Redis", func(t T) { run(t, []string{"-store", StartRedis(t).URL()}) })
}

// NewFile returns the value of -store for a file that does not exist yet.
func NewFile(t testing.TB) string { return "file:" + filepath.Join(t.TempDir(), "games.db") }
