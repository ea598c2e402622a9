// Package redisstore keeps games and challenges in Redis or Valkey, for any number of servers.
//
// The client sends a command again when its reply is lost, so every write here
// is harmless when it runs twice.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/redis/go-redis/v9"

	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

const gamePrefix = "codebreaker:game:"

// evenWhenFull starts a script that needs no room, so that a full Redis runs it.
const evenWhenFull = "#!lua flags=allow-oom\n"

// Store is a store.Store in Redis.
type Store struct {
	client      redis.UniversalClient
	callTimeout time.Duration
	locks       gameLocks
	warnings    []string
	// written caches the headers that this server wrote last, which saves a guess
	// one of its two round trips. They may be out of date.
	written *lru.Cache[uuid.UUID, storedHeader]
}

func newStore(client redis.UniversalClient, callTimeout time.Duration) *Store {
	const recentGames = 16384
	written, _ := lru.New[uuid.UUID, storedHeader](recentGames) // fails only for a size below 1
	return &Store{
		client:      client,
		callTimeout: callTimeout,
		locks:       gameLocks{inUse: map[uuid.UUID]*gameLock{}},
		written:     written,
	}
}

// Create implements store.Store.
func (s *Store) Create(ctx context.Context, game store.State) (store.Record, bool, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	header := record.NewHeader(game)
	encoded := header.Encode()
	lifetime := lifetimeMillis(game.ChangedAt, game.ExpiresAt)
	for {
		// SetNX would take the lifetime as a time.Duration, which may be too short for it.
		set := redis.NewBoolCmd(ctx, "set", gameKey(game.ID), encoded, "px", lifetime, "nx")
		refusal := s.client.Process(ctx, set)
		if set.Val() {
			s.written.Add(game.ID, storedHeader{Header: header, bytes: encoded, cached: true})
			return store.Record{State: header.State, History: game.Game.History(nil)}, true, nil
		}
		// A full Redis refuses the write even where the key exists.
		if refusal != nil && !redis.IsOOMError(refusal) {
			return store.Record{}, false, translate(refusal)
		}
		stored, err := s.read(ctx, game.ID)
		if !errors.Is(err, store.ErrNotFound) {
			return stored, false, err
		}
		if refusal != nil {
			return store.Record{}, false, translate(refusal)
		}
		// The game was deleted between the two commands.
	}
}

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, id uuid.UUID) (store.Record, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	return s.read(ctx, id)
}

func (s *Store) read(ctx context.Context, id uuid.UUID) (store.Record, error) {
	data, err := s.client.Get(ctx, gameKey(id)).Bytes()
	if err != nil {
		return store.Record{}, translate(err)
	}
	return record.DecodeGame(id, data)
}

// Peek implements store.Store.
func (s *Store) Peek(ctx context.Context, ids []uuid.UUID) ([]store.Peeked, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	pipe := s.client.Pipeline()
	replies := make([]*redis.StringCmd, len(ids))
	for i, id := range ids {
		replies[i] = pipe.GetRange(ctx, gameKey(id), 0, record.MaxHeaderSize-1)
	}
	// Exec returns the first error, which may be no more than one key of another type.
	_, err := pipe.Exec(ctx)
	err = translate(err)
	if errors.Is(err, store.ErrUnavailable) {
		return nil, err
	}
	games := make([]store.Peeked, len(ids))
	for i, reply := range replies {
		data, err := reply.Bytes()
		err = translate(err)
		if errors.Is(err, store.ErrUnavailable) {
			return nil, err
		}
		var header storedHeader
		if err == nil {
			header, err = decodeHeader(ids[i], data)
		}
		games[i] = store.Peeked{State: header.State, Err: err}
	}
	return games, nil
}

// storedHeader is a game's header beside its bytes, which a commit compares.
type storedHeader struct {
	record.Header
	bytes         []byte
	hardModeMoves []byte // only while the game NeedsClues
	cached        bool   // a cached header may be stale
}

// decodeHeader reads the first bytes of a game, of which a missing one has none.
func decodeHeader(id uuid.UUID, data []byte) (storedHeader, error) {
	if len(data) == 0 {
		return storedHeader{}, store.ErrNotFound
	}
	header, err := record.DecodeHeader(id, data)
	stored := storedHeader{Header: header, bytes: data[:header.Size()]}
	if header.Game.NeedsClues() {
		stored.hardModeMoves = data[header.Size():]
	}
	return stored, err
}

// Delete implements store.Store.
func (s *Store) Delete(ctx context.Context, id uuid.UUID) error {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	deleted, err := s.client.Del(ctx, gameKey(id)).Result()
	if err == nil && deleted == 0 {
		return store.ErrNotFound
	}
	return translate(err)
}

// Kind implements store.Store. It is "redis" or "redis+cluster".
func (s *Store) Kind() string {
	if _, isCluster := s.client.(*redis.ClusterClient); isCluster {
		return "redis+cluster"
	}
	return "redis"
}

// IsDurable implements store.Store.
func (s *Store) IsDurable() bool { return true }

// Close closes the connections.
func (s *Store) Close() error { return s.client.Close() }

func gameKey(id uuid.UUID) string { return gamePrefix + id.String() }

// lifetimeMillis tells Redis an expiry as a span, so that its own clock does not matter.
func lifetimeMillis(now, expires time.Time) int64 { return max(expires.UnixMilli()-now.UnixMilli(), 1) }

// withTimeout ignores the caller's cancellation: a client that hangs up is no fault of the store.
func (s *Store) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), s.callTimeout)
}

var anyID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// translate turns an error of Redis into one of the store.
func translate(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, redis.Nil):
		return store.ErrNotFound
	case redis.IsOOMError(err):
		return fmt.Errorf("%w: Redis is at its maxmemory", store.ErrFull)
	case redis.HasErrorPrefix(err, "WRONGTYPE"):
		return record.Unreadable("its key holds another type of value")
	}
	// Some errors, such as those of access rules, quote the key.
	return fmt.Errorf("%w: %s", store.ErrUnavailable, anyID.ReplaceAllString(err.Error(), "<id>"))
}
