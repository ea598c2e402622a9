package filestore

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// A challenge's entry holds its settings. Each seat is a part, named by the seat's id.

func seatKey(id, seat uuid.UUID) []byte { return partKey(id, seat[:]) }

// challenge returns a challenge and the entry that holds it.
func (tx *transaction) challenge(id uuid.UUID) (store.Challenge, entry, error) {
	e, err := tx.get(challenges, id)
	if err != nil {
		return store.Challenge{}, entry{}, err
	}
	challenge, err := decode(record.DecodeChallenge, id, e.record)
	return challenge, e, err
}

// storedSeat is a challenge with one seat, as the file has it.
type storedSeat struct {
	entry     entry
	challenge store.Challenge
	seat      record.PlacedSeat
}

func (s storedSeat) challengeSeat() rules.ChallengeSeat {
	return rules.ChallengeSeat{Challenge: s.challenge.Rules, Seat: s.seat.Seat, Players: int(s.entry.Players)}
}

func (tx *transaction) challengeSeat(id, seat uuid.UUID) (stored storedSeat, err error) {
	if stored.challenge, stored.entry, err = tx.challenge(id); err != nil {
		return storedSeat{}, err
	}
	if data := tx.Bucket(challenges.bucket()).Get(seatKey(id, seat)); data != nil {
		stored.seat, err = decode(record.DecodeSeat, stored.challenge.Rules, data)
	}
	return stored, err
}

// CreateChallenge implements store.Store.
func (s *Store) CreateChallenge(
	_ context.Context, challenge store.Challenge,
) (stored store.Challenge, isNew bool, err error) {
	err = s.write(func(tx *transaction) (err error) {
		stored, _, err = tx.challenge(challenge.ID)
		isNew = errors.Is(err, store.ErrChallengeNotFound)
		if !isNew {
			return err
		}
		stored = challenge.Rounded()
		limit := store.LimitForNew(s.config.Budget)
		data := record.EncodeChallenge(challenge)
		return tx.insert(challenges, challenge.ID, challenge.ExpiresAt, store.ChallengeSize, limit, data)
	})
	return stored, isNew && err == nil, err
}

// ChallengeSeat implements store.Store.
func (s *Store) ChallengeSeat(_ context.Context, id, seat uuid.UUID) (store.Challenge, rules.ChallengeSeat, error) {
	var stored storedSeat
	err := s.read(func(tx *transaction) (err error) {
		stored, err = tx.challengeSeat(id, seat)
		return err
	})
	return stored.challenge, stored.challengeSeat(), err
}

// Roster implements store.Store.
func (s *Store) Roster(_ context.Context, id uuid.UUID) (roster store.Roster, err error) {
	err = s.read(func(tx *transaction) error {
		challenge, _, err := tx.challenge(id)
		if err != nil {
			return err
		}
		var seats [][]byte
		for _, seat := range tx.parts(challenges, id) {
			seats = append(seats, seat)
		}
		return catchBug(func() error {
			roster = record.DecodeRoster(challenge, seats)
			return nil
		})
	})
	return roster, err
}

// UpdateChallenge implements store.Store.
func (s *Store) UpdateChallenge(
	_ context.Context, id, seat uuid.UUID, change store.Change,
) (challengeSeat rules.ChallengeSeat, changed bool, err error) {
	err = s.write(func(tx *transaction) error {
		stored, err := tx.challengeSeat(id, seat)
		if err != nil {
			return err
		}
		challengeSeat = stored.challengeSeat()
		err = catchBug(func() error { return change(&challengeSeat) })
		changed = challengeSeat != stored.challengeSeat()
		if err != nil || !changed {
			return err
		}
		return s.saveSeat(tx, stored, seat, challengeSeat)
	})
	return challengeSeat, changed && err == nil, err
}

// DeleteChallenge implements store.Store.
func (s *Store) DeleteChallenge(_ context.Context, id uuid.UUID) error {
	return s.write(func(tx *transaction) error {
		e, err := tx.get(challenges, id)
		if errors.Is(err, store.ErrChallengeNotFound) {
			return nil
		}
		if err == nil {
			tx.remove(challenges, id, e)
		}
		return err
	})
}

func (s *Store) saveSeat(tx *transaction, old storedSeat, seatID uuid.UUID, challengeSeat rules.ChallengeSeat) error {
	e := old.entry
	challenge := old.challenge
	seat := record.PlacedSeat{Seat: challengeSeat.Seat, Place: old.seat.Place}
	key := seatKey(challenge.ID, seatID)
	if seat.Taken() && !old.seat.Taken() {
		if err := tx.reserve(&e, store.SeatSize, s.config.Budget); err != nil {
			return err
		}
		seat.Place = int(e.Joins)
		e.Joins++
	}
	if seat.Taken() {
		tx.put(challenges.bucket(), key, record.EncodeSeat(challengeSeat.Challenge, seat))
	} else if old.seat.Taken() {
		tx.delete(challenges.bucket(), key)
		tx.resize(&e, -store.SeatSize)
	}
	challenge.Rules = challengeSeat.Challenge
	e.Players = uint32(challengeSeat.Players)
	e.record = record.EncodeChallenge(challenge)
	tx.save(challenges, challenge.ID, e)
	return nil
}
