package redisstore

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// oldestVersion is the first with flags for scripts, and with NX and GET in one SET.
const oldestVersion = 7

// Warnings says what Open found amiss in Redis's settings, for the log.
func (s *Store) Warnings() []string { return s.warnings }

// inspect fails for a Redis that is too old, and warns of one that evicts. It skips
// a node that refuses INFO, as an access rule may, or that does not answer.
func (s *Store) inspect(ctx context.Context) (warnings []string, err error) {
	for _, info := range s.infoOfEachPrimary(ctx) {
		version := info.Item("Server", "redis_version")
		major, _, _ := strings.Cut(version, ".")
		if n, err := strconv.Atoi(major); err == nil && n < oldestVersion {
			return nil, fmt.Errorf("it is version %s; use Redis %d or later, or Valkey", version, oldestVersion)
		}
		if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" {
			warnings = append(warnings, "Redis will evict games in play when it is full; change maxmemory-policy from "+policy+" to noeviction")
		}
	}
	slices.Sort(warnings)
	return slices.Compact(warnings), nil
}

func (s *Store) infoOfEachPrimary(ctx context.Context) (infos []*redis.InfoCmd) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	var mu sync.Mutex
	ask := func(ctx context.Context, node *redis.Client) error {
		info := node.InfoMap(ctx)
		mu.Lock()
		defer mu.Unlock()
		infos = append(infos, info)
		return nil
	}
	switch client := s.client.(type) {
	case *redis.ClusterClient:
		_ = client.ForEachMaster(ctx, ask)
	case *redis.Client:
		_ = ask(ctx, client)
	}
	return infos
}
