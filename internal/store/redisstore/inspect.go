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

// inspect fails for a Redis that is too old. For one that can lose games it fails too, or only warns
// if loss is allowed. It skips a node that refuses INFO, as an access rule may, or that does not answer.
func (s *Store) inspect(ctx context.Context, allowLoss bool) (warnings []string, err error) {
	var cures []string
	for _, info := range s.infoOfEachPrimary(ctx) {
		version := info.Item("Server", "redis_version")
		major, _, _ := strings.Cut(version, ".")
		if n, err := strconv.Atoi(major); err == nil && n < oldestVersion {
			return nil, fmt.Errorf("it is version %s; use Redis %d or later, or Valkey", version, oldestVersion)
		}
		cures = append(cures, settingsAgainstLoss(info)...)
	}
	if len(cures) == 0 {
		return nil, nil
	}
	slices.Sort(cures)
	advice := "set " + strings.Join(slices.Compact(cures), " and ")
	if !allowLoss {
		return nil, fmt.Errorf("it can lose games; %s, or add %s=true to the URL's options", advice, allowLossOption)
	}
	return []string{"Redis can lose games; " + advice}, nil
}

// settingsAgainstLoss returns the settings that a node lacks, each with what it prevents.
func settingsAgainstLoss(info *redis.InfoCmd) (settings []string) {
	if info.Item("Persistence", "aof_enabled") == "0" {
		settings = append(settings, "'appendonly yes' so that they outlast a crash")
	}
	limit, policy := info.Item("Memory", "maxmemory"), info.Item("Memory", "maxmemory_policy")
	if limit != "" && limit != "0" && policy != "" && policy != "noeviction" {
		settings = append(settings, "'maxmemory-policy noeviction' so that none is evicted")
	}
	return settings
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
