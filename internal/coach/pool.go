package coach

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"codebreaker/internal/panics"
)

const cacheSize = 8192

// ErrBusy says that the work could not start, or finish, in time.
var ErrBusy = errors.New("the solver is busy")

type key [sha256.Size]byte

// pool runs each job once for all who ask the same, and remembers the answers.
// Unlike singleflight, it stops a job that nobody waits for.
type pool struct {
	cache   *lru.Cache[key, any]
	queue   *queue
	maxTime time.Duration

	mu   sync.Mutex
	jobs map[key]*job // running or queued
}

type job struct {
	waiters int // guarded by pool.mu
	cancel  context.CancelFunc
	done    chan struct{} // closes when answer and err are set
	answer  any
	err     error
}

type task func(context.Context, *lease) (any, error)

func newPool(workers int, timeouts Timeouts) *pool {
	cache, _ := lru.New[key, any](cacheSize) // fails only for a size below 1
	return &pool{cache: cache, queue: &queue{idle: workers, maxWait: timeouts.Queue}, maxTime: timeouts.Total, jobs: map[key]*job{}}
}

// submit returns the answer for a key, computing it if need be.
func submit[T any](ctx context.Context, p *pool, k key, prio priority, compute func(context.Context, *lease) (T, error)) (T, error) {
	answer, err := p.await(ctx, k, prio, func(ctx context.Context, worker *lease) (any, error) { return compute(ctx, worker) })
	typed, _ := answer.(T) // there is none after an error
	return typed, err
}

func (p *pool) await(ctx context.Context, k key, prio priority, compute task) (any, error) {
	if cached, found := p.cache.Get(k); found {
		return cached, nil
	}
	j := p.join(k, prio, compute)
	defer p.leave(k, j)
	select {
	case <-j.done:
		return j.answer, j.err
	case <-time.After(p.maxTime):
		return nil, ErrBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *pool) join(k key, prio priority, compute task) *job {
	p.mu.Lock()
	defer p.mu.Unlock()
	j := p.jobs[k]
	if j == nil {
		ctx, cancel := context.WithCancel(context.Background())
		j = &job{cancel: cancel, done: make(chan struct{})}
		p.jobs[k] = j
		go func() {
			defer close(j.done)
			j.answer, j.err = p.run(ctx, k, prio, compute)
		}()
	}
	j.waiters++
	return j
}

func (p *pool) leave(k key, j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if j.waiters--; j.waiters == 0 {
		j.cancel()
		delete(p.jobs, k)
	}
}

func (p *pool) run(ctx context.Context, k key, prio priority, compute task) (answer any, err error) {
	worker := &lease{queue: p.queue, priority: prio}
	if err := worker.acquire(ctx); err != nil {
		return nil, err
	}
	defer worker.release()
	defer func() {
		// No request's recovery covers this goroutine, and a crash would lose every game in memory.
		if value := recover(); value != nil {
			err = fmt.Errorf("in the solver: %w", panics.Error(value))
		}
	}()
	// The answer may have come in while this job waited.
	return p.cachedOrCompute(k, func() (any, error) { return compute(ctx, worker) })
}

// cachedOrCompute returns the cached answer, or computes and caches it on the caller's goroutine.
func (p *pool) cachedOrCompute(k key, compute func() (any, error)) (any, error) {
	if cached, found := p.cache.Get(k); found {
		return cached, nil
	}
	answer, err := compute()
	if err == nil {
		p.cache.Add(k, answer)
	}
	return answer, err
}
