package storetest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

var room = rules.ChallengeOptions{Hosted: new(true), WaitForStart: new(true)}

// remove is the change that frees a seat.
func remove(seat rules.Seat) store.Change {
	return func(challengeSeat *rules.ChallengeSeat) error {
		challengeSeat.Remove(seat.FirstGame)
		return nil
	}
}

func racingChangesOfAHostAllHold(t *testing.T, s store.Store) {
	want, now, rematch := OpenChallenge(t, s, room), time.Now(), uuid.New()
	var wg sync.WaitGroup
	for _, set := range []func(*rules.Challenge){
		func(c *rules.Challenge) { c.Start(0, now) },
		func(c *rules.Challenge) { c.SetLocked(true) },
		func(c *rules.Challenge) { c.SetNext(rematch) },
	} {
		set(&want.Rules)
		wg.Go(func() {
			change(t, s, want.ID, uuid.Nil, func(challengeSeat *rules.ChallengeSeat) error {
				set(&challengeSeat.Challenge)
				return nil
			})
		})
	}
	wg.Wait()
	if got, err := s.Roster(t.Context(), want.ID); err != nil || got.Challenge != want || len(got.Seats)+len(got.Damaged) != 0 {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func removalKeepsTheOrderOfJoining(t *testing.T, s store.Store) {
	id := OpenChallenge(t, s, room).ID
	var want []rules.Seat
	join := func(n int) {
		want = append(want, change(t, s, id, uuid.UUID{byte(n)}, Join(rules.Name(fmt.Sprint("Player ", n)))))
	}
	for n := 1; n <= 20; n++ {
		join(n)
	}
	for n := 1; n <= 10; n++ {
		change(t, s, id, uuid.UUID{byte(n)}, remove(want[0]))
		if want = want[1:]; n%2 == 0 {
			join(n)
		}
	}
	want[0] = change(t, s, id, uuid.UUID{11}, nextRound(want[0]))
	if got := seats(t, s, id); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if _, challengeSeat, err := s.ChallengeSeat(t.Context(), id, uuid.UUID{1}); err != nil || challengeSeat.Seat.Taken() || challengeSeat.Players != len(want) {
		t.Errorf("got %+v, %v", challengeSeat, err)
	}
}

func moveSeesItsHost(t *testing.T, s store.Store) {
	challenge, seatID := OpenChallenge(t, s, room), uuid.New()
	seat := change(t, s, challenge.ID, seatID, Join(longestName))
	create := func(challengeID uuid.UUID) store.Record {
		state := NewState(challenge.Rules.StartRound("1234", time.Now()), ttl)
		state.Round = &rules.Round{Challenge: challengeID, Seat: seatID, Player: longestName, Number: 1, Of: 1, FirstGame: seat.FirstGame}
		created, _, err := s.Create(t.Context(), state)
		check(t, err, nil)
		return created
	}
	game := create(challenge.ID)
	seenBy := func(move store.Move) (seen *rules.HostedRound) {
		check(t, Update(t, s, game.ID, func(game *rules.Game, context store.MoveContext) (rules.Code, error) {
			seen = context.Hosted
			return move(game, context)
		}), nil)
		return seen
	}
	if seen := seenBy(Guess("1111")); seen == nil || seen.ChallengeSeat.Challenge != challenge.Rules || seen.ChallengeSeat.Seat != seat || seen.Round != *game.Round || seen.CreatedAt != game.CreatedAt {
		t.Errorf("in play: %+v", seen)
	}
	change(t, s, challenge.ID, seatID, remove(seat))
	if seen := seenBy(Resign); seen == nil || seen.ChallengeSeat.Seat.Taken() {
		t.Errorf("after the removal: %+v", seen)
	}
	if seen := seenBy(Resign); seen == nil {
		t.Errorf("after the end: %+v", seen)
	}
	if games, err := s.Peek(t.Context(), []uuid.UUID{game.ID}); errors.Join(err, games[0].Err) != nil || *games[0].Round != *game.Round {
		t.Errorf("the largest header reads as %+v, %v", games, err)
	}
	check(t, Update(t, s, create(uuid.New()).ID, Resign), store.ErrChallengeNotFound)
}

// RemovalGivesItsRoomBack is for the stores that count against a budget.
func RemovalGivesItsRoomBack(t *testing.T, s store.Store) {
	id, seatID := OpenChallenge(t, s, room).ID, uuid.New()
	before := s.(store.Budgeted).Bytes()
	change(t, s, id, seatID, remove(change(t, s, id, seatID, Join("Ada"))))
	if after := s.(store.Budgeted).Bytes(); after != before {
		t.Errorf("%d bytes before the join, and %d after the removal", before, after)
	}
}
