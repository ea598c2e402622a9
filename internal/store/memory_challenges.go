package store

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

type challengeEntry struct {
	Challenge
	seats []rules.Seat      // in the order of joining
	index map[uuid.UUID]int // each seat's position in seats
}

func (e *challengeEntry) alive(now time.Time) bool { return e != nil && now.Before(e.ExpiresAt) }

func (e *challengeEntry) size() int64 { return ChallengeSize + int64(len(e.seats))*SeatSize }

func (e *challengeEntry) challengeSeat(seat uuid.UUID) rules.ChallengeSeat {
	challengeSeat := rules.ChallengeSeat{Challenge: e.Rules, Players: len(e.seats)}
	if i, taken := e.index[seat]; taken {
		challengeSeat.Seat = e.seats[i]
	}
	return challengeSeat
}

func (e *challengeEntry) removeSeat(id uuid.UUID) {
	removed := e.index[id]
	delete(e.index, id)
	e.seats = slices.Delete(e.seats, removed, removed+1)
	for other, i := range e.index {
		if i > removed {
			e.index[other] = i - 1
		}
	}
}

// CreateChallenge implements Store.
func (m *Memory) CreateChallenge(_ context.Context, challenge Challenge) (Challenge, bool, error) {
	s := m.shardOf(challenge.ID)
	s.challengesMu.Lock()
	defer s.challengesMu.Unlock()
	if old := s.challenges[challenge.ID]; old != nil {
		if old.alive(time.Now()) {
			return old.Rounded(), false, nil
		}
		delete(s.challenges, challenge.ID)
		m.budget.release(old.size())
	}
	e := &challengeEntry{Challenge: challenge, index: map[uuid.UUID]int{}}
	if !m.budget.reserveUpTo(LimitForNew(m.budget.limit), e.size()) {
		return Challenge{}, false, ErrFull
	}
	s.challenges[challenge.ID] = e
	return e.Rounded(), true, nil
}

// withChallenge calls use under the challenge's lock.
func (m *Memory) withChallenge(id uuid.UUID, use func(*challengeEntry) error) error {
	s := m.shardOf(id)
	s.challengesMu.Lock()
	defer s.challengesMu.Unlock()
	e := s.challenges[id]
	if !e.alive(time.Now()) {
		return ErrChallengeNotFound
	}
	return use(e)
}

// ChallengeSeat implements Store.
func (m *Memory) ChallengeSeat(
	_ context.Context, id, seat uuid.UUID,
) (challenge Challenge, challengeSeat rules.ChallengeSeat, err error) {
	err = m.withChallenge(id, func(e *challengeEntry) error {
		challenge = e.Rounded()
		challengeSeat = e.challengeSeat(seat)
		return nil
	})
	return challenge, challengeSeat, err
}

func (m *Memory) challengeSeat(id, seat uuid.UUID) (rules.ChallengeSeat, error) {
	_, challengeSeat, err := m.ChallengeSeat(context.Background(), id, seat)
	return challengeSeat, err
}

// Roster implements Store.
func (m *Memory) Roster(_ context.Context, id uuid.UUID) (roster Roster, err error) {
	err = m.withChallenge(id, func(e *challengeEntry) error {
		roster = Roster{Challenge: e.Rounded(), Seats: slices.Clone(e.seats)}
		return nil
	})
	return roster, err
}

// UpdateChallenge implements Store.
func (m *Memory) UpdateChallenge(
	_ context.Context, id, seat uuid.UUID, change Change,
) (challengeSeat rules.ChallengeSeat, changed bool, err error) {
	err = m.withChallenge(id, func(e *challengeEntry) error {
		before := e.challengeSeat(seat)
		challengeSeat = before
		if err := change(&challengeSeat); err != nil {
			return err
		}
		if challengeSeat.Seat != before.Seat {
			if err := m.putSeat(e, seat, challengeSeat.Seat); err != nil {
				return err
			}
		}
		e.Rules = challengeSeat.Challenge
		changed = challengeSeat != before
		return nil
	})
	return challengeSeat, changed, err
}

// DeleteChallenge implements Store.
func (m *Memory) DeleteChallenge(_ context.Context, id uuid.UUID) error {
	s := m.shardOf(id)
	s.challengesMu.Lock()
	defer s.challengesMu.Unlock()
	if e := s.challenges[id]; e != nil {
		delete(s.challenges, id)
		m.budget.release(e.size())
	}
	return nil
}

func (m *Memory) putSeat(e *challengeEntry, id uuid.UUID, seat rules.Seat) error {
	if !seat.Taken() {
		e.removeSeat(id)
		m.budget.release(SeatSize)
		return nil
	}
	if i, wasTaken := e.index[id]; wasTaken {
		e.seats[i] = seat
		return nil
	}
	if !m.budget.reserve(SeatSize) {
		return ErrFull
	}
	e.index[id] = len(e.seats)
	e.seats = append(e.seats, seat)
	return nil
}
