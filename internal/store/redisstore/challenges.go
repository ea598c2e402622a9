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
	//go:embed commit_challenge.lua
	commitChallengeSource string

	// Without flags, a script runs on a full Redis up to its first write.
	createChallenge = redis.NewScript(createChallengeSource)
	// A seat is small, and its game has just found room. A host must be able to act on a full Redis.
	commitChallenge = redis.NewScript(evenWhenFull + commitChallengeSource)
)

func challengeKey(id uuid.UUID) string { return challengePrefix + id.String() }

// CreateChallenge implements store.Store.
func (s *Store) CreateChallenge(ctx context.Context, challenge store.Challenge) (store.Challenge, bool, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	lifetime := lifetimeMillis(challenge.CreatedAt, challenge.ExpiresAt)
	args := []any{lifetime, settingsField, record.EncodeChallenge(challenge)}
	if challenge.Rules.Settings().Hosted {
		args = append(args, joinsField, 0)
	}
	data, err := createChallenge.Run(ctx, s.client, []string{challengeKey(challenge.ID)}, args...).Text()
	if err != nil {
		return store.Challenge{}, false, translate(err)
	}
	stored, err := record.DecodeChallenge(challenge.ID, []byte(data))
	isNew := err == nil && stored.Key == challenge.Key // also if the client has resent the command
	return stored, isNew, err
}

// storedSeat is a challenge with one seat, beside the bytes that it was read from.
type storedSeat struct {
	challenge                store.Challenge
	seat                     record.PlacedSeat
	players                  int
	settingsBytes, seatBytes string
}

func (s storedSeat) challengeSeat() rules.ChallengeSeat {
	return rules.ChallengeSeat{Challenge: s.challenge.Rules, Seat: s.seat.Seat, Players: s.players}
}

// ChallengeSeat implements store.Store.
func (s *Store) ChallengeSeat(ctx context.Context, id, seat uuid.UUID) (store.Challenge, rules.ChallengeSeat, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	stored, err := s.readSeat(ctx, id, seat)
	return stored.challenge, stored.challengeSeat(), err
}

func (s *Store) readSeat(ctx context.Context, id, seat uuid.UUID) (storedSeat, error) {
	// The count comes first. If it says that the last seat has gone, the seat then shows whether to this player.
	pipe := s.client.Pipeline()
	fields := pipe.HLen(ctx, challengeKey(id))
	values := pipe.HMGet(ctx, challengeKey(id), settingsField, seat.String())
	if _, err := pipe.Exec(ctx); err != nil {
		return storedSeat{}, translate(err)
	}
	stored, err := decodeSeat(id, values.Val())
	otherFields := 1
	if stored.challenge.Rules.Settings().Hosted {
		otherFields = 2
	}
	stored.players = max(0, int(fields.Val())-otherFields)
	return stored, err
}

// seatForAMove saves a command by not counting the players.
func (s *Store) seatForAMove(ctx context.Context, id, seat uuid.UUID) (rules.ChallengeSeat, error) {
	values, err := s.client.HMGet(ctx, challengeKey(id), settingsField, seat.String()).Result()
	if err != nil {
		return rules.ChallengeSeat{}, translate(err)
	}
	stored, err := decodeSeat(id, values)
	return stored.challengeSeat(), err
}

// decodeSeat reads the values of the settings and of one seat, which are nil where the field is missing.
func decodeSeat(id uuid.UUID, values []any) (stored storedSeat, err error) {
	if values[0] == nil {
		return storedSeat{}, store.ErrChallengeNotFound
	}
	stored.settingsBytes, _ = values[0].(string)
	stored.challenge, err = record.DecodeChallenge(id, []byte(stored.settingsBytes))
	if err != nil || values[1] == nil {
		return stored, err
	}
	stored.seatBytes, _ = values[1].(string)
	stored.seat, err = record.DecodeSeat(stored.challenge.Rules, []byte(stored.seatBytes))
	return stored, err
}

// Roster implements store.Store.
func (s *Store) Roster(ctx context.Context, id uuid.UUID) (store.Roster, error) {
	ctx, cancel := s.withTimeout(ctx)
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
// the change is made again on its own result. The methods of rules.ChallengeSeat allow for that.
func (s *Store) UpdateChallenge(
	ctx context.Context, id, seat uuid.UUID, change store.Change,
) (rules.ChallengeSeat, bool, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	for {
		stored, err := s.readSeat(ctx, id, seat)
		if err != nil {
			return rules.ChallengeSeat{}, false, err
		}
		challengeSeat := stored.challengeSeat()
		err = change(&challengeSeat)
		if err != nil || challengeSeat == stored.challengeSeat() {
			return challengeSeat, false, err
		}
		stored.challenge.Rules = challengeSeat.Challenge
		stored.seat.Seat = challengeSeat.Seat
		committed, err := commitChallenge.Run(ctx, s.client, []string{challengeKey(id)},
			settingsField, stored.settingsBytes, record.EncodeChallenge(stored.challenge),
			seat.String(), stored.seatBytes, record.EncodeSeat(challengeSeat.Challenge, stored.seat),
			joinsField, rules.MaxPlayers).Bool()
		if committed || err != nil {
			return challengeSeat, committed, translate(err)
		}
	}
}

// DeleteChallenge implements store.Store.
func (s *Store) DeleteChallenge(ctx context.Context, id uuid.UUID) error {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	return translate(s.client.Del(ctx, challengeKey(id)).Err())
}
