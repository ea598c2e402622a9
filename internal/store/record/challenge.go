package record

import (
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// A challenge is a sealed value for its settings, and one for each seat.

type challengeFields struct {
	Version                uint8
	Flags                  uint16
	Alphabet, Code         [10]byte
	Length                 uint8
	MaxGuesses, Rounds     uint16
	TimeLimit, OpenSeconds uint32
	Created, Closes        int64
	Expires                int64
	Key                    store.SigningKey
}

// The flags of a challenge.
const (
	challengeNoHints uint16 = 1 << iota
	challengeAllowsRepeats
	challengeSameCodes
	challengeHosted
	challengeWaitsForStart
	challengeLockedAtFirst
	challengeHardMode
	challengeClosedForGood // only without a host; hostingFields has its own
	allChallengeFlags      = 1<<iota - 1
)

// hostingFields follow with challengeHosted.
type hostingFields struct {
	Locked, StartedAtOnce, ClosedForGood bool
	Starts                               int64 // 0 for not yet
	NextChallenge                        uuid.UUID
}

// EncodeChallenge returns the bytes of a challenge without its seats.
func EncodeChallenge(c store.Challenge) []byte {
	snapshot := c.Rules.Snapshot()
	s := snapshot.Settings
	flags := flagIf(s.NoHints, challengeNoHints) |
		flagIf(s.Board.AllowRepeats, challengeAllowsRepeats) |
		flagIf(s.SameCodes, challengeSameCodes) |
		flagIf(s.Hosted, challengeHosted) |
		flagIf(s.WaitForStart, challengeWaitsForStart) |
		flagIf(s.Locked, challengeLockedAtFirst) |
		flagIf(s.HardMode, challengeHardMode) |
		flagIf(snapshot.ClosedForGood && !s.Hosted, challengeClosedForGood)
	fields := challengeFields{
		Version:     version3,
		Flags:       flags,
		Alphabet:    pad(s.Board.Alphabet),
		Code:        pad(s.Code),
		Length:      uint8(s.Board.Length),
		MaxGuesses:  uint16(s.MaxGuesses),
		Rounds:      uint16(s.Rounds),
		TimeLimit:   uint32(s.TimeLimit),
		OpenSeconds: uint32(s.OpenSeconds),
		Created:     c.CreatedAt.Unix(),
		Closes:      snapshot.ClosesAt.Unix(),
		Expires:     c.ExpiresAt.Unix(),
		Key:         c.Key,
	}
	data := appendFields(nil, &fields)
	if s.Hosted {
		h := snapshot.Hosting
		data = appendFields(data, &hostingFields{
			Locked:        h.Locked,
			StartedAtOnce: h.StartedAtOnce,
			ClosedForGood: snapshot.ClosedForGood,
			Starts:        unixOrZero(h.StartsAt),
			NextChallenge: h.NextChallenge,
		})
	}
	return appendChecksum(data)
}

// DecodeChallenge reads what EncodeChallenge wrote.
func DecodeChallenge(id uuid.UUID, data []byte) (store.Challenge, error) {
	var fields challengeFields
	var hosting hostingFields
	has := func(flag uint16) bool { return fields.Flags&flag != 0 }
	r := newReader("challenge", data, version2)
	r.fields(&fields)
	if has(challengeHosted) {
		r.fields(&hosting)
	}
	if err := r.verify(fields.Flags &^ allChallengeFlags); err != nil {
		return store.Challenge{}, err
	}
	snapshot := rules.ChallengeSnapshot{
		Settings: rules.ChallengeSettings{
			Settings: rules.Settings{
				Board: rules.Board{
					Length:       int(fields.Length),
					Alphabet:     unpad(fields.Alphabet),
					AllowRepeats: has(challengeAllowsRepeats),
				},
				MaxGuesses: int(fields.MaxGuesses),
				Code:       rules.Code(unpad(fields.Code)),
				TimeLimit:  int(fields.TimeLimit),
				NoHints:    has(challengeNoHints),
				HardMode:   has(challengeHardMode),
			},
			Rounds:       int(fields.Rounds),
			SameCodes:    has(challengeSameCodes),
			OpenSeconds:  int(fields.OpenSeconds),
			Hosted:       has(challengeHosted),
			WaitForStart: has(challengeWaitsForStart),
			Locked:       has(challengeLockedAtFirst),
		},
		ClosesAt:      time.Unix(fields.Closes, 0),
		ClosedForGood: hosting.ClosedForGood || has(challengeClosedForGood),
		Hosting: rules.Hosting{
			Locked:        hosting.Locked,
			StartsAt:      timeOrZero(hosting.Starts),
			StartedAtOnce: hosting.StartedAtOnce,
			NextChallenge: hosting.NextChallenge,
		},
	}
	challenge, err := snapshot.Restore()
	if err != nil {
		return store.Challenge{}, Unreadable("%w", err)
	}
	return store.Challenge{
		ID:        id,
		Rules:     challenge,
		Key:       fields.Key,
		CreatedAt: time.Unix(fields.Created, 0),
		ExpiresAt: time.Unix(fields.Expires, 0),
	}, nil
}

type keyFields struct {
	Version uint8
	Key     store.SigningKey
}

// EncodeKey returns the bytes of the daily key.
func EncodeKey(key store.SigningKey) []byte {
	data := appendFields(nil, &keyFields{Version: version3, Key: key})
	return appendChecksum(data)
}

// DecodeKey reads what EncodeKey wrote.
func DecodeKey(data []byte) (store.SigningKey, error) {
	var fields keyFields
	r := newReader("key", data, version2)
	r.fields(&fields)
	return fields.Key, r.verify(0)
}
