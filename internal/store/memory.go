package store

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// bytesPerDigit is what a guess counts against the budget, for each of its digits.
const bytesPerDigit = 3

// shardCount is high, so that a sweep holds up few games at a time. At a
// million games this count leaves the maps three quarters full; 256 would leave them half empty.
const shardCount = 320

// Memory is a Store that lives and dies with the process.
type Memory struct {
	budget   budget
	dailyKey SigningKey
	shards   [shardCount]shard
}

type shard struct {
	mu    sync.Mutex
	games map[uuid.UUID]*entry

	// Challenges have a lock of their own, because a move reads one while it holds its game's lock.
	challengesMu sync.Mutex
	challenges   map[uuid.UUID]*challengeEntry
}

// entry has narrow fields, because a server holds millions of games.
type entry struct {
	game             rules.Game
	round            *rules.Round
	digits           []byte // every guess, end to end
	expires          int64  // Unix milliseconds
	created, changed uint32 // Unix seconds
}

func (e *entry) alive(now time.Time) bool { return e != nil && now.UnixMilli() < e.expires }

// size is what the entry counts against the budget.
func (e *entry) size() int64 { return GameSize(e.game, e.round) + int64(len(e.digits))*bytesPerDigit }

func (e *entry) state(id uuid.UUID) State {
	return State{
		ID:        id,
		Game:      e.game,
		Round:     e.round,
		CreatedAt: time.Unix(int64(e.created), 0),
		ChangedAt: time.Unix(int64(e.changed), 0),
		ExpiresAt: wholeSecond(time.UnixMilli(e.expires)),
	}
}

// record shares the entry's digits, which are only ever appended to.
func (e *entry) record(id uuid.UUID) Record {
	return Record{State: e.state(id), History: e.game.History(e.digits)}
}

// NewMemory returns an empty store that frees what has expired until ctx ends.
// The games' usual ttl only decides how often it looks.
func NewMemory(ctx context.Context, ttl time.Duration, budgetBytes int64) *Memory {
	m := &Memory{budget: budget{limit: budgetBytes}, dailyKey: NewSigningKey()}
	for i := range m.shards {
		m.shards[i].games = map[uuid.UUID]*entry{}
		m.shards[i].challenges = map[uuid.UUID]*challengeEntry{}
	}
	go m.sweepUntilDone(ctx, SweepInterval(ttl))
	return m
}

// Create implements Store.
func (m *Memory) Create(_ context.Context, game State) (Record, bool, error) {
	s := m.lock(game.ID)
	defer s.mu.Unlock()
	if old := s.games[game.ID]; old != nil {
		if old.alive(time.Now()) {
			return old.record(game.ID), false, nil
		}
		delete(s.games, game.ID)
		m.budget.release(old.size())
	}
	e := &entry{
		game:    game.Game,
		round:   game.Round,
		created: uint32(game.CreatedAt.Unix()),
		changed: uint32(game.ChangedAt.Unix()),
		expires: game.ExpiresAt.UnixMilli(),
	}
	limit := LimitForGame(m.budget.limit, game.Round)
	if !m.budget.reserveUpTo(limit, e.size()) {
		return Record{}, false, ErrFull
	}
	s.games[game.ID] = e
	return e.record(game.ID), true, nil
}

// Get implements Store.
func (m *Memory) Get(_ context.Context, id uuid.UUID) (Record, error) {
	s := m.lock(id)
	defer s.mu.Unlock()
	e := s.games[id]
	if !e.alive(time.Now()) {
		return Record{}, ErrNotFound
	}
	return e.record(id), nil
}

// Peek implements Store.
func (m *Memory) Peek(ctx context.Context, ids []uuid.UUID) ([]Peeked, error) {
	games := make([]Peeked, len(ids))
	for i, id := range ids {
		record, err := m.Get(ctx, id)
		games[i] = Peeked{record.State, err}
	}
	return games, nil
}

// Update implements Store.
func (m *Memory) Update(_ context.Context, id uuid.UUID, stamp Stamp, move Move) (State, bool, error) {
	s := m.lock(id)
	defer s.mu.Unlock()
	e := s.games[id]
	if !e.alive(time.Now()) {
		return State{}, false, ErrNotFound
	}
	hosted, err := e.state(id).HostedRound(m.challengeSeat)
	if err != nil {
		return State{}, false, err
	}
	before := e.game
	guess, err := move(&e.game, MoveContext{Hosted: hosted, History: e.game.History(e.digits)})
	if err == nil && !m.budget.reserve(int64(len(guess))*bytesPerDigit) {
		err = ErrFull
	}
	if err != nil {
		e.game = before
		return State{}, false, err
	}
	changed := e.game != before
	if changed {
		e.digits = append(e.digits, guess...)
		e.changed = uint32(stamp.ChangedAt.Unix())
		e.expires = stamp.ExpiryOf(e.game, time.UnixMilli(e.expires)).UnixMilli()
	}
	return e.state(id), changed, nil
}

// Delete implements Store.
func (m *Memory) Delete(_ context.Context, id uuid.UUID) error {
	s := m.lock(id)
	defer s.mu.Unlock()
	e := s.games[id]
	if !e.alive(time.Now()) {
		return ErrNotFound
	}
	delete(s.games, id)
	m.budget.release(e.size())
	return nil
}

// DailyKey implements Store.
func (m *Memory) DailyKey(context.Context) (SigningKey, error) { return m.dailyKey, nil }

// Ping implements Store.
func (m *Memory) Ping(context.Context) error { return nil }

// Kind implements Store.
func (m *Memory) Kind() string { return "memory" }

// IsDurable implements Store.
func (m *Memory) IsDurable() bool { return false }

// Games implements Budgeted.
func (m *Memory) Games() int {
	games := 0
	for i := range m.shards {
		s := &m.shards[i]
		s.mu.Lock()
		games += len(s.games)
		s.mu.Unlock()
	}
	return games
}

// Bytes implements Budgeted.
func (m *Memory) Bytes() int64 { return m.budget.used.Load() }

// shardOf spreads ids evenly, since their first bytes are random.
func (m *Memory) shardOf(id uuid.UUID) *shard { return &m.shards[id.ID()%shardCount] }

// lock returns a game's shard, locked.
func (m *Memory) lock(id uuid.UUID) *shard {
	s := m.shardOf(id)
	s.mu.Lock()
	return s
}

// sweepUntilDone visits one shard at a time, so that the work never comes in a burst.
func (m *Memory) sweepUntilDone(ctx context.Context, interval time.Duration) {
	ticker := time.NewTicker(interval / shardCount)
	defer ticker.Stop()
	for i := 0; ; i = (i + 1) % shardCount {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			m.sweep(&m.shards[i], now)
		}
	}
}

func (m *Memory) sweep(s *shard, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	dropExpired(s.games, &m.budget, now)
	s.challengesMu.Lock()
	defer s.challengesMu.Unlock()
	dropExpired(s.challenges, &m.budget, now)
}

// expiring is the entry of a game or of a challenge.
type expiring interface {
	alive(now time.Time) bool
	size() int64
}

func dropExpired[Entry expiring](entries map[uuid.UUID]Entry, counted *budget, now time.Time) {
	for id, e := range entries {
		if !e.alive(now) {
			delete(entries, id)
			counted.release(e.size())
		}
	}
}
