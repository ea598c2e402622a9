package play_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
)

func host(t *testing.T, service *play.Service) (play.Challenge, play.Host) {
	opened := must(service.Open(t.Context(), play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{Hosted: new(true), Rounds: new(3)}}))
	return opened.Challenge, play.Host{Challenge: opened.ID, Key: opened.HostKey}
}

func TestDeleteEmptiesAFullStore(t *testing.T) {
	const budget = 20_000
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: budget}))
	defer file.Close()
	for _, games := range []store.Store{store.NewMemory(t.Context(), time.Hour, budget), file} {
		ctx, service := t.Context(), play.New(play.Config{Store: games})
		challenge, host := host(t, service)
		must(service.Next(ctx, must(service.Resign(ctx, join(t, service, challenge, "Ada").ID)).ID))
		for err := error(nil); !errors.Is(err, play.ErrStoreFull); {
			_, err = service.Join(ctx, challenge.ID, "", play.JoinRequest{Player: uuid.NewString()[:8]})
		}
		for _, want := range []error{nil, play.ErrChallengeNotFound} {
			if err := service.DeleteChallenge(ctx, host); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", games.Kind(), err, want)
			}
		}
		if left := games.(store.Budgeted).Bytes(); left != 0 {
			t.Errorf("%s: %d bytes are left", games.Kind(), left)
		}
	}
}

// keepingGames cannot delete a game.
type keepingGames struct{ store.Store }

func (keepingGames) Delete(context.Context, uuid.UUID) error { return store.ErrUnavailable }

func TestDeleteErasesTheNamesThoughTheGamesStay(t *testing.T) {
	var log strings.Builder
	ctx, games := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: keepingGames{games}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	challenge, host := host(t, service)
	first := must(service.Resign(ctx, join(t, service, challenge, "Ada").ID))
	second := must(service.Next(ctx, first.ID))
	if err := service.DeleteChallenge(ctx, host); err != nil || !strings.Contains(log.String(), "stay until they expire") {
		t.Errorf("%v\n%s", err, &log)
	}
	for _, game := range []play.Game{first, second} {
		_, err := service.Game(ctx, game.ID)
		stored := must(games.Get(ctx, game.ID))
		if game.Player != "Ada" || stored.Round.Player != "" || !errors.Is(err, play.ErrChallengeNotFound) {
			t.Errorf("the game of %q is stored with the name %q, and now gives %v", game.Player, stored.Round.Player, err)
		}
	}
}

func TestGameThatIsStoredWithANameHidesItAfterARemoval(t *testing.T) {
	ctx, games := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: games})
	challenge, host := host(t, service)
	game := join(t, service, challenge, "Ada")
	must(games.Get(ctx, game.ID)).Round.Player = "Ada" // the memory store shares the round
	must(service.Resign(ctx, game.ID))
	if err := service.Remove(ctx, host, "Ada"); err != nil {
		t.Fatal(err)
	}
	if shown, err := service.Game(ctx, game.ID); !errors.Is(err, rules.ErrPlayerRemoved) || shown.Player != "" {
		t.Errorf("%q, %v", shown.Player, err)
	}
}

func TestGameWithoutAHostNeedsNoChallenge(t *testing.T) {
	ctx, games := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: games})
	challenge := open(t, service, rules.ChallengeOptions{})
	game := join(t, service, challenge, "Ada")
	if err := games.DeleteChallenge(ctx, challenge.ID); err != nil {
		t.Fatal(err)
	}
	if got := must(service.Game(ctx, game.ID)).Player; got != "Ada" {
		t.Errorf("got %q", got)
	}
}

func TestDeleteTakesTheGameOfAHalfDoneNext(t *testing.T) {
	ctx, games := t.Context(), newMemory(t)
	service := play.New(play.Config{Store: games})
	challenge, host := host(t, service)
	ended := must(service.Resign(ctx, join(t, service, challenge, "Ada").ID))
	if _, err := play.New(play.Config{Store: refusingSeats{games}}).Next(ctx, ended.ID); err == nil || games.Games() != 2 {
		t.Fatalf("%v, with %d games", err, games.Games())
	}
	if err := service.DeleteChallenge(ctx, host); err != nil || games.Bytes() != 0 {
		t.Errorf("%v, with %d bytes left", err, games.Bytes())
	}
}

func TestJoinThatLandsInADeleteLeavesNoName(t *testing.T) {
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	challenge, host := host(t, service)
	var late play.Game
	games.beforeDelete = func() { late = join(t, service, challenge, "Ada") }
	if err := service.DeleteChallenge(ctx, host); err != nil {
		t.Fatal(err)
	}
	_, err := service.Game(ctx, late.ID)
	if name := must(games.Get(ctx, late.ID)).Round.Player; name != "" || !errors.Is(err, play.ErrChallengeNotFound) {
		t.Errorf("the game is stored with the name %q, and gives %v", name, err)
	}
}

func TestGamesThatAreDeletedDuringAReadAreNotMissing(t *testing.T) {
	var log strings.Builder
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	deleteAll := func(host play.Host, _ play.Game) error { return service.DeleteChallenge(ctx, host) }
	deleteAda := func(host play.Host, ada play.Game) error {
		return errors.Join(service.Remove(ctx, host, "Ada"), service.Delete(ctx, ada.ID))
	}
	readStandings := func(host play.Host) (int, error) {
		challenge, err := service.Standings(ctx, host.Challenge)
		return len(challenge.Standings), err
	}
	readGames := func(host play.Host) (int, error) {
		list, err := service.GamesOf(ctx, host, "Ada")
		return len(list.Games), err
	}
	for name, tc := range map[string]struct {
		read  func(play.Host) (rows int, err error)
		erase func(play.Host, play.Game) error
		want  error
	}{
		"the standings, during a delete":     {readStandings, deleteAll, play.ErrChallengeNotFound},
		"the standings, during a removal":    {readStandings, deleteAda, nil},
		"a player's games, during a delete":  {readGames, deleteAll, play.ErrChallengeNotFound},
		"a player's games, during a removal": {readGames, deleteAda, play.ErrPlayerNotFound},
	} {
		challenge, host := host(t, service)
		ada := join(t, service, challenge, "Ada")
		games.beforePeek = func() {
			if err := tc.erase(host, ada); err != nil {
				t.Error(err)
			}
		}
		if rows, err := tc.read(host); rows != 0 || !errors.Is(err, tc.want) || log.Len() > 0 {
			t.Errorf("%s: %d rows, %v\n%s", name, rows, err, &log)
		}
	}
}

func TestJoinOrNextThatRacesADeleteLeavesNoGame(t *testing.T) {
	ctx, games := t.Context(), &interrupted{Memory: newMemory(t)}
	service := play.New(play.Config{Store: games})
	for _, request := range []func(challenge, ended uuid.UUID) (play.Game, error){
		func(challenge, _ uuid.UUID) (play.Game, error) {
			return service.Join(ctx, challenge, "", play.JoinRequest{Player: "Bo"})
		},
		func(_, ended uuid.UUID) (play.Game, error) { return service.Next(ctx, ended) },
	} {
		challenge, host := host(t, service)
		ended := must(service.Resign(ctx, join(t, service, challenge, "Ada").ID))
		games.beforeChange = func() { _ = service.DeleteChallenge(ctx, host) }
		if _, err := request(challenge.ID, ended.ID); !errors.Is(err, play.ErrChallengeNotFound) || games.Bytes() != 0 {
			t.Errorf("%v, with %d bytes left", err, games.Bytes())
		}
	}
}
