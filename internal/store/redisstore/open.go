package redisstore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// Timeouts say how long the store waits for Redis.
type Timeouts struct {
	Open time.Duration // for the first answer, and again for the check of the settings
	Call time.Duration // for all that one method sends
}

const openPause = 100 * time.Millisecond // between attempts

// go-redis would write to standard error what it also returns as errors.
var silenceClient = sync.OnceFunc(logging.Disable)

// startProbes are enough keys to reach every primary of a usual cluster.
const startProbes = 256

// Open connects to Redis, and waits a little for it to answer.
func Open(ctx context.Context, address string, timeouts Timeouts) (*Store, error) {
	silenceClient()
	target, err := parseTarget(address, timeouts.Call)
	if err != nil {
		return nil, err
	}
	warnings, err := target.check(ctx, timeouts.Open)
	if err != nil {
		_ = target.client.Close()
		return nil, err
	}
	s := newStore(target.client, timeouts.Call)
	s.warnings = warnings
	return s, nil
}

// check fails unless Redis answers, and is fit to keep games.
func (t target) check(ctx context.Context, timeout time.Duration) (warnings []string, err error) {
	if err := awaitAnswer(ctx, t.client, timeout); err != nil {
		return nil, fmt.Errorf("cannot reach Redis at %s: %w", t.host, err)
	}
	nodes, err := askEachNode(ctx, t.client, timeout)
	if err != nil {
		return nil, fmt.Errorf("cannot reach Redis at %s: %w", t.host, err)
	}
	warnings, err = inspect(nodes, t.allowLoss)
	if err != nil {
		return nil, fmt.Errorf("cannot use Redis at %s: %w", t.host, err)
	}
	return warnings, nil
}

// awaitAnswer only reads, so that a server can start on a replica that is about to take over.
func awaitAnswer(ctx context.Context, client redis.UniversalClient, timeout time.Duration) (cause error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for {
		_, err := client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
			for i := range startProbes {
				pipe.Exists(ctx, probeKey(i))
			}
			return nil
		})
		if err == nil {
			return nil
		}
		cluster, isCluster := client.(*redis.ClusterClient)
		if mistake := mistakeBehind(err, isCluster); mistake != nil {
			return mistake
		}
		if isCluster {
			cluster.ReloadState(ctx) // just after a failover, the nodes may not yet agree on the slots
		}
		if cause == nil || ctx.Err() == nil { // an attempt that was cut short says less than the one before
			cause = err
		}
		select {
		case <-time.After(openPause):
		case <-ctx.Done():
			return cause
		}
	}
}

// mistakeBehind explains an error that waiting will not fix, and returns nil for any other.
func mistakeBehind(err error, isCluster bool) error {
	says := func(text string) bool { return strings.Contains(err.Error(), text) }
	switch {
	case says("MOVED ") && !isCluster, says("not allowed in cluster mode"):
		return errors.New("it is a node of a cluster; add +cluster to the scheme, as in redis+cluster://host:6379")
	case says("DB index is out of range"): // as a node of a Valkey 9 cluster says too
		return errors.New("it has no database of that number; " +
			"if it is a node of a cluster, drop the number and add +cluster to the scheme")
	case says("cluster support disabled"):
		return fmt.Errorf("%w; remove +cluster from the scheme", err)
	case says("unknown command"):
		return errors.New("it keeps no data, so it is probably a Sentinel, which is not supported; " +
			"give the address of the primary")
	case redis.IsAuthError(err), redis.IsPermissionError(err):
		return err
	}
	return nil
}
