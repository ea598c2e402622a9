package redisstore

import (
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

// errBadURL stands in for the parsers' errors, which may quote the password.
var errBadURL = errors.New("not a URL such as redis://:password@host:6379/0, " +
	"with the scheme redis, rediss, valkey or valkeys, and +cluster after it for a cluster; " +
	"write characters such as / ? # % in a password as %2F %3F %23 %25")

var schemes = map[string]string{"redis": "redis", "rediss": "rediss", "valkey": "redis", "valkeys": "rediss"}

// allowLossOption is the one option of a URL that is this store's, and not the client's.
const allowLossOption = "allow_loss"

// target is the Redis that a URL names.
type target struct {
	client    redis.UniversalClient // not connected yet
	host      string
	allowLoss bool
}

func parseTarget(address string, callTimeout time.Duration) (target, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return target{}, errBadURL
	}
	// An @ after the host means that a password with / ? or # in it was cut in two.
	if strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return target{}, errBadURL
	}

	options := u.Query()
	t := target{host: u.Host}
	if options.Has(allowLossOption) {
		t.allowLoss, err = strconv.ParseBool(options.Get(allowLossOption))
		if err != nil {
			return target{}, fmt.Errorf("the URL's option %q must be true or false", allowLossOption)
		}
		options.Del(allowLossOption)
	}
	u.RawQuery = options.Encode()
	t.client, err = newClient(*u, callTimeout)
	return t, err
}

// clientOptions checks the URL as it was given, and then reads it with this store's settings added.
func clientOptions[T any](u url.URL, callTimeout time.Duration, parse func(string) (*T, error)) (*T, error) {
	if err := checkURL(u, parse); err != nil {
		return nil, err
	}
	options := u.Query()
	addSettings(options, callTimeout)
	u.RawQuery = options.Encode()
	return parse(u.String())
}

// addSettings writes this store's settings as options of the URL, from which both kinds of client read them.
func addSettings(options url.Values, callTimeout time.Duration) {
	// A URL cannot change these, since the store's own timeouts and limits rest on them.
	options.Set("context_timeout_enabled", "true")
	options.Set("dial_timeout", callTimeout.String())
	options.Set("dialer_retries", "1")
	options.Set("disable_identity", "true") // saves a new connection one round trip
	options.Set("pipeline_pool_size", "-1") // keeps pipelines in the one pool, so that pool_size is the limit

	// The client's own default, ten for each core, runs dry when Redis is some milliseconds away.
	if isZero(options.Get("pool_size")) {
		options.Set("pool_size", "256")
	}
	// Opening a connection to a distant Redis takes most of a call's time. But after a silent
	// failover all idle connections are dead, and each fails a request.
	if options.Get("conn_max_idle_time") == "" && options.Get("idle_timeout") == "" { // two names of one option
		options.Set("conn_max_idle_time", "30s")
	}
	// The newer protocol adds push messages, for which the client looks on every reply.
	if isZero(options.Get("protocol")) {
		options.Set("protocol", "2")
	}
}

// isZero reports whether the value of a number is missing, empty or 0. All three ask for the default.
func isZero(value string) bool { return value == "" || value == "0" }

func newClient(u url.URL, callTimeout time.Duration) (redis.UniversalClient, error) {
	scheme, isCluster := strings.CutSuffix(u.Scheme, "+cluster")
	u.Scheme = schemes[scheme]

	if isCluster {
		options, err := clientOptions(u, callTimeout, redis.ParseClusterURL)
		if err != nil {
			return nil, err
		}
		options.ClusterStateReloadInterval = time.Second // so that a failover is noticed soon
		return redis.NewClusterClient(options), nil
	}
	options, err := clientOptions(u, callTimeout, redis.ParseURL)
	if err != nil {
		return nil, err
	}
	return redis.NewClient(options), nil
}

// checkURL calls the client's parser. If that fails, it finds the part to blame
// by trying the URL without options, and then with each alone.
func checkURL[T any](u url.URL, parse func(string) (*T, error)) error {
	if _, err := parse(u.String()); err == nil {
		return nil
	}
	query := u.Query()
	u.RawQuery = ""
	if _, err := parse(u.String()); err != nil {
		return errBadURL
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		u.RawQuery = url.Values{name: query[name]}.Encode()
		if _, err := parse(u.String()); err != nil {
			return fmt.Errorf("the URL's option %q is unknown or has a wrong value; "+
				"remove it, or write it like pool_size=64", name)
		}
	}
	return errBadURL
}
