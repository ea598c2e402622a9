package coach

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// Client tells apart those who share the solver. Any text will do.
type Client string

// priority is what decides a job's place in the queue.
type priority struct {
	client    Client
	boardSize int64
}

// queue hands out the workers. It serves clients round-robin, so nobody gains by
// asking more often. Of one client's jobs the smallest board goes first, since
// many people may share an address.
type queue struct {
	maxWait time.Duration // the longest wait for a worker

	mu      sync.Mutex
	idle    int            // workers
	clients []*clientQueue // those with waiting jobs, the next to be served first
}

// clientQueue is the waiting jobs of one client.
type clientQueue struct {
	client  Client
	waiters []*waiter // oldest first
}

// waiter is a job that waits for a worker.
type waiter struct {
	priority
	granted chan struct{} // closes when it has one
}

// acquire waits for a worker. It fails with ErrBusy or ctx's error.
func (q *queue) acquire(ctx context.Context, prio priority) (err error) {
	w := q.enqueue(prio)
	select {
	case <-w.granted:
		return nil
	case <-time.After(q.maxWait):
		err = ErrBusy
	case <-ctx.Done():
		err = ctx.Err()
	}
	q.abandon(w)
	return err
}

// enqueue grants an idle worker at once, if there is one.
func (q *queue) enqueue(prio priority) *waiter {
	q.mu.Lock()
	defer q.mu.Unlock()
	w := &waiter{priority: prio, granted: make(chan struct{})}
	switch i := q.indexOf(prio.client); {
	case q.idle > 0:
		q.idle--
		close(w.granted)
	case i < 0:
		q.clients = append(q.clients, &clientQueue{client: prio.client, waiters: []*waiter{w}})
	default:
		q.clients[i].waiters = append(q.clients[i].waiters, w)
	}
	return w
}

// abandon ends a wait. If a worker was granted at the last moment, it is given back.
func (q *queue) abandon(w *waiter) {
	if wasWaiting := q.remove(w); !wasWaiting {
		q.release()
	}
}

func (q *queue) remove(w *waiter) (wasWaiting bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := q.indexOf(w.client)
	if i < 0 || !slices.Contains(q.clients[i].waiters, w) {
		return false
	}
	q.clients[i].remove(w)
	if len(q.clients[i].waiters) == 0 {
		q.clients = slices.Delete(q.clients, i, i+1)
	}
	return true
}

// release gives a worker to the next job, whose client then goes to the back.
func (q *queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.clients) == 0 {
		q.idle++
		return
	}
	first := q.clients[0]
	next := slices.MinFunc(first.waiters, func(a, b *waiter) int { return cmp.Compare(a.boardSize, b.boardSize) })
	first.remove(next)
	close(next.granted)
	q.clients = slices.Delete(q.clients, 0, 1)
	if len(first.waiters) > 0 {
		q.clients = append(q.clients, first)
	}
}

func (q *queue) indexOf(client Client) int {
	return slices.IndexFunc(q.clients, func(c *clientQueue) bool { return c.client == client })
}

func (c *clientQueue) remove(w *waiter) {
	c.waiters = slices.DeleteFunc(c.waiters, func(other *waiter) bool { return other == w })
}
