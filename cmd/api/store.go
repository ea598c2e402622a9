package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"regexp"
	"runtime"
	"strings"

	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
	"codebreaker/internal/store/redisstore"
)

// openStore opens the store that -store names.
func openStore(ctx context.Context, cfg config) (store.Store, error) {
	path, isFile := cfg.storeFile()
	switch {
	case isFile:
		return openFileStore(ctx, cfg, path)
	case cfg.backupDir != "":
		return nil, errors.New("-backup-dir works only with a file, such as file:games.db")
	case strings.EqualFold(cfg.store, "memory"):
		return store.NewMemory(ctx, cfg.ttl, cfg.maxMemoryMB<<20), nil
	case strings.Contains(cfg.store, "://"):
		return redisstore.Open(ctx, cfg.store, cfg.timeouts.Redis)
	}
	return nil, errors.New("not memory, a file such as file:games.db, or a URL such as redis://host:6379")
}

// storeFile returns the path in -store, if that names a file.
func (cfg config) storeFile() (path string, isFile bool) {
	scheme, rest, _ := strings.Cut(cfg.store, ":")
	return pathOfFileURL(rest, runtime.GOOS), strings.EqualFold(scheme, "file")
}

func openFileStore(ctx context.Context, cfg config, path string) (store.Store, error) {
	if path == "" {
		return nil, errors.New("file needs a path, as in file:games.db")
	}
	path, pathErr := expandHome(path)
	backupDir, dirErr := expandHome(cfg.backupDir)
	if err := cmp.Or(pathErr, dirErr); err != nil {
		return nil, err
	}

	// Open reads the backup folder, which may hang, and a stop must not wait for that.
	var games *filestore.Store
	opened := make(chan error, 1)
	go func() {
		var err error
		games, err = filestore.Open(filestore.Config{
			Path:        path,
			Budget:      cfg.maxFileMB << 20,
			TTL:         cfg.ttl,
			Timeout:     cfg.timeouts.Disk,
			BackupDir:   backupDir,
			BackupEvery: cfg.backupEvery,
		})
		opened <- err
	}()
	select {
	case err := <-opened:
		return games, err
	case <-ctx.Done():
		return nil, errors.New("stopped before the file and its backup folder were open")
	}
}

var slashBeforeDrive = regexp.MustCompile(`^/[A-Za-z]:`)

// pathOfFileURL reads what follows "file:", which people also write as in a URL.
func pathOfFileURL(text, system string) string {
	path := strings.TrimPrefix(text, "//")
	if system == "windows" && slashBeforeDrive.MatchString(path) {
		return path[1:]
	}
	return path
}

// expandHome replaces a leading ~, which a shell leaves alone in the middle of an argument.
func expandHome(path string) (string, error) {
	rest, found := strings.CutPrefix(path, "~")
	namesAUser := rest != "" && !os.IsPathSeparator(rest[0]) // as in ~ada
	if !found || namesAUser {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return home + rest, err
}

// storeAttrs describe the store in the log's first line.
func storeAttrs(games store.Store) []any {
	attrs := []any{"store", games.Kind()}
	if file, isFile := games.(*filestore.Store); isFile {
		opening := file.Opening()
		state := "opened"
		if opening.Created {
			state = "created"
		}
		attrs = append(attrs, "file", state, "games", opening.LiveGames, "path", opening.FullPath)
	}
	return attrs
}

// startStore logs a store's warnings, and starts its work in the background.
// It returns a channel that closes if the store breaks for good, or nil if it cannot.
func startStore(games store.Store, cfg config, logger *slog.Logger) (broken <-chan struct{}) {
	switch games := games.(type) {
	case *redisstore.Store:
		for _, warning := range games.Warnings() {
			logger.Warn(warning)
		}
	case *filestore.Store:
		if games.Bytes() > cfg.maxFileMB<<20 {
			logger.Warn("the file holds more than -max-file-mb, so nothing can be played until enough has expired",
				"bytes", games.Bytes())
		}
		if err := games.Opening().NotPrivate; err != nil {
			logger.Warn("cannot make the file private, so other users of this machine may be able to read every secret",
				"error", err)
		}
		games.StartMaintenance(logger)
		return games.Broken()
	}
	return nil
}

// announceStop keeps an impatient user from skipping the last backup unawares.
func announceStop(cfg config, logger *slog.Logger) {
	if cfg.makesBackups() {
		logger.Info("stopping; a backup follows, and a second Ctrl-C skips it")
	}
}

// stopStore does what a store has left to do once the last request is answered.
func stopStore(games store.Store, cfg config, logger *slog.Logger) {
	if file, isFile := games.(*filestore.Store); isFile {
		file.BackUpBeforeStop(logger, cfg.timeouts.LastBackup)
	}
}
