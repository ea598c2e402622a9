package play_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// hugeBoard has so many codes that two random ones are never equal.
var hugeBoard = rules.Options{Length: new(10), Alphabet: new(rules.Digits)}

func open(t *testing.T, service *play.Service, options rules.ChallengeOptions) play.Challenge {
	return must(service.Open(t.Context(), play.ChallengeRequest{ChallengeOptions: options})).Challenge
}

func join(t *testing.T, service *play.Service, challenge play.Challenge, player string) play.Game {
	return must(service.Join(t.Context(), challenge.ID, "", play.JoinRequest{Player: player}))
}

// codeOf gives up a game to see its code.
func codeOf(t *testing.T, service *play.Service, game play.Game) rules.Code {
	return must(service.Resign(t.Context(), game.ID)).Reveal()
}

func TestCodesFollowFromAKeyThatOnlyTheStoreHas(t *testing.T) {
	ctx, codes, ids := t.Context(), map[rules.Code]bool{}, map[uuid.UUID]bool{}
	requestID := new(uuid.NewString())
	for range 2 { // the same requests, on two stores
		service := play.New(play.Config{Store: newMemory(t)})
		challenge := must(service.Open(ctx, play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{Options: hugeBoard}, RequestID: requestID}))
		round := must(service.Join(ctx, challenge.ID, "", play.JoinRequest{Player: "Ada", RequestID: requestID}))
		daily := must(service.Start(ctx, play.GameRequest{GameOptions: rules.GameOptions{Options: hugeBoard, Daily: new("2026-01-01")}}))
		codes[codeOf(t, service, round)], codes[codeOf(t, service, daily)], ids[round.ID] = true, true, true
	}
	if len(codes) != 4 || len(ids) != 2 {
		t.Errorf("codes %v; ids %v", codes, ids)
	}
}

func TestPlayersShareARoundsCodeOnlyIfAsked(t *testing.T) {
	service := play.New(play.Config{Store: newMemory(t)})
	for sameCodes, want := range map[*bool]int{new(true): 2, new(false): 4, nil: 4} {
		challenge, codes := open(t, service, rules.ChallengeOptions{Options: hugeBoard, Rounds: new(2), SameCodes: sameCodes}), map[rules.Code]bool{}
		for _, player := range []string{"Ada", "Bo"} {
			first := join(t, service, challenge, player)
			codes[codeOf(t, service, first)] = true
			codes[codeOf(t, service, must(service.Next(t.Context(), first.ID)))] = true
		}
		if len(codes) != want {
			t.Errorf("two players saw %v in two rounds, want %d codes", codes, want)
		}
	}
}

func TestLoserOfTheRaceForANameLeavesNothing(t *testing.T) {
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	challenge := open(t, service, rules.ChallengeOptions{})
	games.beforeChange = func() { join(t, service, challenge, "ADA") }
	_, err := service.Join(ctx, challenge.ID, "", play.JoinRequest{Player: "Ada"})
	rows := must(service.Standings(ctx, challenge.ID)).Standings
	if !errors.Is(err, rules.ErrNameTaken) || len(rows) != 1 || rows[0].Player != "ADA" || games.Games() != 1 {
		t.Errorf("%v; %d games; %+v", err, games.Games(), rows)
	}
}

func TestConcurrentRetriesOfAJoinGetOneGame(t *testing.T) {
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	for i, hosted := range []bool{false, true} {
		challenge, request := open(t, service, rules.ChallengeOptions{Hosted: &hosted}), play.JoinRequest{Player: "Ada", RequestID: new(uuid.NewString())}
		var retried play.Game
		games.beforeChange = func() { retried = must(service.Join(ctx, challenge.ID, "", request)) }
		game := must(service.Join(ctx, challenge.ID, "", request))
		if must(service.Game(ctx, game.ID)).ID != retried.ID || games.Games() != i+1 {
			t.Errorf("hosted %t: %d games, among them %v and %v", hosted, games.Games(), game.ID, retried.ID)
		}
	}
}

// firstRoundFails cannot give the game of the player who joined first.
type firstRoundFails struct {
	store.Store
	cause error
}

func (s firstRoundFails) Peek(ctx context.Context, ids []uuid.UUID) ([]store.Peeked, error) {
	games, err := s.Store.Peek(ctx, ids)
	games[0] = store.Peeked{Err: s.cause}
	return games, err
}

func TestMissingOrDamagedRoundCountsAsLostAndIsLogged(t *testing.T) {
	for _, cause := range []error{store.ErrNotFound, store.ErrUnreadable} {
		var log bytes.Buffer
		service := play.New(play.Config{Store: firstRoundFails{newMemory(t), cause}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		challenge := open(t, service, rules.ChallengeOptions{Options: rules.Options{Code: new("1234")}})
		for _, player := range []string{"Ada", "Bo"} {
			must(service.Guess(t.Context(), join(t, service, challenge, player).ID, "1234", 1))
		}
		rows := must(service.Standings(t.Context(), challenge.ID)).Standings
		if rows[0].Score != 1 || rows[1].Player != "Ada" || rows[1].Score != 11 || !rows[1].Missing ||
			strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "count=1") {
			t.Errorf("%+v\n%s", rows, &log)
		}
	}
}

func TestExpiryRunsFromTheLastMoveTheDeadlineOrTheClose(t *testing.T) {
	ctx, start := t.Context(), time.Now().Truncate(time.Second)
	now := start
	service := play.New(play.Config{Store: newMemory(t), TTL: time.Hour, Now: func() time.Time { return now }})
	challenge := open(t, service, rules.ChallengeOptions{Options: rules.Options{TimeLimitSeconds: new(60)}, OpenSeconds: new(600)})
	games := map[time.Duration]play.Game{
		time.Hour + 10*time.Second: must(service.Start(ctx, request(rules.Options{}))),
		time.Hour + time.Minute:    must(service.Start(ctx, request(rules.Options{TimeLimitSeconds: new(60)}))),
		time.Hour + 10*time.Minute: join(t, service, challenge, "Ada"),
	}
	now = start.Add(10 * time.Second)
	for want, game := range games {
		if got := must(service.Resign(ctx, game.ID)).ExpiresAt.Sub(start); got != want {
			t.Errorf("expires after %v, want %v", got, want)
		}
	}
}

func TestByDefaultAChallengeIsKeptForATermAndAGameForADay(t *testing.T) {
	const day = 24 * time.Hour
	now := time.Now().Truncate(time.Second)
	service := play.New(play.Config{Store: newMemory(t), Now: func() time.Time { return now }})
	challenge := open(t, service, rules.ChallengeOptions{})
	round := must(service.Resign(t.Context(), join(t, service, challenge, "Ada").ID))
	if kept := challenge.ExpiresAt.Sub(challenge.ClosesAt); kept != 120*day || !round.ExpiresAt.Equal(challenge.ExpiresAt) {
		t.Errorf("the challenge is kept for %v, and its round until %v", kept, round.ExpiresAt)
	}
	if kept := must(service.Start(t.Context(), request(rules.Options{}))).ExpiresAt.Sub(now); kept != day {
		t.Errorf("a game is kept for %v", kept)
	}
}

func TestTimeoutIsStoredBeforeTheCodeIsShown(t *testing.T) {
	ctx, games := t.Context(), newMemory(t)
	behind := play.New(play.Config{Store: games})
	ahead := play.New(play.Config{Store: games, Now: func() time.Time { return time.Now().Add(2 * time.Hour) }})
	game := must(behind.Start(ctx, request(rules.Options{TimeLimitSeconds: new(3600)})))
	shown := must(ahead.Game(ctx, game.ID))
	if _, err := behind.Guess(ctx, game.ID, string(shown.Reveal()), 1); shown.Outcome() != rules.TimedOut || !errors.Is(err, rules.ErrGameOver) {
		t.Errorf("shown as %v; then the code was taken with %v", shown.Outcome(), err)
	}
}

func TestOnlyItsOwnKeyRunsAChallenge(t *testing.T) {
	ctx, service := t.Context(), play.New(play.Config{Store: newMemory(t)})
	hosted := play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{Hosted: new(true)}}
	first, second, unhosted := must(service.Open(ctx, hosted)), must(service.Open(ctx, hosted)), open(t, service, rules.ChallengeOptions{})
	for host, want := range map[play.Host]error{
		{Challenge: first.ID, Key: first.HostKey}:  nil,
		{Challenge: second.ID, Key: first.HostKey}: play.ErrNotHost,
		{Challenge: unhosted.ID}:                   play.ErrNotHost,
	} {
		_, err := service.Change(ctx, host, play.ChangeRequest{Close: true})
		if closed := must(service.Standings(ctx, host.Challenge)).Closed; !errors.Is(err, want) || closed != (want == nil) {
			t.Errorf("got %v, want %v; closed: %t", err, want, closed)
		}
	}
}
