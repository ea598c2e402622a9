// Package storetest is the conformance suite that every store passes.
package storetest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// ttl is how long games live, unless a test says otherwise.
const ttl = time.Hour

// Run checks the promises of store.Store, on a store from open for each test.
func Run(t *testing.T, open func(*testing.T) store.Store) {
	for name, test := range map[string]func(*testing.T, store.Store){
		"keeps settings and history":    keepsSettingsAndHistory,
		"unknown and deleted games":     unknownAndDeletedGames,
		"failed move leaves no trace":   failedMoveLeavesNoTrace,
		"create keeps what is there":    createKeepsWhatIsThere,
		"update returns its state":      updateReturnsItsState,
		"racing guesses":                racingGuesses,
		"racing creates":                racingCreates,
		"keeps terms and rounds":        keepsTermsAndRounds,
		"peek":                          peek,
		"one daily key":                 oneDailyKey,
		"keeps a challenge":             keepsAChallenge,
		"unknown challenge":             unknownChallenge,
		"deleted challenge":             deletedChallenge,
		"racing seats":                  racingSeats,
		"racing rounds":                 racingRounds,
		"seats keep their order":        seatsKeepTheirOrder,
		"failed change leaves no trace": failedChangeLeavesNoTrace,
		"racing changes of a host":      racingChangesOfAHostAllHold,
		"removal keeps the order":       removalKeepsTheOrderOfJoining,
		"move sees its host":            moveSeesItsHost,
		"hard mode sees every guess":    hardModeSeesEveryGuess,
		"expiry":                        expiry,
		"fixed expiry":                  fixedExpiry,
		"distant expiry":                distantExpiry,
	} {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

// NewState returns a game as it is handed to Create, with a new id.
func NewState(game rules.Game, ttl time.Duration) store.State {
	now := time.Now()
	return store.State{ID: uuid.New(), Game: game, CreatedAt: now, ChangedAt: now, ExpiresAt: now.Add(ttl)}
}

// Create stores a new game for an hour, and returns its id.
func Create(t testing.TB, s store.Store, options rules.Options) uuid.UUID {
	t.Helper()
	return CreateFor(t, s, options, ttl)
}

// CreateFor stores a new game that lives for ttl, and returns its id.
func CreateFor(t testing.TB, s store.Store, options rules.Options, ttl time.Duration) uuid.UUID {
	t.Helper()
	game, err := rules.NewGame(options)
	check(t, err, nil)
	stored, _, err := s.Create(t.Context(), NewState(game, ttl))
	check(t, err, nil)
	return stored.ID
}

func stampFor(ttl time.Duration) store.Stamp {
	now := time.Now()
	return store.Stamp{ChangedAt: now, ExpiresAt: now.Add(ttl)}
}

// Update makes a move that renews a game for an hour, and returns only its error.
func Update(t testing.TB, s store.Store, id uuid.UUID, move store.Move) error {
	return UpdateFor(t, s, id, move, ttl)
}

// UpdateFor makes a move that renews a game for ttl, and returns only its error.
func UpdateFor(t testing.TB, s store.Store, id uuid.UUID, move store.Move, ttl time.Duration) error {
	_, _, err := s.Update(t.Context(), id, stampFor(ttl), move)
	return err
}

// Guesses lists a game's guesses.
func Guesses(record store.Record) (guesses []rules.Code) {
	for clue := range record.History.Clues() {
		guesses = append(guesses, clue.Guess)
	}
	return guesses
}

// Guess is the move that plays a guess on the next turn.
func Guess(text string) store.Move {
	return func(game *rules.Game, context store.MoveContext) (rules.Code, error) {
		result, err := game.Guess(text, rules.NextTurn, context.History.Clues())
		return result.Guess, err
	}
}

// Resign is the move that gives up.
func Resign(game *rules.Game, _ store.MoveContext) (rules.Code, error) { return "", game.Resign() }

func check(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}

func get(t *testing.T, s store.Store, id uuid.UUID) store.Record {
	t.Helper()
	record, err := s.Get(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func checkGone(t *testing.T, s store.Store, id uuid.UUID) {
	t.Helper()
	_, err := s.Get(t.Context(), id)
	check(t, err, store.ErrNotFound)
	check(t, Update(t, s, id, Guess("1111")), store.ErrNotFound)
	check(t, s.Delete(t.Context(), id), store.ErrNotFound)
}

func keepsSettingsAndHistory(t *testing.T, s store.Store) {
	check(t, s.Ping(t.Context()), nil)
	for _, tc := range []struct {
		options rules.Options
		guesses []rules.Code
	}{
		{rules.Options{}, nil},
		{rules.Options{Code: new("1234")}, []rules.Code{"1122", "1122", "1234"}},
		{rules.Options{Code: new("0"), Alphabet: new("09"), MaxGuesses: new(1)}, []rules.Code{"9"}},
		{
			rules.Options{Code: new("9876543210"), Alphabet: new(rules.Digits), AllowRepeats: new(false), MaxGuesses: new(rules.MaxGuessLimit)},
			slices.Repeat([]rules.Code{"0123456789", "1023456789"}, 150),
		},
	} {
		want, err := rules.NewGame(tc.options)
		check(t, err, nil)
		created, _, err := s.Create(t.Context(), NewState(want, ttl))
		id := created.ID
		check(t, err, nil)
		for _, guess := range tc.guesses {
			_, err := Guess(string(guess))(&want, store.MoveContext{})
			check(t, errors.Join(err, Update(t, s, id, Guess(string(guess)))), nil)
		}
		got := get(t, s, id)
		if got.Game != want || !slices.Equal(Guesses(got), tc.guesses) {
			t.Errorf("got %+v, want %+v after %v", got, want, tc.guesses)
		}
		if !got.CreatedAt.Equal(created.CreatedAt) || got.ExpiresAt.Sub(got.ChangedAt) != time.Hour {
			t.Errorf("times %+v, created as %+v", got, created)
		}
	}
}

func unknownAndDeletedGames(t *testing.T, s store.Store) {
	checkGone(t, s, uuid.New())
	id := Create(t, s, rules.Options{})
	check(t, s.Delete(t.Context(), id), nil)
	checkGone(t, s, id)
}

func failedMoveLeavesNoTrace(t *testing.T, s store.Store) {
	id := Create(t, s, rules.Options{})
	secondThoughts := errors.New("second thoughts")
	check(t, Update(t, s, id, func(game *rules.Game, _ store.MoveContext) (rules.Code, error) {
		guess, _ := Guess("1111")(game, store.MoveContext{})
		return guess, secondThoughts
	}), secondThoughts)
	if got := get(t, s, id); got.Game.Played() != 0 || got.History.Len() != 0 {
		t.Errorf("got %+v", got)
	}
}

func createKeepsWhatIsThere(t *testing.T, s store.Store) {
	id := uuid.New()
	create := func(game rules.Game) (store.Record, bool, error) {
		state := NewState(game, ttl)
		state.ID = id
		return s.Create(t.Context(), state)
	}
	var created atomic.Int32
	var wg sync.WaitGroup
	games := make([]rules.Game, 16)
	for i := range games {
		wg.Go(func() {
			game, _ := rules.NewGame(rules.Options{Code: new("1234"), MaxGuesses: new(i + 2)})
			stored, isNew, err := create(game)
			check(t, err, nil)
			if games[i] = stored.Game; isNew {
				created.Add(1)
			}
		})
	}
	wg.Wait()
	if created.Load() != 1 || len(slices.Compact(games)) != 1 {
		t.Errorf("%d creates were new, and they returned %+v", created.Load(), games)
	}
	check(t, Update(t, s, id, Guess("1111")), nil)
	if stored, isNew, err := create(games[0]); err != nil || isNew || !slices.Equal(Guesses(stored), []rules.Code{"1111"}) {
		t.Errorf("a later create returned %+v, %t, %v", stored, isNew, err)
	}
}

func updateReturnsItsState(t *testing.T, s store.Store) {
	id := Create(t, s, rules.Options{Code: new("1234")})
	for i, step := range []struct {
		move    store.Move
		changes bool
	}{{Guess("1111"), true}, {Resign, true}, {Resign, false}} {
		state, changed, err := s.Update(t.Context(), id, stampFor(ttl), step.move)
		if want := get(t, s, id).State; err != nil || changed != step.changes || state != want {
			t.Errorf("move %d: %+v, %t, %v; want %+v", i+1, state, changed, err, want)
		}
	}
}

func racingGuesses(t *testing.T, s store.Store) {
	id := Create(t, s, rules.Options{Code: new("6666")})
	results := make([]rules.Result, 30)
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			err := Update(t, s, id, func(game *rules.Game, _ store.MoveContext) (_ rules.Code, err error) {
				results[i], err = game.Guess(string(game.Board().CodeAt(int64(i))), rules.NextTurn, nil)
				return results[i].Guess, err
			})
			if err != nil {
				check(t, err, rules.ErrGameOver)
			}
		})
	}
	wg.Wait()
	played := slices.DeleteFunc(results, func(r rules.Result) bool { return r.Turn == 0 })
	history := Guesses(get(t, s, id))
	if len(played) != 10 || len(history) != 10 {
		t.Fatalf("%d guesses played and %d stored, want 10", len(played), len(history))
	}
	for _, result := range played {
		if stored := history[result.Turn-1]; stored != result.Guess {
			t.Errorf("turn %d played %s but holds %s", result.Turn, result.Guess, stored)
		}
	}
}

func racingCreates(t *testing.T, s store.Store) {
	ids := make([]uuid.UUID, 200)
	var wg sync.WaitGroup
	for i := range ids {
		wg.Go(func() { ids[i] = Create(t, s, rules.Options{MaxGuesses: new(i + 1)}) })
	}
	wg.Wait()
	for i, id := range ids {
		if got := get(t, s, id).Game.MaxGuesses(); got != i+1 {
			t.Errorf("game %d came back as game %d", i+1, got)
		}
	}
}

// withinLifetime calls prepare with ever longer lifetimes, until it is done before the
// lifetime is over. So a test is quick on a fast machine, and still right on a slow one.
func withinLifetime(t *testing.T, prepare func(lifetime time.Duration) error) {
	for lifetime := 250 * time.Millisecond; ; lifetime *= 2 {
		start := time.Now()
		if err := prepare(lifetime); time.Since(start) < lifetime-10*time.Millisecond {
			check(t, err, nil)
			time.Sleep(lifetime + 50*time.Millisecond) // so that all that has this lifetime expires
			return
		}
	}
}

func expiry(t *testing.T, s store.Store) {
	ctx, options := t.Context(), rules.Options{Code: new("1234")}
	var idle, guessed, resigned uuid.UUID
	withinLifetime(t, func(lifetime time.Duration) error {
		idle, guessed, resigned = CreateFor(t, s, options, lifetime), CreateFor(t, s, options, lifetime), CreateFor(t, s, options, lifetime)
		later := store.Stamp{ChangedAt: time.Now().Add(time.Second), ExpiresAt: time.Now().Add(ttl)}
		_, _, guessErr := s.Update(ctx, guessed, later, Guess("1111"))
		_, _, resignErr := s.Update(ctx, resigned, later, Resign)
		err := errors.Join(guessErr, resignErr, UpdateFor(t, s, idle, Resign, lifetime))

		// None of these is a change, so none extends the idle game's life.
		_, getErr := s.Get(ctx, idle)
		if refusal := Update(t, s, idle, Guess("1111")); !errors.Is(refusal, rules.ErrGameOver) {
			return fmt.Errorf("a guess after the end got %w", refusal)
		}
		return errors.Join(err, getErr, Update(t, s, idle, Resign))
	})
	checkGone(t, s, idle)
	for _, id := range []uuid.UUID{guessed, resigned} {
		if got := get(t, s, id); !got.ChangedAt.After(got.CreatedAt) {
			t.Errorf("the move left the times as they were: %+v", got)
		}
	}
}

// distantExpiry is further off than a time.Duration or a count of nanoseconds can say.
func distantExpiry(t *testing.T, s store.Store) {
	challenge := NewChallenge(t, rules.ChallengeOptions{}, math.MaxInt64)
	_, _, err := s.CreateChallenge(t.Context(), challenge)
	check(t, err, nil)
	round, plain := createRound(t, s, challenge).ID, Create(t, s, rules.Options{})
	check(t, UpdateFor(t, s, plain, Resign, math.MaxInt64), nil)
	time.Sleep(10 * time.Millisecond) // an overflow may leave a lifetime of 1 ms
	roster, err := s.Roster(t.Context(), challenge.ID)
	check(t, err, nil)
	for _, expires := range []time.Time{roster.ExpiresAt, get(t, s, round).ExpiresAt, get(t, s, plain).ExpiresAt} {
		if expires.Before(time.Now().AddDate(290, 0, 0)) {
			t.Errorf("expires at %v", expires)
		}
	}
}

// hardModeSeesEveryGuess has each wrong digit guessed twice at once. Each can be taken only once.
func hardModeSeesEveryGuess(t *testing.T, s store.Store) {
	id := Create(t, s, rules.Options{Code: new("0"), Alphabet: new(rules.Digits), MaxGuesses: new(100), HardMode: new(true)})
	var wg sync.WaitGroup
	for _, digit := range "123456789123456789" {
		wg.Go(func() {
			err := Update(t, s, id, Guess(string(digit)))
			if _, refused := errors.AsType[*rules.IgnoredClueError](err); !refused {
				check(t, err, nil)
			}
		})
	}
	wg.Wait()
	got := get(t, s, id)
	if guesses := slices.Sorted(slices.Values(Guesses(got))); len(guesses) != 9 || len(slices.Compact(guesses)) != 9 || !got.Game.Terms().HardMode {
		t.Errorf("got %v in %+v", Guesses(got), got.Game.Terms())
	}
}
