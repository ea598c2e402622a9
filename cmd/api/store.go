package main

import (
	"context"
	"errors"
	"strings"

	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
	"codebreaker/internal/store/redisstore"
)

// openStore opens the store that -store names.
func openStore(ctx context.Context, cfg config) (store.Store, error) {
	scheme, rest, _ := strings.Cut(cfg.store, ":")
	switch {
	case strings.EqualFold(cfg.store, "memory"):
		return store.NewMemory(ctx, cfg.ttl, cfg.maxMemoryMB<<20), nil
	case strings.EqualFold(scheme, "file"):
		path := strings.TrimPrefix(rest, "//") // people also write it as a URL
		if path == "" {
			return nil, errors.New("file needs a path, as in file:games.db")
		}
		return filestore.Open(path, cfg.ttl, cfg.maxFileMB<<20)
	case strings.HasPrefix(rest, "//"):
		return redisstore.Open(ctx, cfg.store, cfg.timeouts.Redis)
	}
	return nil, errors.New("not memory, a file such as file:games.db, or a URL such as redis://host:6379")
}
