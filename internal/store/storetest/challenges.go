package storetest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// NewChallenge returns a challenge as it is handed to CreateChallenge. It lives for ttl after its close.
func NewChallenge(t testing.TB, options rules.ChallengeOptions, ttl time.Duration) store.Challenge {
	t.Helper()
	settings, err := options.Settings()
	check(t, err, nil)
	now := time.Now()
	opened := settings.Open(now)
	return store.Challenge{ID: uuid.New(), Rules: opened, Key: store.NewSigningKey(), CreatedAt: now, ExpiresAt: opened.ClosesAt().Add(ttl)}
}

// OpenChallenge stores a new challenge that lives for an hour after its close.
func OpenChallenge(t testing.TB, s store.Store, options rules.ChallengeOptions) store.Challenge {
	t.Helper()
	challenge := NewChallenge(t, options, ttl)
	stored, isNew, err := s.CreateChallenge(t.Context(), challenge)
	if err != nil || !isNew || stored != challenge.Rounded() {
		t.Fatalf("got %+v, %t, %v; want %+v", stored, isNew, err, challenge)
	}
	return stored
}

// Join is the change that seats a player with a new game.
func Join(player rules.Name) store.Change {
	attempt := rules.JoinAttempt{Player: player, FirstGame: uuid.New()}
	return func(challengeSeat *rules.ChallengeSeat) error { return challengeSeat.Join(attempt, time.Now()) }
}

// nextRound is the change that goes on from a seat's latest game to a new one.
func nextRound(seat rules.Seat) store.Change {
	finished, next := rules.FinishedRound{ID: seat.LatestGame, Round: rules.Round{Number: seat.Round}}, uuid.New()
	return func(challengeSeat *rules.ChallengeSeat) error {
		return challengeSeat.NextRound(finished, next, time.Now())
	}
}

// change makes a change that must succeed, and returns the seat.
func change(t *testing.T, s store.Store, id, seat uuid.UUID, change store.Change) rules.Seat {
	t.Helper()
	challengeSeat, _, err := s.UpdateChallenge(t.Context(), id, seat, change)
	check(t, err, nil)
	return challengeSeat.Seat
}

func seats(t *testing.T, s store.Store, id uuid.UUID) []rules.Seat {
	t.Helper()
	roster, err := s.Roster(t.Context(), id)
	check(t, errors.Join(append(roster.Damaged, err)...), nil)
	return roster.Seats
}

// longestName takes the most bytes that a name can.
var longestName = rules.Name(strings.Repeat("🦊", rules.MaxNameLength))

func newRound(challenge store.Challenge) store.State {
	state := NewState(challenge.Rules.StartRound("1234", time.Now()), 0)
	state.Round = &rules.Round{Challenge: challenge.ID, Seat: uuid.New(), Player: longestName, Number: 2, Of: 3}
	state.ExpiresAt = challenge.ExpiresAt
	return state
}

func createRound(t *testing.T, s store.Store, challenge store.Challenge) store.Record {
	t.Helper()
	want := newRound(challenge)
	created := create(t, s, want)
	if got := get(t, s, created.ID); got.Game.Snapshot() != want.Game.Snapshot() || *got.Round != *want.Round {
		t.Errorf("got %+v, want %+v", got, want)
	}
	return created
}

func newGameWithTerms(t *testing.T) store.State {
	t.Helper()
	options := rules.Options{TimeLimitSeconds: new(60), AllowHints: new(false)}
	settings, err := rules.GameOptions{Options: options, Daily: new("today")}.SettingsAt(time.Now())
	check(t, err, nil)
	state := NewState(settings.Start("1234", time.Now()), 0)
	state.ExpiresAt = state.Game.Terms().Deadline.Add(ttl)
	return state
}

func create(t *testing.T, s store.Store, game store.State) store.Record {
	t.Helper()
	created, _, err := s.Create(t.Context(), game)
	check(t, err, nil)
	return created
}

func keepsTermsAndRounds(t *testing.T, s store.Store) {
	for _, created := range []store.Record{create(t, s, newGameWithTerms(t)), createRound(t, s, OpenChallenge(t, s, rules.ChallengeOptions{}))} {
		check(t, Update(t, s, created.ID, Guess("1111")), nil)
		check(t, Update(t, s, created.ID, func(game *rules.Game, _ store.MoveContext) (rules.Code, error) {
			game.TimeOut(game.Terms().Deadline)
			return "", nil
		}), nil)
		got := get(t, s, created.ID)
		if got.Game.Terms() != created.Game.Terms() || !reflect.DeepEqual(got.Round, created.Round) || got.Game.Outcome() != rules.TimedOut ||
			!got.ExpiresAt.Equal(created.Game.Terms().Deadline.Add(time.Hour)) || !slices.Equal(Guesses(got), []rules.Code{"1111"}) {
			t.Errorf("got %+v, created as %+v", got, created)
		}
	}
}

func peek(t *testing.T, s store.Store) {
	plain, round := Create(t, s, rules.Options{}), createRound(t, s, OpenChallenge(t, s, rules.ChallengeOptions{})).ID
	check(t, Update(t, s, round, Guess("1234")), nil)
	games, err := s.Peek(t.Context(), []uuid.UUID{plain, uuid.New(), round})
	if err != nil || len(games) != 3 || games[0].Err != nil || games[0].Game.Over() ||
		!errors.Is(games[1].Err, store.ErrNotFound) || games[2].Game.Outcome() != rules.Solved {
		t.Errorf("got %+v, %v", games, err)
	}
	if games, err := s.Peek(t.Context(), nil); err != nil || len(games) != 0 {
		t.Errorf("for no ids: %+v, %v", games, err)
	}
}

func oneDailyKey(t *testing.T, s store.Store) {
	keys := make([]store.SigningKey, 16)
	var wg sync.WaitGroup
	for i := range keys {
		wg.Go(func() {
			var err error
			keys[i], err = s.DailyKey(t.Context())
			check(t, err, nil)
		})
	}
	wg.Wait()
	if keys = slices.Compact(keys); len(keys) != 1 || keys[0] == (store.SigningKey{}) {
		t.Errorf("got %x", keys)
	}
}

func keepsAChallenge(t *testing.T, s store.Store) {
	for _, options := range []rules.ChallengeOptions{
		{Options: rules.Options{Code: new("0123"), Alphabet: new("0123"), AllowRepeats: new(false)}},
		{Options: rules.Options{TimeLimitSeconds: new(60), AllowHints: new(true), HardMode: new(true)}, Rounds: new(1000), SameCodes: new(false)},
	} {
		want := OpenChallenge(t, s, options)
		again := want
		again.Key = store.NewSigningKey()
		if got, isNew, err := s.CreateChallenge(t.Context(), again); err != nil || isNew || got != want {
			t.Errorf("a second create returned %+v, %t, %v", got, isNew, err)
		}
		if got, challengeSeat, err := s.ChallengeSeat(t.Context(), want.ID, uuid.New()); err != nil || got != want || challengeSeat != (rules.ChallengeSeat{Challenge: want.Rules}) {
			t.Errorf("got %+v, %+v, %v; want %+v", got, challengeSeat, err, want)
		}
	}
}

func unknownChallenge(t *testing.T, s store.Store) { checkChallengeGone(t, s, uuid.New()) }

func deletedChallenge(t *testing.T, s store.Store) {
	challenge := OpenChallenge(t, s, rules.ChallengeOptions{})
	change(t, s, challenge.ID, uuid.New(), Join("Ada"))
	for range 2 {
		check(t, s.DeleteChallenge(t.Context(), challenge.ID), nil)
		checkChallengeGone(t, s, challenge.ID)
	}
	_, isNew, err := s.CreateChallenge(t.Context(), challenge)
	check(t, err, nil)
	if roster, err := s.Roster(t.Context(), challenge.ID); err != nil || !isNew || len(roster.Seats) > 0 {
		t.Errorf("opened again under its id, it has the seats %+v: %v", roster.Seats, err)
	}
}

func checkChallengeGone(t *testing.T, s store.Store, id uuid.UUID) {
	t.Helper()
	_, _, err := s.UpdateChallenge(t.Context(), id, uuid.New(), Join("Ada"))
	check(t, err, store.ErrChallengeNotFound)
	_, _, err = s.ChallengeSeat(t.Context(), id, uuid.New())
	check(t, err, store.ErrChallengeNotFound)
	_, err = s.Roster(t.Context(), id)
	check(t, err, store.ErrChallengeNotFound)
}

// racingSeats has three applicants for each of thirty names, when twenty seats are left.
func racingSeats(t *testing.T, s store.Store) {
	const left = 20
	id := OpenChallenge(t, s, rules.ChallengeOptions{}).ID
	var wg sync.WaitGroup
	for range 10 {
		wg.Go(func() {
			for range (rules.MaxPlayers - left) / 10 {
				change(t, s, id, uuid.New(), Join("Early"))
			}
		})
	}
	wg.Wait()
	var added atomic.Int32
	for i := range 90 {
		wg.Go(func() {
			player := rules.Name(fmt.Sprint("Player ", i))
			switch challengeSeat, changed, err := s.UpdateChallenge(t.Context(), id, uuid.UUID{byte(i / 3)}, Join(player)); {
			case errors.Is(err, rules.ErrNameTaken), errors.Is(err, rules.ErrChallengeFull):
			case err != nil || !changed || challengeSeat.Seat.Player != player:
				t.Errorf("joining as %s returned %+v, %t, %v", player, challengeSeat, changed, err)
			default:
				added.Add(1)
			}
		})
	}
	wg.Wait()
	if stored := len(seats(t, s, id)); stored != rules.MaxPlayers || added.Load() != left {
		t.Errorf("%d seats were new and %d are stored", added.Load(), stored)
	}
}

func racingRounds(t *testing.T, s store.Store) {
	id, seatID := OpenChallenge(t, s, rules.ChallengeOptions{}).ID, uuid.New()
	first := change(t, s, id, seatID, Join("Ada"))
	results := make([]rules.Seat, 16)
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() { results[i] = change(t, s, id, seatID, nextRound(first)) })
	}
	wg.Wait()
	if results = slices.Compact(results); !slices.Equal(results, seats(t, s, id)) || results[0].Round != 2 {
		t.Errorf("got %+v", results)
	}
}

func seatsKeepTheirOrder(t *testing.T, s store.Store) {
	id := OpenChallenge(t, s, rules.ChallengeOptions{}).ID
	var want []rules.Seat
	for n := 200; n > 0; n-- { // enough for a Redis hash to lose its order
		want = append(want, change(t, s, id, uuid.UUID{byte(n)}, Join(rules.Name(fmt.Sprint("Player ", n)))))
	}
	eighth := uuid.UUID{193}
	want[7] = change(t, s, id, eighth, nextRound(want[7]))
	if got := seats(t, s, id); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if _, challengeSeat, err := s.ChallengeSeat(t.Context(), id, eighth); err != nil || challengeSeat.Seat != want[7] || challengeSeat.Players != len(want) {
		t.Errorf("got %+v, %v", challengeSeat, err)
	}
}

func failedChangeLeavesNoTrace(t *testing.T, s store.Store) {
	id := OpenChallenge(t, s, rules.ChallengeOptions{}).ID
	secondThoughts := errors.New("second thoughts")
	_, changed, err := s.UpdateChallenge(t.Context(), id, uuid.New(), func(challengeSeat *rules.ChallengeSeat) error {
		return cmp.Or(Join("Ada")(challengeSeat), secondThoughts)
	})
	check(t, err, secondThoughts)
	if got := seats(t, s, id); changed || len(got) != 0 {
		t.Errorf("got %+v", got)
	}
}

// fixedExpiry has a move that would keep a plain game alive.
func fixedExpiry(t *testing.T, s store.Store) {
	var challenge store.Challenge
	var round, timed store.State
	withinLifetime(t, func(lifetime time.Duration) error {
		challenge = NewChallenge(t, rules.ChallengeOptions{}, 0)
		challenge.ExpiresAt = time.Now().Add(lifetime)
		round, timed = newRound(challenge), newGameWithTerms(t)
		timed.ExpiresAt = challenge.ExpiresAt
		_, _, challengeErr := s.CreateChallenge(t.Context(), challenge)
		_, _, roundErr := s.Create(t.Context(), round)
		_, _, timedErr := s.Create(t.Context(), timed)
		return errors.Join(challengeErr, roundErr, timedErr, Update(t, s, round.ID, Resign), Update(t, s, timed.ID, Resign))
	})
	checkGone(t, s, round.ID)
	checkGone(t, s, timed.ID)
	checkChallengeGone(t, s, challenge.ID)
}
