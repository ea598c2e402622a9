package play

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Ids and codes that must come out the same twice are derived, not random. Stored
// challenges and daily puzzles rest on these derivations, so they never change.

// requestedGameID is the id of the game that a request_id makes.
func requestedGameID(requestID uuid.UUID, settings rules.Settings) uuid.UUID {
	return messageFor("game").id(requestID).settings(settings).toID(store.SigningKey{})
}

// requestedChallengeID is the id of the challenge that a request_id makes.
func requestedChallengeID(requestID uuid.UUID, s rules.ChallengeSettings) uuid.UUID {
	return messageFor("challenge").
		id(requestID).
		settings(s.Settings).
		number(s.Rounds).
		flag(s.SameCodes).
		number(s.OpenSeconds).
		option("hosted", s.Hosted).
		option("wait for start", s.WaitForStart).
		option("locked", s.Locked).
		toID(store.SigningKey{})
}

// seatID needs no key, since it is never shown and opens nothing.
func seatID(player rules.Name) uuid.UUID {
	return messageFor("seat").text(player.Folded()).toID(store.SigningKey{})
}

func firstGameID(key store.SigningKey, seat, requestID uuid.UUID) uuid.UUID {
	return messageFor("first game").id(seat).id(requestID).toID(key)
}

// joinRequestID is what the seat of a hosted challenge keeps of a request_id, to know a repeat.
func joinRequestID(key store.SigningKey, seat, requestID uuid.UUID) uuid.UUID {
	return messageFor("join request").id(seat).id(requestID).toID(key)
}

// hostKey is empty for a challenge without a host.
func hostKey(challenge store.Challenge) string {
	if !challenge.Rules.Settings().Hosted {
		return ""
	}
	const size = 16
	return hex.EncodeToString(messageFor("host key").mac(challenge.Key)[:size])
}

func nextGameID(key store.SigningKey, previous uuid.UUID) uuid.UUID {
	return messageFor("next game").id(previous).toID(key)
}

// gameIDs returns the ids of a seat's first rounds.
func gameIDs(key store.SigningKey, first uuid.UUID, rounds int) []uuid.UUID {
	ids := []uuid.UUID{first}
	for len(ids) < rounds {
		ids = append(ids, nextGameID(key, ids[len(ids)-1]))
	}
	return ids
}

func roundCode(challenge store.Challenge, round int, game uuid.UUID) rules.Code {
	settings := challenge.Rules.Settings()
	m := messageFor("round").number(round)
	if !settings.SameCodes {
		m = m.id(game)
	}
	return m.toCode(challenge.Key, settings.Board)
}

func dailyCode(key store.SigningKey, date rules.Date, board rules.Board) rules.Code {
	return messageFor("daily").text(string(date)).board(board).toCode(key, board)
}

// message is what is hashed. It starts with its purpose, and each part has a
// fixed size or states its own, so no two messages read alike.
type message []byte

func messageFor(purpose string) message { return message{}.text(purpose) }

func (m message) number(n int) message    { return binary.BigEndian.AppendUint32(m, uint32(n)) }
func (m message) text(s string) message   { return append(m.number(len(s)), s...) }
func (m message) id(id uuid.UUID) message { return append(m, id[:]...) }

func (m message) flag(set bool) message {
	if set {
		return append(m, 1)
	}
	return append(m, 0)
}

// option adds nothing for a setting that is off. The ids of stored games and challenges rest on that.
func (m message) option(name string, set bool) message {
	if set {
		return m.text(name)
	}
	return m
}

func (m message) board(b rules.Board) message {
	return m.number(b.Length).text(b.Alphabet).flag(b.AllowRepeats)
}

func (m message) settings(s rules.Settings) message {
	return m.board(s.Board).
		number(s.MaxGuesses).
		text(string(s.Code)).
		text(string(s.Daily)).
		number(s.TimeLimit).
		flag(s.NoHints).
		option("hard mode", s.HardMode)
}

// toID returns an id that looks like any random one.
func (m message) toID(key store.SigningKey) uuid.UUID {
	const random = 4 // the version
	return uuid.NewHash(hmac.New(sha256.New, key[:]), uuid.Nil, m, random)
}

// toCode favours no code by more than a part in a billion.
func (m message) toCode(key store.SigningKey, board rules.Board) rules.Code {
	drawn := binary.BigEndian.Uint64(m.mac(key))
	return board.CodeAt(int64(drawn % uint64(board.Size())))
}

func (m message) mac(key store.SigningKey) []byte {
	mac := hmac.New(sha256.New, key[:])
	mac.Write(m)
	return mac.Sum(nil)
}
