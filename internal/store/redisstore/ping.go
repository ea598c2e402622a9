package redisstore

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

const clusterSlots = 16384

// mayWrite does nothing, but Redis refuses it wherever it would refuse a write
// for any reason but lack of room: on a replica, or in a cluster that is down.
var mayWrite = redis.NewScript(evenWhenFull + "return 1")

// probeKey is a key that never exists, but that every access rule allows.
func probeKey(n int) string { return gamePrefix + "probe" + strconv.Itoa(n) }

// Ping implements store.Store.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	if cluster, isCluster := s.client.(*redis.ClusterClient); isCluster {
		return translate(pingCluster(ctx, cluster))
	}
	return translate(mayWrite.Run(ctx, s.client, []string{probeKey(0)}).Err())
}

// pingCluster checks that every slot has a primary that takes writes. It asks the
// cluster for its primaries, since the client's own list may lack one, or keep a
// dead one whose slots have moved on.
func pingCluster(ctx context.Context, cluster *redis.ClusterClient) error {
	ranges, err := completeSlotMap(ctx, cluster)
	if err != nil {
		return err
	}
	rangeOfPrimary := map[string]redis.ClusterSlot{}
	for _, slots := range ranges {
		rangeOfPrimary[slots.Nodes[0].ID] = slots
	}
	var probes errgroup.Group
	for _, slots := range rangeOfPrimary {
		probes.Go(func() error { return pingPrimary(ctx, cluster, probeKeyIn(slots)) })
	}
	return probes.Wait()
}

// pingPrimary also asks for the primary's own map, as it may be alone in knowing that it has given up slots.
func pingPrimary(ctx context.Context, cluster *redis.ClusterClient, key string) error {
	if err := mayWrite.Run(ctx, cluster, []string{key}).Err(); err != nil {
		return err
	}
	primary, err := cluster.MasterForKey(ctx, key)
	if err == nil {
		_, err = completeSlotMap(ctx, primary)
	}
	return err
}

// completeSlotMap returns a node's map of the slots, and fails if that has gaps.
func completeSlotMap(ctx context.Context, node redis.Cmdable) ([]redis.ClusterSlot, error) {
	ranges, err := node.ClusterSlots(ctx).Result()
	if err != nil {
		return nil, err
	}
	missing := clusterSlots
	for _, slots := range ranges {
		missing -= slots.End - slots.Start + 1
	}
	if missing > 0 {
		return nil, fmt.Errorf("%d of the cluster's slots have no primary", missing)
	}
	return ranges, nil
}

func probeKeyIn(slots redis.ClusterSlot) string {
	for n := 0; ; n++ {
		if slot := slotOf(probeKey(n)); slots.Start <= slot && slot <= slots.End {
			return probeKey(n)
		}
	}
}

// slotOf is the CRC-16 by which a cluster places a key. The client does not export its own.
func slotOf(key string) int {
	const polynomial = 0x1021
	var crc uint16
	for _, b := range []byte(key) {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ polynomial*(crc>>15)
		}
	}
	return int(crc % clusterSlots)
}
