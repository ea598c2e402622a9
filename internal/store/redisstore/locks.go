package redisstore

import (
	"context"
	"sync"

	"github.com/google/uuid"
)

// gameLocks queue this server's moves on one game, which would otherwise make
// each other start over; correctness rests on the script alone. Each game has
// its own lock, so that one on a frozen node holds up no other.
type gameLocks struct {
	mu    sync.Mutex
	inUse map[uuid.UUID]*gameLock
}

type gameLock struct {
	users int           // the holder and those who wait; guarded by gameLocks.mu
	held  chan struct{} // a channel, so that a wait can end with its context
}

func (g *gameLocks) lock(ctx context.Context, id uuid.UUID) (unlock func(), err error) {
	l := g.join(id)
	select {
	case l.held <- struct{}{}:
		return func() {
			<-l.held
			g.leave(id, l)
		}, nil
	case <-ctx.Done():
		g.leave(id, l)
		return nil, ctx.Err()
	}
}

func (g *gameLocks) join(id uuid.UUID) *gameLock {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.inUse[id]
	if l == nil {
		l = &gameLock{held: make(chan struct{}, 1)}
		g.inUse[id] = l
	}
	l.users++
	return l
}

func (g *gameLocks) leave(id uuid.UUID, l *gameLock) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l.users--
	if l.users == 0 {
		delete(g.inUse, id)
	}
}
