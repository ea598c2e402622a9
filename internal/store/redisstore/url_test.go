package redisstore

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

func TestBadURLsAreNotRepeated(t *testing.T) {
	for _, address := range []string{
		"", "redis", "localhost:6379", "postgres://:hunter2@localhost", "redis://:hunter2", "redis://:hunter2@localhost/x",
		"redis://:hunter2%@localhost", "redis://:1/hunter2@localhost", "redis://:1#hunter2@localhost", "redis://:1?hunter2@localhost",
		"postgres+cluster://:hunter2@localhost",
	} {
		if _, err := parseTarget(address, time.Second); !errors.Is(err, errBadURL) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestLossIsAllowedOnlyIfTheURLSaysSo(t *testing.T) {
	for options, want := range map[string]bool{"": false, "?allow_loss=false": false, "?allow_loss=true": true} {
		if target, err := parseTarget("redis://localhost"+options, time.Second); err != nil || target.allowLoss != want {
			t.Errorf("%q: got %t, %v", options, target.allowLoss, err)
		}
	}
}

func TestWrongOptionIsNamed(t *testing.T) {
	for address, option := range map[string]string{
		"redis://:hunter2@localhost?pool_size=4&nope=1": "nope",
		"redis+cluster://:hunter2@localhost?nope=1":     "nope",
		"redis://localhost?allow_loss=hunter2":          "allow_loss",
		"valkey://localhost?password=hunter2":           "password",
		"redis://localhost?db=1&dial_timeout=hunter2":   "dial_timeout",
	} {
		_, err := parseTarget(address, time.Second)
		if err == nil || !strings.Contains(err.Error(), `option "`+option+`"`) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestSchemesAndPoolSize(t *testing.T) {
	type settings struct {
		cluster, tls bool
		poolSize     int
	}
	for address, want := range map[string]settings{
		"redis://localhost":                           {false, false, 256},
		"VALKEY://localhost?pool_size=8":              {false, false, 8},
		"redis://localhost?pool_size=":                {false, false, 256},
		"redis+cluster://localhost?pool_size=0":       {true, false, 256},
		"valkeys://localhost?skip_verify=true":        {false, true, 256},
		"valkey+cluster://localhost":                  {true, false, 256},
		"valkeys+cluster://localhost?pool_size=8":     {true, true, 8},
		"rediss+cluster://localhost?skip_verify=true": {true, true, 256},
	} {
		target, err := parseTarget(address, time.Second)
		var got settings
		switch client := target.client.(type) {
		case *redis.Client:
			got = settings{false, client.Options().TLSConfig != nil, client.Options().PoolSize}
		case *redis.ClusterClient:
			got = settings{true, client.Options().TLSConfig != nil, client.Options().PoolSize}
		}
		if err != nil || got != want {
			t.Errorf("%s: %+v, %v", address, got, err)
		}
	}
}

func TestPoolIsOneAndKeepsAnIdleConnectionForHalfAMinute(t *testing.T) {
	single, _ := parseTarget("redis://localhost", time.Second)
	if options := single.client.(*redis.Client).Options(); options.PipelinePoolSize >= 0 || options.ConnMaxIdleTime != 30*time.Second {
		t.Errorf("one Redis: %+v", options)
	}
	cluster, _ := parseTarget("redis+cluster://localhost", time.Second)
	if options := cluster.client.(*redis.ClusterClient).Options(); options.PipelinePoolSize >= 0 || options.ConnMaxIdleTime != 30*time.Second {
		t.Errorf("a cluster: %+v", options)
	}
}

func TestRedirectIsAMistakeOnlyOutsideACluster(t *testing.T) {
	moved := errors.New("MOVED 12182 127.0.0.1:7002")
	if single, cluster := mistakeBehind(moved, false), mistakeBehind(moved, true); single == nil || cluster != nil {
		t.Errorf("got %v for one Redis and %v for a cluster", single, cluster)
	}
}
