package coach

import (
	"context"
	"time"
)

// timeSlice is how long a job keeps its worker before it lets others in.
const timeSlice = 200 * time.Millisecond

// lease is one job's hold on a worker.
type lease struct {
	queue    *queue
	priority priority
	since    time.Time // zero while it has no worker
}

func (l *lease) acquire(ctx context.Context) error {
	if err := l.queue.acquire(ctx, l.priority); err != nil {
		return err
	}
	l.since = time.Now()
	return nil
}

// release gives the worker back, if the lease has one.
func (l *lease) release() {
	if !l.since.IsZero() {
		l.since = time.Time{}
		l.queue.release()
	}
}

// yield goes to the back of the queue, once the job has used up its time slice.
func (l *lease) yield(ctx context.Context) error {
	if time.Since(l.since) < timeSlice {
		return nil
	}
	l.release()
	return l.acquire(ctx)
}
