package redisstore

import (
	"context"
	_ "embed"
	"errors"
	"strings"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

//go:embed commit.lua
var commitSource string

var (
	commitGuess   = redis.NewScript(commitSource)
	commitInPlace = redis.NewScript(evenWhenFull + commitSource) // for a move that appends nothing
)

// Update implements store.Store, with optimistic locking: it makes the move on a
// copy of the game's header, and commits only if Redis still has that header. If
// another server's move came first, it retries with the newer header.
func (s *Store) Update(ctx context.Context, id uuid.UUID, stamp store.Stamp, move store.Move) (store.State, bool, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	unlock, err := s.locks.lock(ctx, id)
	if err != nil {
		return store.State{}, false, translate(err)
	}
	defer unlock()

	data, fromCache := s.written.Get(id)
	for {
		if data == nil {
			if data, err = getHeader(ctx, s.client, id).Bytes(); err != nil {
				return store.State{}, false, translate(err)
			}
		}
		header, err := decodeHeader(id, data)
		if err != nil {
			return store.State{}, false, err
		}
		game := header.Game
		guess, err := move(&game)
		if err != nil || game == header.Game {
			if !fromCache {
				return header.State, false, err
			}
			// Only a commit checks the cached header, so without one, read the real header.
			data, fromCache = nil, false
			continue
		}
		state, err := s.commit(ctx, header, data[:header.Size()], game, guess, stamp)
		conflict, isConflict := errors.AsType[conflictError](err)
		if !isConflict {
			return state, err == nil, err
		}
		data, fromCache = conflict.newerHeader, false
	}
}

// conflictError says that another move came first.
type conflictError struct{ newerHeader []byte }

func (conflictError) Error() string { return "another move came first" }

// commit stores what a move has made of a game, if Redis still has the header
// from before the move, which is given both decoded and as its bytes.
func (s *Store) commit(ctx context.Context, header record.Header, oldBytes []byte, game rules.Game, guess rules.Code, stamp store.Stamp) (store.State, error) {
	oldSize := header.GameSize()
	appended, script := header.Apply(game, guess, stamp), commitGuess
	if appended == nil {
		script = commitInPlace
	}
	var renewal int64
	if store.Renews(game) {
		renewal = lifetimeMillis(stamp.ChangedAt, stamp.ExpiresAt)
	}
	newBytes := header.Encode()
	verdict, err := script.Run(ctx, s.client, []string{gameKey(header.ID)},
		oldBytes, newBytes, oldSize, appended, renewal, record.MaxHeaderSize).Text()
	if err != nil {
		return store.State{}, translate(err)
	}
	if newer, isStale := strings.CutPrefix(verdict, "stale"); isStale {
		return store.State{}, conflictError{[]byte(newer)}
	}
	if verdict == "damaged" {
		return store.State{}, record.Unreadable("its size does not fit its header")
	}
	s.written.Add(header.ID, newBytes)
	return header.State, nil
}
