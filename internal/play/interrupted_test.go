package play_test

import (
	"context"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// interrupted lets one request land in the middle of another. Each function runs once, at the next such step.
type interrupted struct {
	*store.Memory
	beforeChange func() // to a challenge
	beforeDelete func() // of a challenge
	beforePeek   func()
}

func runOnce(interrupt *func()) {
	if run := *interrupt; run != nil {
		*interrupt = nil
		run()
	}
}

func (s *interrupted) UpdateChallenge(ctx context.Context, id, seat uuid.UUID, change store.Change) (rules.ChallengeSeat, bool, error) {
	runOnce(&s.beforeChange)
	return s.Memory.UpdateChallenge(ctx, id, seat, change)
}

func (s *interrupted) DeleteChallenge(ctx context.Context, id uuid.UUID) error {
	runOnce(&s.beforeDelete)
	return s.Memory.DeleteChallenge(ctx, id)
}

func (s *interrupted) Peek(ctx context.Context, ids []uuid.UUID) ([]store.Peeked, error) {
	runOnce(&s.beforePeek)
	return s.Memory.Peek(ctx, ids)
}

// refusingSeats stores games but no seat, as when a server dies between the two writes.
type refusingSeats struct{ store.Store }

func (refusingSeats) UpdateChallenge(context.Context, uuid.UUID, uuid.UUID, store.Change) (rules.ChallengeSeat, bool, error) {
	return rules.ChallengeSeat{}, false, store.ErrUnavailable
}
