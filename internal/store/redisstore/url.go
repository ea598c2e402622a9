package redisstore

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// defaultPoolSize is the connections to each node. The client's own default, ten
// for each core, runs dry when Redis is some milliseconds away.
const defaultPoolSize = 256

// defaultProtocol is the older one. The newer adds push messages, for which the client looks on every reply.
const defaultProtocol = 2

// errBadURL stands in for the parsers' errors, which may quote the password.
var errBadURL = errors.New("not a URL such as redis://:password@host:6379/0, with the scheme redis, rediss, valkey or valkeys, " +
	"and +cluster after it for a cluster; write characters such as / ? # % in a password as %2F %3F %23 %25")

var schemes = map[string]string{"redis": "redis", "rediss": "rediss", "valkey": "redis", "valkeys": "rediss"}

// newClient returns a client that has not connected yet.
func newClient(address string, dialTimeout time.Duration) (client redis.UniversalClient, host string, err error) {
	u, err := url.Parse(address)
	// An @ after the host means that a password with / ? or # in it was cut in two.
	if err != nil || u.Host == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return nil, "", errBadURL
	}
	scheme, isCluster := strings.CutSuffix(u.Scheme, "+cluster")
	u.Scheme = schemes[scheme]

	if isCluster {
		options, err := parseURL(*u, redis.ParseClusterURL)
		if err != nil {
			return nil, "", err
		}
		options.ContextTimeoutEnabled, options.DialTimeout, options.DialerRetries = true, dialTimeout, 1
		options.PoolSize = cmp.Or(options.PoolSize, defaultPoolSize)
		options.Protocol = cmp.Or(options.Protocol, defaultProtocol)
		options.ClusterStateReloadInterval = time.Second // so that a failover is noticed soon
		return redis.NewClusterClient(options), u.Host, nil
	}
	options, err := parseURL(*u, redis.ParseURL)
	if err != nil {
		return nil, "", err
	}
	options.ContextTimeoutEnabled, options.DialTimeout, options.DialerRetries = true, dialTimeout, 1
	options.PoolSize = cmp.Or(options.PoolSize, defaultPoolSize)
	options.Protocol = cmp.Or(options.Protocol, defaultProtocol)
	return redis.NewClient(options), u.Host, nil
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
