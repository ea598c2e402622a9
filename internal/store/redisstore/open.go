package redisstore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"golang.org/x/sync/errgroup"
)

const (
	openTimeout = 3 * time.Second
	openPause   = 100 * time.Millisecond // between attempts
)

// go-redis would write to standard error what it also returns as errors.
var silenceClient = sync.OnceFunc(logging.Disable)

// probeKeys never exist. They are so many that every primary of a cluster has the slot of some.
var probeKeys = func() []string {
	keys := make([]string, 256)
	for i := range keys {
		keys[i] = gamePrefix + "probe" + strconv.Itoa(i)
	}
	return keys
}()

// mayWrite does nothing, but Redis refuses it wherever it would refuse a write
// for any reason but lack of room: on a replica, or in a cluster that is down.
var mayWrite = redis.NewScript(evenWhenFull + "return 1")

// Open connects to Redis, and waits a little for it to answer.
func Open(ctx context.Context, address string) (*Store, error) {
	silenceClient()
	client, host, err := newClient(address)
	if err != nil {
		return nil, err
	}
	if err := awaitAnswer(ctx, client); err != nil {
		_ = client.Close()
		return nil, fmt.Errorf("cannot reach Redis at %s: %w", host, err)
	}
	return newStore(client), nil
}

// awaitAnswer only reads, so that a server can start on a replica that is about to take over.
func awaitAnswer(ctx context.Context, client redis.UniversalClient) (cause error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	for {
		_, err := client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
			for _, key := range probeKeys {
				pipe.Exists(ctx, key)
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

// mistakeBehind explains an error that waiting will not mend, and returns nil for any other.
func mistakeBehind(err error, isCluster bool) error {
	says := func(text string) bool { return strings.Contains(err.Error(), text) }
	switch {
	case says("MOVED ") && !isCluster, says("not allowed in cluster mode"):
		return errors.New("it is a node of a cluster; add +cluster to the scheme, as in redis+cluster://host:6379")
	case says("cluster support disabled"):
		return fmt.Errorf("%w; remove +cluster from the scheme", err)
	case says("unknown command"):
		return errors.New("it keeps no data, so it is probably a Sentinel, which is not supported; give the address of the primary")
	case redis.IsAuthError(err), redis.IsPermissionError(err):
		return err
	}
	return nil
}

// Ping implements store.Store. In a cluster, it asks each primary that has slots.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	keys, err := s.oneKeyForEachPrimary(ctx)
	if err != nil {
		return translate(err)
	}
	var probes errgroup.Group
	for _, key := range keys {
		probes.Go(func() error { return mayWrite.Run(ctx, s.client, []string{key}).Err() })
	}
	return translate(probes.Wait())
}

// oneKeyForEachPrimary goes by keys, because the client's own list of primaries
// keeps a dead one whose slots have moved on.
func (s *Store) oneKeyForEachPrimary(ctx context.Context) ([]string, error) {
	cluster, isCluster := s.client.(*redis.ClusterClient)
	if !isCluster {
		return probeKeys[:1], nil
	}
	keys := map[*redis.Client]string{}
	for _, key := range probeKeys {
		primary, err := cluster.MasterForKey(ctx, key)
		if err != nil {
			return nil, err
		}
		keys[primary] = key
	}
	return slices.Collect(maps.Values(keys)), nil
}
