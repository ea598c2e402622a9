package redisstore

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

func nodeWith(appendOnly, limit, policy string) node {
	info := redis.NewInfoCmd(context.Background())
	info.SetVal(map[string]map[string]string{
		"Persistence": {"aof_enabled": appendOnly},
		"Memory":      {"maxmemory": limit, "maxmemory_policy": policy},
	})
	return node{info: info}
}

func nodeThatFails(err error) node {
	info := redis.NewInfoCmd(context.Background())
	info.SetErr(err)
	return node{addr: "host:6379", info: info}
}

type refusal string

func (r refusal) Error() string { return string(r) }
func (refusal) RedisError()     {}

func TestSettingsThatLoseGamesAreNamed(t *testing.T) {
	for _, tc := range []struct {
		node node
		want []string
	}{
		{nodeWith("1", "1024", "noeviction"), nil},
		{nodeWith("1", "0", "volatile-lru"), nil},
		{nodeWith("0", "0", "noeviction"), []string{riskNoAppendOnlyFile}},
		{nodeWith("1", "1024", "volatile-lru"), []string{riskEviction}},
		{nodeWith("0", "1024", "allkeys-lru"), []string{riskNoAppendOnlyFile, riskEviction}},
		{nodeThatFails(refusal("NOPERM")), []string{riskUnknown}},
	} {
		if got := tc.node.risks(); !slices.Equal(got, tc.want) {
			t.Errorf("%v: got %q", tc.node.info, got)
		}
	}
}

func TestRiskStopsTheStartUnlessLossIsAllowed(t *testing.T) {
	for cure, nodes := range map[string][]node{
		"'CONFIG SET appendonly yes' and then 'CONFIG REWRITE'": {nodeWith("0", "0", "noeviction")},
		"+info":                     {nodeThatFails(refusal("NOPERM"))},
		"every primary and replica": {nodeWith("1", "0", "noeviction"), nodeWith("0", "0", "noeviction")},
	} {
		if _, err := inspect(nodes, false); err == nil || !strings.Contains(err.Error(), cure) || !strings.Contains(err.Error(), "allow_loss=true") {
			t.Errorf("got %v, want %s", err, cure)
		}
		if warnings, err := inspect(nodes, true); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], cure) {
			t.Errorf("with loss allowed: got %q, %v; want %s", warnings, err, cure)
		}
	}
}

func TestOnlyANodeOfAClusterMayBeSilent(t *testing.T) {
	sound, silent := nodeWith("1", "0", "noeviction"), nodeThatFails(context.DeadlineExceeded)
	if _, err := inspect([]node{silent}, false); err == nil {
		t.Error("the only node is not checked")
	}
	if warnings, err := inspect([]node{sound, silent}, false); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], silent.addr) {
		t.Errorf("got %q, %v", warnings, err)
	}
}
