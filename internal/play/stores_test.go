package play_test

import (
	"path/filepath"
	"testing"

	"codebreaker/internal/play/playtest"
	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
)

func TestDifferingClocksInMemory(t *testing.T) {
	memory := newMemory(t)
	playtest.Run(t, func() store.Store { return memory })
}

func TestDifferingClocksOnAFile(t *testing.T) {
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: 1 << 30}))
	defer file.Close()
	playtest.Run(t, func() store.Store { return file })
}
