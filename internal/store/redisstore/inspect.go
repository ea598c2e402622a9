package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// oldestVersion is the first with flags for scripts, and with NX and GET in one SET.
const oldestVersion = 7

// The ways in which a Redis can lose games, each with its cure.
const (
	riskNoAppendOnlyFile = "it has no append-only file, so run 'CONFIG SET appendonly yes' and then 'CONFIG REWRITE' " +
		"on the running Redis (editing its config file alone empties it at its next start)"
	riskEviction = "it evicts keys, so run 'CONFIG SET maxmemory-policy noeviction' and then 'CONFIG REWRITE'"
	riskUnknown  = "its settings cannot be checked with INFO, so add +info to the user's access rule"
)

// node is what one server of a Redis has answered to INFO.
type node struct {
	addr string
	info *redis.InfoCmd
}

// Warnings says what Open found amiss in Redis's settings, for the log.
func (s *Store) Warnings() []string { return s.warnings }

// inspect fails for a Redis that is too old. For one that can lose games it fails too, or only warns
// if loss is allowed. A cluster's node that is down gets a warning, since the others have just served every slot.
func inspect(nodes []node, allowLoss bool) (warnings []string, err error) {
	var risks []string
	for _, n := range nodes {
		if n.isSilent() && len(nodes) > 1 {
			warnings = append(warnings, "the node at "+n.addr+" does not answer, so its settings are not checked")
			continue
		}
		if n.isSilent() {
			return nil, fmt.Errorf("its settings cannot be read: %w", n.info.Err())
		}
		if err := n.checkVersion(); err != nil {
			return nil, err
		}
		risks = append(risks, n.risks()...)
	}
	if len(risks) == 0 {
		return warnings, nil
	}

	slices.Sort(risks)
	advice := strings.Join(slices.Compact(risks), "; ")
	if len(nodes) > 1 {
		advice += "; do so on every primary and replica"
	}
	if !allowLoss {
		return nil, fmt.Errorf("it can lose games: %s; or add %s=true to the URL's options", advice, allowLossOption)
	}
	return append(warnings, "Redis can lose games: "+advice), nil
}

// isSilent reports whether the node gave no answer at all. A refusal is an answer.
func (n node) isSilent() bool {
	_, isRefusal := errors.AsType[redis.Error](n.info.Err())
	return n.info.Err() != nil && !isRefusal
}

func (n node) checkVersion() error {
	version := n.info.Item("Server", "redis_version")
	majorText, _, _ := strings.Cut(version, ".")
	major, err := strconv.Atoi(majorText)
	if err == nil && major < oldestVersion {
		return fmt.Errorf("it is version %s; use Redis %d or later, or Valkey", version, oldestVersion)
	}
	return nil
}

func (n node) risks() (risks []string) {
	switch n.info.Item("Persistence", "aof_enabled") {
	case "":
		return []string{riskUnknown}
	case "0":
		risks = append(risks, riskNoAppendOnlyFile)
	}
	limit := n.info.Item("Memory", "maxmemory")
	policy := n.info.Item("Memory", "maxmemory_policy")
	hasLimit := limit != "" && limit != "0"
	if hasLimit && policy != "" && policy != "noeviction" {
		risks = append(risks, riskEviction)
	}
	return risks
}

// askEachNode includes a cluster's replicas, since any of them may become a primary.
func askEachNode(ctx context.Context, client redis.UniversalClient, timeout time.Duration) (nodes []node, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var mu sync.Mutex
	ask := func(ctx context.Context, server *redis.Client) error {
		answer := node{addr: server.Options().Addr, info: server.InfoMap(ctx)}
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, answer)
		return nil
	}
	switch client := client.(type) {
	case *redis.ClusterClient:
		err = client.ForEachShard(ctx, ask)
	case *redis.Client:
		err = ask(ctx, client)
	}
	return nodes, err
}
