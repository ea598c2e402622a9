package server

import (
	"fmt"
	"math"
	"net/netip"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// maxClients bounds a limiter's memory. The client unseen for longest loses
// its bucket, which by then has usually filled up anyway.
const maxClients = 1 << 16

// rateLimited refuses a request from a client that has used up its bucket.
type rateLimited struct {
	detail      string
	waitSeconds int // the longest that an empty bucket takes to gain a token
}

func (e rateLimited) Error() string { return e.detail }

// filesPerRequest makes the allowance for the pages' files, which cost next to nothing. They
// have buckets of their own, so that a class that loads the page leaves room for its play.
const filesPerRequest = 20

// limitRequests applies Config.RateLimit to all but the health routes. Files have buckets of their own.
func (s *server) limitRequests() echo.MiddlewareFunc {
	burst := int(math.Ceil(2 * s.RateLimit))
	forAPI := newBuckets(s.RateLimit, burst)
	forFiles := newBuckets(s.RateLimit*filesPerRequest, burst*filesPerRequest)
	refusal := rateLimited{
		detail:      fmt.Sprintf("too many requests; the limit is %v a second", s.RateLimit),
		waitSeconds: int(math.Ceil(1 / s.RateLimit)),
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			route := c.Path()
			if route == "/healthz" || route == "/readyz" {
				return next(c)
			}
			buckets := forAPI
			if isFileRoute(route) {
				buckets = forFiles
			}
			if !buckets.of(s.clientOf(c.Request())).Allow() {
				return refusal
			}
			return next(c)
		}
	}
}

// limitCreates applies Config.CreateLimit. A request that fails starts nothing, and so is free.
func (s *server) limitCreates() echo.MiddlewareFunc {
	if s.CreateLimit == 0 {
		return func(next echo.HandlerFunc) echo.HandlerFunc { return next }
	}
	perHour := float64(s.CreateLimit)
	buckets := newBuckets(perHour/time.Hour.Seconds(), s.CreateLimit)
	refusal := rateLimited{
		detail:      fmt.Sprintf("too many new games; the limit is %d an hour, and games in play go on", s.CreateLimit),
		waitSeconds: int(math.Ceil(time.Hour.Seconds() / perHour)),
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			bucket := buckets.of(s.clientOf(c.Request()))
			if !bucket.Allow() {
				return refusal
			}
			err := next(c)
			if err != nil && !c.Response().Committed {
				bucket.AllowN(time.Now(), -1) // puts the token back
			}
			return err
		}
	}
}

// buckets has a token bucket for each client. Echo's own limiter grows without bound.
type buckets struct {
	byClient  *lru.Cache[netip.Addr, *rate.Limiter]
	perSecond rate.Limit
	burst     int
}

func newBuckets(perSecond float64, burst int) buckets {
	byClient, _ := lru.New[netip.Addr, *rate.Limiter](maxClients) // fails only for a size below 1
	return buckets{byClient, rate.Limit(perSecond), burst}
}

func (b buckets) of(client netip.Addr) *rate.Limiter {
	if bucket, found := b.byClient.Get(client); found {
		return bucket
	}
	bucket := rate.NewLimiter(b.perSecond, b.burst)
	if earlier, raced, _ := b.byClient.PeekOrAdd(client, bucket); raced {
		return earlier
	}
	return bucket
}
