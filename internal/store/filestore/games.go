package filestore

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// A game's entry holds its header and its latest moves. Once those fill a piece,
// they go to a part of their own, so that a late guess does not rewrite the history.
const movesPerPiece = 64

// guessWeight is how many times its stored size a guess counts against the budget,
// since bbolt leaves the pages of a growing history half empty.
const guessWeight = 2

// pieceKey is the key of the piece that holds a turn.
func pieceKey(id uuid.UUID, turn int) []byte {
	piece := uint16((turn - 1) / movesPerPiece)
	return partKey(id, binary.BigEndian.AppendUint16(nil, piece))
}

// header returns a game's header and the entry that holds it.
func (tx *transaction) header(id uuid.UUID) (record.Header, entry, error) {
	e, err := tx.get(games, id)
	if err != nil {
		return record.Header{}, entry{}, err
	}
	header, err := decode(record.DecodeHeader, id, e.record)
	return header, e, err
}

// game puts a whole game together from its header, its pieces and its latest moves.
func (tx *transaction) game(id uuid.UUID) (store.Record, error) {
	header, e, err := tx.header(id)
	if err != nil {
		return store.Record{}, err
	}
	data := make([]byte, 0, header.GameSize())
	data = append(data, e.record[:header.Size()]...)
	for turn := movesPerPiece; turn <= header.Game.Played(); turn += movesPerPiece {
		data = append(data, tx.Bucket(games.bucket()).Get(pieceKey(id, turn))...)
	}
	data = append(data, e.record[header.Size():]...)
	return decode(record.DecodeGame, id, data)
}

func (tx *transaction) moveContext(game store.State) (context store.MoveContext, err error) {
	if game.Game.NeedsClues() {
		whole, err := tx.game(game.ID)
		if err != nil {
			return store.MoveContext{}, err
		}
		context.History = whole.History
	}
	context.Hosted, err = game.HostedRound(func(challenge, seat uuid.UUID) (rules.ChallengeSeat, error) {
		stored, err := tx.challengeSeat(challenge, seat)
		return stored.challengeSeat(), err
	})
	return context, err
}

// Create implements store.Store.
func (s *Store) Create(_ context.Context, game store.State) (stored store.Record, isNew bool, err error) {
	err = s.write(func(tx *transaction) (err error) {
		stored, err = tx.game(game.ID)
		isNew = errors.Is(err, store.ErrNotFound)
		if !isNew {
			return err
		}
		header := record.NewHeader(game)
		stored = store.Record{State: header.State, History: game.Game.History(nil)}
		size := store.GameSize(game.Game, game.Round)
		limit := store.LimitForGame(s.config.Budget, game.Round)
		return tx.insert(games, game.ID, game.ExpiresAt, size, limit, header.Encode())
	})
	return stored, isNew && err == nil, err
}

// Get implements store.Store.
func (s *Store) Get(_ context.Context, id uuid.UUID) (stored store.Record, err error) {
	err = s.read(func(tx *transaction) (err error) {
		stored, err = tx.game(id)
		return err
	})
	return stored, err
}

// Peek implements store.Store.
func (s *Store) Peek(_ context.Context, ids []uuid.UUID) ([]store.Peeked, error) {
	peeked := make([]store.Peeked, len(ids))
	return peeked, s.read(func(tx *transaction) error {
		for i, id := range ids {
			header, _, err := tx.header(id)
			if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
				return err
			}
			peeked[i] = store.Peeked{State: header.State, Err: err}
		}
		return nil
	})
}

// Update implements store.Store.
func (s *Store) Update(
	_ context.Context, id uuid.UUID, stamp store.Stamp, move store.Move,
) (state store.State, changed bool, err error) {
	err = s.write(func(tx *transaction) error {
		header, e, err := tx.header(id)
		if err != nil {
			return err
		}
		latestMoves := e.record[header.Size():]
		if len(latestMoves) != header.Game.Played()%movesPerPiece*header.MoveSize() {
			return record.Unreadable("its size does not fit its header")
		}
		context, err := tx.moveContext(header.State)
		if err != nil {
			return err
		}
		game := header.Game
		var guess rules.Code
		err = catchBug(func() (err error) {
			guess, err = move(&game, context)
			return err
		})
		state = header.State
		changed = game != header.Game
		if err != nil || !changed {
			return err
		}

		if newMove := header.Apply(game, guess, stamp); newMove != nil {
			if err := tx.reserve(&e, int64(guessWeight*len(newMove)), s.config.Budget); err != nil {
				return err
			}
			latestMoves = slices.Concat(latestMoves, newMove)
		}
		if len(latestMoves) == movesPerPiece*header.MoveSize() {
			tx.put(games.bucket(), pieceKey(id, game.Played()), latestMoves)
			latestMoves = nil
		}
		e.Expires = stamp.ExpiryOf(game, time.UnixMilli(e.Expires)).UnixMilli()
		state = header.State
		e.record = append(header.Encode(), latestMoves...)
		tx.save(games, id, e)
		return nil
	})
	return state, changed && err == nil, err
}

// Delete implements store.Store.
func (s *Store) Delete(_ context.Context, id uuid.UUID) error {
	return s.write(func(tx *transaction) error {
		e, err := tx.get(games, id)
		if errors.Is(err, store.ErrNotFound) {
			return err
		}
		tx.remove(games, id, e) // also if the entry is damaged, though its room is then unknown and stays counted
		return nil
	})
}
