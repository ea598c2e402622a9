package redisstore

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"time"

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
func (s *Store) Update(
	ctx context.Context, id uuid.UUID, stamp store.Stamp, move store.Move,
) (store.State, bool, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	unlock, err := s.locks.lock(ctx, id)
	if err != nil {
		return store.State{}, false, translate(err)
	}
	defer unlock()

	header, found := s.written.Get(id)
	if !found {
		header, err = s.readHeader(ctx, id)
	}
	for err == nil {
		game, guess, refusal := s.tryMove(ctx, header, move)
		if refusal != nil || game == header.Game {
			if !header.cached {
				return header.State, false, refusal
			}
			// Only a commit checks the cached header, so without one, read the real header.
			header, err = s.readHeader(ctx, id)
			continue
		}
		state, commitErr := s.commit(ctx, header, game, guess, stamp)
		conflict, isConflict := errors.AsType[conflictError](commitErr)
		if !isConflict {
			return state, commitErr == nil, commitErr
		}
		header, err = decodeHeader(id, conflict.newerHeader)
	}
	return store.State{}, false, err
}

// tryMove makes a move on a copy of a game.
func (s *Store) tryMove(
	ctx context.Context, header storedHeader, move store.Move,
) (_ rules.Game, _ rules.Code, err error) {
	var known store.MoveContext
	if header.Game.NeedsClues() {
		if known.History, err = header.DecodeMoves(header.hardModeMoves); err != nil {
			return rules.Game{}, "", err
		}
	}
	known.Hosted, err = header.HostedRound(func(challenge, seat uuid.UUID) (rules.ChallengeSeat, error) {
		return s.seatForAMove(ctx, challenge, seat)
	})
	if err != nil {
		return rules.Game{}, "", err
	}
	game := header.Game
	guess, err := move(&game, known)
	return game, guess, err
}

// readHeader reads far enough to have the moves of a game in hard mode too, from the same command.
func (s *Store) readHeader(ctx context.Context, id uuid.UUID) (storedHeader, error) {
	data, err := s.client.GetRange(ctx, gameKey(id), 0, record.MaxHardModeSize-1).Bytes()
	if err != nil {
		return storedHeader{}, translate(err)
	}
	return decodeHeader(id, data)
}

// conflictError says that another move came first.
type conflictError struct{ newerHeader []byte }

func (conflictError) Error() string { return "another move came first" }

// commit stores what a move has made of a game, if Redis still has the header from before the move.
func (s *Store) commit(
	ctx context.Context, header storedHeader, game rules.Game, guess rules.Code, stamp store.Stamp,
) (store.State, error) {
	oldBytes := header.bytes
	oldSize := header.GameSize()
	appended := header.Apply(game, guess, stamp)
	script := commitGuess
	if appended == nil {
		script = commitInPlace
	}
	var renewal int64 // 0 keeps the expiry, which only Redis knows exactly
	if expiry := stamp.ExpiryOf(game, time.Time{}); !expiry.IsZero() {
		renewal = lifetimeMillis(stamp.ChangedAt, expiry)
	}
	header.bytes = header.Encode()
	header.cached = true
	if game.NeedsClues() {
		header.hardModeMoves = slices.Concat(header.hardModeMoves, appended)
	}
	verdict, err := script.Run(ctx, s.client, []string{gameKey(header.ID)},
		oldBytes, header.bytes, oldSize, appended, renewal, record.MaxHardModeSize).Text()
	if err != nil {
		return store.State{}, translate(err)
	}
	if newer, isStale := strings.CutPrefix(verdict, "stale"); isStale {
		return store.State{}, conflictError{[]byte(newer)}
	}
	if verdict == "damaged" {
		return store.State{}, record.Unreadable("its size does not fit its header")
	}
	s.written.Add(header.ID, header)
	return header.State, nil
}
