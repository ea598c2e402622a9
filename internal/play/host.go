package play

import (
	"context"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"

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
func (s *Service) authorize(
	ctx context.Context, host Host, seat uuid.UUID,
) (store.Challenge, rules.ChallengeSeat, error) {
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
		rematch = ParseID(strings.TrimSpace(*request.NextChallenge))
		if rematch == uuid.Nil {
			return Challenge{}, &rules.FieldError{
				Field:   "next_challenge",
				Problem: "must be the id of a challenge, which is a UUID",
			}
		}
	}
	if _, _, err := s.authorize(ctx, host, noSeat); err != nil {
		return Challenge{}, err
	}
	change := func(challengeSeat *rules.ChallengeSeat) error {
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
	}
	if _, _, err := s.store.UpdateChallenge(ctx, host.Challenge, noSeat, change); err != nil {
		return Challenge{}, err
	}
	return s.settleStandings(ctx, host.Challenge, now)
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
	challenge, seat, err := s.findPlayer(ctx, host, player)
	if err != nil {
		return PlayerGames{}, err
	}
	// This read stores a timeout that is due, so that the list shows the game as ended for good.
	_, err = s.gameAt(ctx, seat.LatestGame, s.now())
	if errors.Is(err, rules.ErrPlayerRemoved) {
		return PlayerGames{}, ErrPlayerNotFound
	}
	if err != nil && !isMissing(err) {
		return PlayerGames{}, err
	}

	ids := gameIDs(challenge.Key, seat.FirstGame, seat.Round)
	games, err := s.store.Peek(ctx, ids)
	if err != nil {
		return PlayerGames{}, err
	}
	if slices.ContainsFunc(games, hasNoRecord) {
		if err := s.checkStillSeated(ctx, challenge.ID, []rules.Seat{seat}); err != nil {
			return PlayerGames{}, err
		}
	}
	s.logMissing(ctx, games)

	list := PlayerGames{Player: seat.Player}
	for i, game := range games {
		list.Games = append(list.Games, GameSummary{
			ID:      ids[i],
			Outcome: game.Game.Outcome(),
			Guesses: game.Game.Played(),
			Missing: game.Err != nil,
		})
	}
	return list, nil
}

// Remove takes a player out of a challenge, which erases their name. It fails as GamesOf does.
func (s *Service) Remove(ctx context.Context, host Host, player string) error {
	_, seat, err := s.findPlayer(ctx, host, player)
	if err != nil {
		return err
	}
	remove := func(challengeSeat *rules.ChallengeSeat) error {
		challengeSeat.Remove(seat.FirstGame)
		return nil
	}
	_, _, err = s.store.UpdateChallenge(ctx, host.Challenge, seatID(seat.Player), remove)
	return err
}

func (s *Service) findPlayer(ctx context.Context, host Host, player string) (store.Challenge, rules.Seat, error) {
	name, err := rules.ParseName(player)
	if err != nil {
		return store.Challenge{}, rules.Seat{}, err
	}
	challenge, challengeSeat, err := s.authorize(ctx, host, seatID(name))
	if err == nil && !challengeSeat.Seat.Taken() {
		err = ErrPlayerNotFound
	}
	return challenge, challengeSeat.Seat, err
}
