package server

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
)

// Reads of one challenge are throttled: after each comes a pause, which is a multiple
// of the time that the read took. That bounds the share of a core that polling can take.
const (
	pauseFactor = 20
	maxPause    = 100 * time.Millisecond
)

// sharedReads batches the requests that poll one challenge, and answers each batch
// with one read. Unlike with singleflight or a cache, a request never joins a read
// that has already begun, so it sees every move that was answered before it.
type sharedReads struct {
	fetch func(context.Context, uuid.UUID) (*encodedReply, error)

	mu      sync.Mutex
	waiting map[uuid.UUID]*readBatch // for each challenge, the requests that wait for its next read
	running map[uuid.UUID]bool       // the challenges that have a readLoop
}

// readBatch is the result that some requests wait for.
type readBatch struct {
	done  chan struct{} // closes when reply and err are set
	reply *encodedReply
	err   error
}

func newSharedReads(fetch func(context.Context, uuid.UUID) (*encodedReply, error)) *sharedReads {
	return &sharedReads{fetch: fetch, waiting: map[uuid.UUID]*readBatch{}, running: map[uuid.UUID]bool{}}
}

// read waits for the next read of a challenge, and returns its result.
func (s *sharedReads) read(ctx context.Context, id uuid.UUID) (*encodedReply, error) {
	batch := s.joinNextBatch(id)
	select {
	case <-batch.done:
		return batch.reply, batch.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *sharedReads) joinNextBatch(id uuid.UUID) *readBatch {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting[id] == nil {
		s.waiting[id] = &readBatch{done: make(chan struct{})}
	}
	if !s.running[id] {
		s.running[id] = true
		go s.readLoop(id)
	}
	return s.waiting[id]
}

// readLoop answers one batch after another, until no request is waiting.
func (s *sharedReads) readLoop(id uuid.UUID) {
	for batch := s.takeBatch(id); batch != nil; batch = s.takeBatch(id) {
		start := time.Now()
		s.answer(batch, id)
		time.Sleep(min(pauseFactor*time.Since(start), maxPause))
	}
}

// takeBatch closes the waiting batch to further requests. If there is none, it
// returns nil and marks the loop as ended.
func (s *sharedReads) takeBatch(id uuid.UUID) *readBatch {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := s.waiting[id]
	delete(s.waiting, id)
	if batch == nil {
		delete(s.running, id)
	}
	return batch
}

func (s *sharedReads) answer(batch *readBatch, id uuid.UUID) {
	defer close(batch.done)
	defer recoverInto(&batch.err) // the middleware that recovers from panics does not cover this goroutine
	batch.reply, batch.err = s.fetch(context.Background(), id)
}
