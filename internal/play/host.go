package play

import (
	"context"
	"crypto/subtle"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Host is whoever claims to run a challenge.
type Host struct {
	Challenge uuid.UUID
	Key       string
}

// noSeat stands for the seat in a change that is about the challenge alone.
var noSeat = uuid.Nil

func isHost(challenge store.Challenge, key string) bool {
	want := hostKey(challenge)
	return want != "" && subtle.ConstantTimeCompare([]byte(key), []byte(want)) == 1
}

// authorize returns a challenge and one of its seats, or ErrChallengeNotFound or ErrNotHost.
func (s *Service) authorize(ctx context.Context, host Host, seat uuid.UUID) (store.Challenge, rules.ChallengeSeat, error) {
	challenge, challengeSeat, err := s.store.ChallengeSeat(ctx, host.Challenge, seat)
	if err == nil && !isHost(challenge, host.Key) {
		err = ErrNotHost
	}
	return challenge, challengeSeat, err
}

// ChangeRequest is what a host wants to change. A nil field changes nothing.
type ChangeRequest struct {
	StartInSeconds *int
	Locked         *bool
	Close          bool
	NextChallenge  *string
}

// Change makes all of a host's changes in one write, and returns the challenge as it then
// stands. It fails with a *rules.FieldError, ErrChallengeNotFound or ErrNotHost, in that order.
func (s *Service) Change(ctx context.Context, host Host, request ChangeRequest) (Challenge, error) {
	now := s.now()
	var rematch uuid.UUID
	if request.NextChallenge != nil {
		if rematch = ParseID(strings.TrimSpace(*request.NextChallenge)); rematch == uuid.Nil {
			return Challenge{}, &rules.FieldError{Field: "next_challenge", Problem: "must be the id of a challenge, which is a UUID"}
		}
	}
	if _, _, err := s.authorize(ctx, host, noSeat); err != nil {
		return Challenge{}, err
	}
	_, _, err := s.store.UpdateChallenge(ctx, host.Challenge, noSeat, func(challengeSeat *rules.ChallengeSeat) error {
		if request.StartInSeconds != nil {
			challengeSeat.Challenge.Start(*request.StartInSeconds, now)
		}
		if request.Locked != nil {
			challengeSeat.Challenge.SetLocked(*request.Locked)
		}
		if request.Close {
			challengeSeat.Challenge.Close(now)
		}
		if rematch != uuid.Nil {
			challengeSeat.Challenge.SetNext(rematch)
		}
		return nil
	})
	if err != nil {
		return Challenge{}, err
	}
	return s.standingsAt(ctx, host.Challenge, now)
}

// PlayerGames is the games of one player so far, from round 1 on.
type PlayerGames struct {
	Player rules.Name
	Games  []GameSummary
}

// GameSummary is how far a game has come.
type GameSummary struct {
	ID      uuid.UUID
	Outcome rules.Outcome
	Guesses int
	Missing bool // the store has lost it or cannot read it, which counts as lost
}

// GamesOf lists a player's games. It fails with a *rules.FieldError,
// ErrChallengeNotFound, ErrNotHost or ErrPlayerNotFound, in that order.
func (s *Service) GamesOf(ctx context.Context, host Host, player string) (PlayerGames, error) {
	found, err := s.findPlayer(ctx, host, player, s.now())
	if err != nil {
		return PlayerGames{}, err
	}
	ids := gameIDs(found.challenge.Key, found.seat.FirstGame, found.seat.Round)
	games, err := s.store.Peek(ctx, ids)
	s.logMissing(ctx, games)
	list := PlayerGames{Player: found.seat.Player}
	for i, game := range games {
		list.Games = append(list.Games, GameSummary{ids[i], game.Game.Outcome(), game.Game.Played(), game.Err != nil})
	}
	return list, err
}

// Remove takes a player out of a challenge. It fails as GamesOf does.
func (s *Service) Remove(ctx context.Context, host Host, player string) error {
	found, err := s.findPlayer(ctx, host, player, s.now())
	if err != nil {
		return err
	}
	_, _, err = s.store.UpdateChallenge(ctx, host.Challenge, found.seatID, func(challengeSeat *rules.ChallengeSeat) error {
		challengeSeat.Remove(found.seat.FirstGame)
		return nil
	})
	return err
}

type seatedPlayer struct {
	challenge store.Challenge
	seatID    uuid.UUID
	seat      rules.Seat
}

// findPlayer also stores the timeout of the player's latest game, if that is due. A list
// then shows it as ended for good, and after a removal it can still be read.
func (s *Service) findPlayer(ctx context.Context, host Host, player string, now time.Time) (seatedPlayer, error) {
	name, err := rules.ParseName(player)
	if err != nil {
		return seatedPlayer{}, err
	}
	id := seatID(name)
	challenge, challengeSeat, err := s.authorize(ctx, host, id)
	if err != nil {
		return seatedPlayer{}, err
	}
	if !challengeSeat.Seat.Taken() {
		return seatedPlayer{}, ErrPlayerNotFound
	}
	latest, err := s.store.Get(ctx, challengeSeat.Seat.LatestGame)
	if err == nil {
		_, err = s.currentGameWith(ctx, latest, now, func(_, _ uuid.UUID) (rules.ChallengeSeat, error) { return challengeSeat, nil })
	}
	switch {
	case errors.Is(err, rules.ErrPlayerRemoved):
		return seatedPlayer{}, ErrPlayerNotFound
	case err != nil && !isMissing(err):
		return seatedPlayer{}, err
	}
	return seatedPlayer{challenge, id, challengeSeat.Seat}, nil
}
