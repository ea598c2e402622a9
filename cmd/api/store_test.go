package main

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestStoreAsPeopleNameIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"file:games.db", "FILE:./games.db", "file://games.db"} {
		games, err := openStore(t.Context(), config{store: text, ttl: time.Hour, maxFileMB: 1})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if err := errors.Join(games.(io.Closer).Close(), os.Remove("games.db")); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range []string{"file", "file:", "games.db", `C:\games.db`} {
		if _, err := openStore(t.Context(), config{store: text}); err == nil || !strings.Contains(err.Error(), "file:games.db") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
