package record

import (
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// A challenge is a sealed value for its settings, and one for each seat. Both exist from version 2 on.

type challengeFields struct {
	Version                uint8
	Flags                  uint16
	Alphabet, Code         [10]byte
	Length                 uint8
	MaxGuesses, Rounds     uint16
	TimeLimit, OpenSeconds uint32
	Created, Closes        int64
	Expires                int64
	Key                    store.Key
}

// The flags of a challenge. The other bits are spare.
const (
	challengeNoHints uint16 = 1 << iota
	challengeAllowsRepeats
	challengeSameCodes

	challengeFlags = challengeNoHints | challengeAllowsRepeats | challengeSameCodes
)

// EncodeChallenge returns the bytes of a challenge without its seats.
func EncodeChallenge(c store.Challenge) []byte {
	snapshot := c.Rules.Snapshot()
	s := snapshot.Settings
	fields := challengeFields{
		Version: version2,
		Flags: flagIf(s.NoHints, challengeNoHints) | flagIf(s.Board.AllowRepeats, challengeAllowsRepeats) |
			flagIf(s.SameCodes, challengeSameCodes),
		Alphabet: pad(s.Board.Alphabet), Code: pad(s.Code), Length: uint8(s.Board.Length),
		MaxGuesses: uint16(s.MaxGuesses), Rounds: uint16(s.Rounds),
		TimeLimit: uint32(s.TimeLimit), OpenSeconds: uint32(s.OpenSeconds),
		Created: c.CreatedAt.Unix(), Closes: snapshot.ClosesAt.Unix(), Expires: c.ExpiresAt.Unix(),
		Key: c.Key,
	}
	return seal(appendFields(nil, &fields))
}

// DecodeChallenge reads what EncodeChallenge wrote.
func DecodeChallenge(id uuid.UUID, data []byte) (store.Challenge, error) {
	var fields challengeFields
	r := newReader("challenge", data, version2)
	r.fields(&fields)
	if err := r.unseal(fields.Flags &^ challengeFlags); err != nil {
		return store.Challenge{}, err
	}
	challenge, err := rules.ChallengeSnapshot{
		Settings: rules.ChallengeSettings{
			Settings: rules.Settings{
				Board: rules.Board{
					Length: int(fields.Length), Alphabet: unpad(fields.Alphabet), AllowRepeats: fields.Flags&challengeAllowsRepeats != 0,
				},
				MaxGuesses: int(fields.MaxGuesses), Code: rules.Code(unpad(fields.Code)),
				TimeLimit: int(fields.TimeLimit), NoHints: fields.Flags&challengeNoHints != 0,
			},
			Rounds: int(fields.Rounds), SameCodes: fields.Flags&challengeSameCodes != 0, OpenSeconds: int(fields.OpenSeconds),
		},
		ClosesAt: time.Unix(fields.Closes, 0),
	}.Restore()
	if err != nil {
		return store.Challenge{}, Unreadable("%w", err)
	}
	return store.Challenge{
		ID: id, Rules: challenge, Key: fields.Key, CreatedAt: time.Unix(fields.Created, 0), ExpiresAt: time.Unix(fields.Expires, 0),
	}, nil
}

type keyFields struct {
	Version uint8
	Key     store.Key
}

// EncodeKey returns the bytes of the daily key.
func EncodeKey(key store.Key) []byte { return seal(appendFields(nil, &keyFields{version2, key})) }

// DecodeKey reads what EncodeKey wrote.
func DecodeKey(data []byte) (store.Key, error) {
	var fields keyFields
	r := newReader("key", data, version2)
	r.fields(&fields)
	return fields.Key, r.unseal(0)
}
