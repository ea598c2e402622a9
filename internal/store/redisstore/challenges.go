package redisstore

import (
	"context"
	_ "embed"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// A challenge is one hash. It has these fields, and one for each seat, which is named by the seat's id.
const (
	challengePrefix = "codebreaker:challenge:"
	settingsField   = "settings"
	joinsField      = "joins" // only if it is hosted
)

var (
	//go:embed create_challenge.lua
	createChallengeSource string
	//go:embed commit_lobby.lua
	commitLobbySource string

	// Without flags, a script runs on a full Redis up to its first write.
	createChallenge = redis.NewScript(createChallengeSource)
	// A seat is small, and its game has just found room. A host must be able to act on a full Redis.
	commitLobby = redis.NewScript(evenWhenFull + commitLobbySource)
)

func challengeKey(id uuid.UUID) string { return challengePrefix + id.String() }

// CreateChallenge implements store.Store.
func (s *Store) CreateChallenge(ctx context.Context, challenge store.Challenge) (store.Challenge, bool, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	args := []any{lifetimeMillis(challenge.CreatedAt, challenge.ExpiresAt), settingsField, record.EncodeChallenge(challenge)}
	if challenge.Rules.Settings().Hosted {
		args = append(args, joinsField, 0)
	}
	data, err := createChallenge.Run(ctx, s.client, []string{challengeKey(challenge.ID)}, args...).Text()
	if err != nil {
		return store.Challenge{}, false, translate(err)
	}
	stored, err := record.DecodeChallenge(challenge.ID, []byte(data))
	return stored, err == nil && stored.Key == challenge.Key, err
}

// storedLobby is a lobby beside the bytes that it was read from.
type storedLobby struct {
	challenge                store.Challenge
	seat                     record.PlacedSeat
	players                  int
	settingsBytes, seatBytes string
}

func (l storedLobby) lobby() rules.Lobby {
	return rules.Lobby{Challenge: l.challenge.Rules, Seat: l.seat.Seat, Players: l.players}
}

// Lobby implements store.Store.
func (s *Store) Lobby(ctx context.Context, id, seat uuid.UUID) (store.Challenge, rules.Lobby, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	stored, err := s.readLobby(ctx, id, seat)
	return stored.challenge, stored.lobby(), err
}

func (s *Store) readLobby(ctx context.Context, id, seat uuid.UUID) (storedLobby, error) {
	// The count comes first. If it says that the last seat has gone, the seat then shows whether to this player.
	pipe := s.client.Pipeline()
	fields := pipe.HLen(ctx, challengeKey(id))
	values := pipe.HMGet(ctx, challengeKey(id), settingsField, seat.String())
	if _, err := pipe.Exec(ctx); err != nil {
		return storedLobby{}, translate(err)
	}
	stored, err := decodeLobby(id, values.Val())
	otherFields := 1
	if stored.challenge.Rules.Settings().Hosted {
		otherFields = 2
	}
	stored.players = max(0, int(fields.Val())-otherFields)
	return stored, err
}

// lobbyForAMove saves a command by not counting the players.
func (s *Store) lobbyForAMove(ctx context.Context, id, seat uuid.UUID) (rules.Lobby, error) {
	values, err := s.client.HMGet(ctx, challengeKey(id), settingsField, seat.String()).Result()
	if err != nil {
		return rules.Lobby{}, translate(err)
	}
	stored, err := decodeLobby(id, values)
	return stored.lobby(), err
}

// decodeLobby reads the values of the settings and of one seat, which are nil where the field is missing.
func decodeLobby(id uuid.UUID, values []any) (stored storedLobby, err error) {
	if values[0] == nil {
		return storedLobby{}, store.ErrChallengeNotFound
	}
	stored.settingsBytes, _ = values[0].(string)
	if stored.challenge, err = record.DecodeChallenge(id, []byte(stored.settingsBytes)); err != nil || values[1] == nil {
		return stored, err
	}
	stored.seatBytes, _ = values[1].(string)
	stored.seat, err = record.DecodeSeat(stored.challenge.Rules, []byte(stored.seatBytes))
	return stored, err
}

// Roster implements store.Store.
func (s *Store) Roster(ctx context.Context, id uuid.UUID) (store.Roster, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	fields, err := s.client.HGetAll(ctx, challengeKey(id)).Result()
	if err != nil {
		return store.Roster{}, translate(err)
	}
	if len(fields) == 0 {
		return store.Roster{}, store.ErrChallengeNotFound
	}
	challenge, err := record.DecodeChallenge(id, []byte(fields[settingsField]))
	if err != nil {
		return store.Roster{}, err
	}
	delete(fields, settingsField)
	delete(fields, joinsField)
	seats := make([][]byte, 0, len(fields))
	for _, seat := range fields {
		seats = append(seats, []byte(seat))
	}
	return record.DecodeRoster(challenge, seats), nil
}

// UpdateChallenge implements store.Store, with optimistic locking as in Update.
// When the client resends a commit that went in, that looks like a conflict, and
// the change is made again on its own result. A lobby's methods allow for that.
func (s *Store) UpdateChallenge(ctx context.Context, id, seat uuid.UUID, change store.Change) (rules.Lobby, bool, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	for {
		stored, err := s.readLobby(ctx, id, seat)
		if err != nil {
			return rules.Lobby{}, false, err
		}
		lobby := stored.lobby()
		if err := change(&lobby); err != nil || lobby == stored.lobby() {
			return lobby, false, err
		}
		stored.challenge.Rules, stored.seat.Seat = lobby.Challenge, lobby.Seat
		committed, err := commitLobby.Run(ctx, s.client, []string{challengeKey(id)},
			settingsField, stored.settingsBytes, record.EncodeChallenge(stored.challenge),
			seat.String(), stored.seatBytes, record.EncodeSeat(lobby.Challenge, stored.seat),
			joinsField, rules.MaxPlayers).Bool()
		if committed || err != nil {
			return lobby, committed, translate(err)
		}
	}
}
