package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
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

func TestCleanStopBacksUpBesideTheFileUnlessBackupsAreOff(t *testing.T) {
	defer func(usual timeouts) { defaultTimeouts = usual }(defaultTimeouts)
	defaultTimeouts = timeouts{Write: time.Hour, LastBackup: time.Hour}
	for flags, want := range map[string]int{"": 1, "-backup-dir OFF": 0} {
		t.Chdir(t.TempDir())
		ctx, stop := context.WithCancel(t.Context())
		var log strings.Builder
		stopAtFirstLine := writerFunc(func(lines []byte) (int, error) { stop(); return log.Write(lines) })
		err := run(ctx, strings.Fields("-addr 127.0.0.1:0 -store file:games.db "+flags), nil, io.Discard, stopAtFirstLine)
		folders, _ := filepath.Glob("games.db.backups")
		if err != nil || len(folders) != want || strings.Count(log.String(), `"made a backup" file=games.db.backups`) != want {
			t.Errorf("%q: %v, with the folders %q\n%s", flags, err, folders, &log)
		}
		fullPath, _ := filepath.Abs("games.db")
		firstLine, _, _ := strings.Cut(log.String(), "\n")
		if !strings.Contains(firstLine, " path="+fullPath) || strings.Count(log.String(), "a second Ctrl-C skips it") != want {
			t.Errorf("%q: %s", flags, &log)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (write writerFunc) Write(data []byte) (int, error) { return write(data) }
