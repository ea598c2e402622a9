package play_test

import (
	"context"
	"errors"
	"path/filepath"
	"sync/atomic"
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

// failingDelete fails its second delete.
type failingDelete struct {
	store.Store
	deletes atomic.Int32
}

func (s *failingDelete) Delete(ctx context.Context, id uuid.UUID) error {
	if s.deletes.Add(1) == 2 {
		return store.ErrUnavailable
	}
	return s.Store.Delete(ctx, id)
}

func TestDeleteEmptiesAFullStoreAndGoesOnAfterAFailure(t *testing.T) {
	const budget = 20_000
	file := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: budget}))
	defer file.Close()
	for _, games := range []store.Store{store.NewMemory(t.Context(), time.Hour, budget), file} {
		ctx, service := t.Context(), play.New(play.Config{Store: &failingDelete{Store: games}})
		challenge, host := host(t, service)
		must(service.Next(ctx, must(service.Resign(ctx, join(t, service, challenge, "Ada").ID)).ID))
		for err := error(nil); !errors.Is(err, play.ErrStoreFull); {
			_, err = service.Join(ctx, challenge.ID, "", play.JoinRequest{Player: uuid.NewString()[:8]})
		}
		for _, want := range []error{play.ErrStoreUnavailable, nil, play.ErrChallengeNotFound} {
			if err := service.DeleteChallenge(ctx, host); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", games.Kind(), err, want)
			}
		}
		if left := games.(store.Budgeted).Bytes(); left != 0 {
			t.Errorf("%s: %d bytes are left", games.Kind(), left)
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
		games.interrupt = func() { _ = service.DeleteChallenge(ctx, host) }
		if _, err := request(challenge.ID, ended.ID); !errors.Is(err, play.ErrChallengeNotFound) || games.Bytes() != 0 {
			t.Errorf("%v, with %d bytes left", err, games.Bytes())
		}
	}
}
