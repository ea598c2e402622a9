package redisstore

import (
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

func TestSettingsThatLoseGamesAreNamed(t *testing.T) {
	for _, tc := range []struct {
		appendOnly, limit, policy string
		want                      []string
	}{
		{"1", "1024", "noeviction", nil},
		{"1", "0", "volatile-lru", nil},
		{"", "", "", nil}, // INFO was refused
		{"0", "0", "noeviction", []string{"appendonly yes"}},
		{"1", "1024", "volatile-lru", []string{"maxmemory-policy noeviction"}},
		{"0", "1024", "allkeys-lru", []string{"appendonly yes", "maxmemory-policy noeviction"}},
	} {
		info := redis.NewInfoCmd(t.Context())
		info.SetVal(map[string]map[string]string{
			"Persistence": {"aof_enabled": tc.appendOnly},
			"Memory":      {"maxmemory": tc.limit, "maxmemory_policy": tc.policy},
		})
		if got := settingsAgainstLoss(info); !slices.EqualFunc(got, tc.want, strings.Contains) {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}
