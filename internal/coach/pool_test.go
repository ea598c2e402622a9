package coach

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

var (
	timeouts = Timeouts{Queue: 5 * time.Second, Total: 20 * time.Second} // for tests on a fake clock
	patient  = Timeouts{Queue: time.Hour, Total: time.Hour}
)

// slow is a computation that takes a second unless it is stopped.
type slow struct{ started, stopped atomic.Int32 }

func (s *slow) compute(ctx context.Context, _ *lease) (int, error) {
	s.started.Add(1)
	select {
	case <-time.After(time.Second):
		return 42, nil
	case <-ctx.Done():
		s.stopped.Add(1)
		return 0, ctx.Err()
	}
}

// ask submits a job, and returns once it is running or queued.
func (s *slow) ask(ctx context.Context, p *pool, name byte) <-chan error {
	return s.askAs(ctx, p, name, priority{})
}

func (s *slow) askAs(ctx context.Context, p *pool, name byte, prio priority) <-chan error {
	result := make(chan error, 1)
	go func() {
		answer, err := submit(ctx, p, key{name}, prio, s.compute)
		if err == nil && answer != 42 {
			err = errors.New("wrong answer")
		}
		result <- err
	}()
	synctest.Wait()
	return result
}

func TestEqualRequestsShareOneComputation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, work := newPool(2, timeouts), new(slow)
		var results []<-chan error
		for range 100 {
			results = append(results, work.ask(t.Context(), p, 1))
		}
		time.Sleep(time.Minute)
		for _, result := range append(results, work.ask(t.Context(), p, 1)) {
			if err := <-result; err != nil {
				t.Error(err)
			}
		}
		if n := work.started.Load(); n != 1 || len(p.jobs) != 0 {
			t.Errorf("%d computations, %d jobs left", n, len(p.jobs))
		}
	})
}

func TestOnlyWhatCannotStartInTimeIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, work := newPool(20, timeouts), new(slow)
		p.cache.Add(key{200}, 42)
		var results []<-chan error
		for name := range byte(130) {
			if name == 20 {
				time.Sleep(time.Second / 2) // so that no wait ends just as a worker comes free
			}
			results = append(results, work.ask(t.Context(), p, name))
		}
		if err := errors.Join(<-work.ask(t.Context(), p, 200), <-work.ask(t.Context(), p, 0)); err != nil {
			t.Errorf("cached and shared answers need no place in the queue: %v", err)
		}
		// Twenty start each second.
		for i, result := range results {
			if err := <-result; i < 120 && err != nil || i >= 120 && !errors.Is(err, ErrBusy) {
				t.Errorf("job %d: %v", i, err)
			}
		}
		if time.Sleep(time.Minute); p.queue.idle != 20 || len(p.queue.clients) != 0 {
			t.Errorf("%d workers are idle, and %d clients wait", p.queue.idle, len(p.queue.clients))
		}
	})
}

func TestOneClientCannotCrowdOutOthers(t *testing.T) {
	for name, tc := range map[string]struct {
		priority
		takes time.Duration
	}{
		"another client":                 {priority{"other", 1e10}, 3 * time.Second},
		"a smaller board at one address": {priority{"greedy", 1296}, 2 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, work, start := newPool(1, timeouts), new(slow), time.Now()
			for job := range byte(12) {
				work.askAs(t.Context(), p, job, priority{"greedy", 1e10})
			}
			if err := <-work.askAs(t.Context(), p, 100, tc.priority); err != nil || time.Since(start) != tc.takes {
				t.Errorf("%s: %v after %v", name, err, time.Since(start))
			}
		})
	}
}

func TestLongJobTakesTurnsAndEndsInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := newPool(1, timeouts), time.Now()
		endless := make(chan error)
		go func() {
			_, err := submit(t.Context(), p, key{}, priority{}, func(ctx context.Context, worker *lease) (_ int, err error) {
				for ; err == nil && ctx.Err() == nil; err = worker.yield(ctx) {
					time.Sleep(timeSlice / 4)
				}
				return 0, ctx.Err()
			})
			endless <- err
		}()
		synctest.Wait()
		if err := <-new(slow).ask(t.Context(), p, 1); err != nil || time.Since(start) != timeSlice+time.Second {
			t.Errorf("the short job: %v after %v", err, time.Since(start))
		}
		if err := <-endless; !errors.Is(err, ErrBusy) || time.Since(start) != timeouts.Total {
			t.Errorf("the long job: %v after %v", err, time.Since(start))
		}
		time.Sleep(time.Minute)
	})
}

func TestWorkStopsWhenItsLastClientGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, work := newPool(1, timeouts), new(slow)
		first, firstGoes := context.WithCancel(t.Context())
		second, secondGoes := context.WithCancel(t.Context())
		work.ask(first, p, 1)
		work.ask(second, p, 1)
		work.ask(first, p, 2) // queued
		firstGoes()
		if synctest.Wait(); work.stopped.Load() != 0 {
			t.Error("stopped while a client still waits")
		}
		secondGoes()
		if synctest.Wait(); work.stopped.Load() != 1 || work.started.Load() != 1 {
			t.Errorf("%d started, %d stopped", work.started.Load(), work.stopped.Load())
		}
		if err := <-work.ask(t.Context(), p, 1); err != nil {
			t.Errorf("asking again: %v", err)
		}
	})
}

func TestPanicFailsOneJob(t *testing.T) {
	p := newPool(1, patient)
	for range 2 {
		_, err := submit(t.Context(), p, key{}, priority{}, func(context.Context, *lease) (int, error) { panic("loose wire") })
		if err == nil || !strings.Contains(err.Error(), "loose wire") {
			t.Errorf("got %v", err)
		}
	}
}
