package redisstore

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// defaultPoolSize is the connections to each node. The client's own default, ten
// for each core, runs dry when Redis is some milliseconds away.
const defaultPoolSize = 256

// defaultIdleTime is how long an unused connection is kept. Opening one to a distant Redis takes most of a
// call's time. But after a silent failover all idle connections are dead, and each fails a request.
const defaultIdleTime = 30 * time.Second

// defaultProtocol is the older one. The newer adds push messages, for which the client looks on every reply.
const defaultProtocol = 2

// errBadURL stands in for the parsers' errors, which may quote the password.
var errBadURL = errors.New("not a URL such as redis://:password@host:6379/0, with the scheme redis, rediss, valkey or valkeys, " +
	"and +cluster after it for a cluster; write characters such as / ? # % in a password as %2F %3F %23 %25")

var schemes = map[string]string{"redis": "redis", "rediss": "rediss", "valkey": "redis", "valkeys": "rediss"}

// noPipelinePool keeps pipelines in the one pool, so that pool_size is the most connections.
const noPipelinePool = -1

// allowLossOption is the one option of a URL that is this store's, and not the client's.
const allowLossOption = "allow_loss"

// target is the Redis that a URL names.
type target struct {
	client    redis.UniversalClient // not connected yet
	host      string
	allowLoss bool
}

func parseTarget(address string, callTimeout time.Duration) (t target, err error) {
	u, err := url.Parse(address)
	// An @ after the host means that a password with / ? or # in it was cut in two.
	if err != nil || u.Host == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return target{}, errBadURL
	}
	if query := u.Query(); query.Has(allowLossOption) {
		if t.allowLoss, err = strconv.ParseBool(query.Get(allowLossOption)); err != nil {
			return target{}, fmt.Errorf("the URL's option %q must be true or false", allowLossOption)
		}
		query.Del(allowLossOption)
		u.RawQuery = query.Encode()
	}
	t.host = u.Host
	t.client, err = newClient(*u, callTimeout)
	return t, err
}

func newClient(u url.URL, callTimeout time.Duration) (redis.UniversalClient, error) {
	scheme, isCluster := strings.CutSuffix(u.Scheme, "+cluster")
	u.Scheme = schemes[scheme]

	if isCluster {
		options, err := parseURL(u, redis.ParseClusterURL)
		if err != nil {
			return nil, err
		}
		options.ContextTimeoutEnabled, options.DialTimeout, options.DialerRetries = true, callTimeout, 1
		options.PoolSize, options.PipelinePoolSize = cmp.Or(options.PoolSize, defaultPoolSize), noPipelinePool
		options.ConnMaxIdleTime = cmp.Or(options.ConnMaxIdleTime, defaultIdleTime)
		options.DisableIdentity = true
		options.Protocol = cmp.Or(options.Protocol, defaultProtocol)
		options.ClusterStateReloadInterval = time.Second // so that a failover is noticed soon
		return redis.NewClusterClient(options), nil
	}
	options, err := parseURL(u, redis.ParseURL)
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled, options.DialTimeout, options.DialerRetries = true, callTimeout, 1
	options.PoolSize, options.PipelinePoolSize = cmp.Or(options.PoolSize, defaultPoolSize), noPipelinePool
	options.ConnMaxIdleTime = cmp.Or(options.ConnMaxIdleTime, defaultIdleTime)
	options.DisableIdentity = true // saves a new connection one round trip
	options.Protocol = cmp.Or(options.Protocol, defaultProtocol)
	return redis.NewClient(options), nil
}

// parseURL calls the client's parser. If that fails, it finds the part to blame
// by trying the URL without options, and then with each alone.
func parseURL[T any](u url.URL, parse func(string) (*T, error)) (*T, error) {
	if options, err := parse(u.String()); err == nil {
		return options, nil
	}
	query := u.Query()
	u.RawQuery = ""
	if _, err := parse(u.String()); err != nil {
		return nil, errBadURL
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		u.RawQuery = url.Values{name: query[name]}.Encode()
		if _, err := parse(u.String()); err != nil {
			return nil, fmt.Errorf("the URL's option %q is unknown or has a wrong value; remove it, or write it like pool_size=64", name)
		}
	}
	return nil, errBadURL
}
