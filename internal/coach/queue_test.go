package coach

import (
	"context"
	"errors"
	"testing"
)

func TestWorkerGrantedAtTheLastMomentIsGivenBack(t *testing.T) {
	q := &queue{idle: 1}
	q.enqueue(priority{client: "running"})
	late, next := q.enqueue(priority{client: "same"}), q.enqueue(priority{client: "same"})
	q.release()
	q.abandon(late)
	select {
	case <-next.granted:
	default:
		t.Fatal("the worker is lost")
	}
	q.abandon(next)
	if q.idle != 1 || len(q.clients) != 0 {
		t.Errorf("%d workers are idle, and %d clients wait", q.idle, len(q.clients))
	}
}

// With a worker granted and the context done, either may win the wait.
func TestCancelledWaitKeepsNoWorker(t *testing.T) {
	q := &queue{idle: 1}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 100 {
		if err := q.acquire(cancelled, priority{}); err == nil {
			q.release()
		}
	}
	if q.idle != 1 {
		t.Errorf("%d workers are idle", q.idle)
	}
}

func TestEveryJobGivesItsWorkerBackOnce(t *testing.T) {
	for name, compute := range map[string]task{
		"answer": func(context.Context, *lease) (any, error) { return 42, nil },
		"error":  func(context.Context, *lease) (any, error) { return nil, errors.New("no answer") },
		"panic":  func(context.Context, *lease) (any, error) { panic("loose wire") },
		"after it has lost its worker": func(_ context.Context, worker *lease) (any, error) {
			worker.release()
			return nil, ErrBusy
		},
	} {
		p := newPool(1, patient)
		_, _ = p.await(t.Context(), key{}, priority{}, compute)
		if p.queue.idle != 1 {
			t.Errorf("%s: %d workers are idle", name, p.queue.idle)
		}
	}
}

func TestAbandonedWaitMakesNoWorker(t *testing.T) {
	q := new(queue)
	leaver, stayer := q.enqueue(priority{client: "first"}), q.enqueue(priority{client: "second"})
	q.abandon(leaver)
	if q.idle != 0 || len(q.clients) != 1 || q.clients[0].waiters[0] != stayer {
		t.Errorf("%d idle workers, and the clients %+v", q.idle, q.clients)
	}
}
