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
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, text := range []string{"file:games.db", "FILE:./games.db", "file://games.db", "file:~/games.db", "file://~/games.db", "file://" + home + "/games.db"} {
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

func TestFileURLWithADrive(t *testing.T) {
	for system, want := range map[string]string{"windows": "C:/games.db", "linux": "/C:/games.db"} {
		for _, text := range []string{"///C:/games.db", "/C:/games.db"} {
			if got := pathOfFileURL(text, system); got != want {
				t.Errorf("file:%s on %s: got %s, want %s", text, system, got, want)
			}
		}
	}
}

func TestBackupsNeedAFile(t *testing.T) {
	for _, text := range []string{"memory", "redis://127.0.0.1:0"} {
		if _, err := openStore(t.Context(), config{store: text, backupDir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "-backup-dir works only with a file") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
