package rules

import (
	"time"

	"github.com/google/uuid"
)

// Seat is a player's place in a challenge; the zero Seat is a free one. How the
// latest game goes is kept in that game alone, so no crash can leave the two at odds.
type Seat struct {
	Player     Name
	Round      int
	FirstGame  uuid.UUID
	LatestGame uuid.UUID
	Earlier    Tally     // of the rounds before the latest
	Request    uuid.UUID // in a hosted challenge, the JoinAttempt's Request, by which a retry is known
}

// Taken reports whether a player has the seat.
func (s Seat) Taken() bool { return s.Round > 0 }

// Round ties a game to its challenge.
type Round struct {
	Challenge  uuid.UUID
	Seat       uuid.UUID // the same for all names that count as one
	Player     Name      // only without a host. A hosted round goes by its seat's name, so that one write erases it
	Number, Of int
	// FirstGame is set in a hosted challenge, where it tells the seat from a later one under the same name.
	FirstGame uuid.UUID
}

// Hosted reports whether the round's challenge has a host.
func (r Round) Hosted() bool { return r.FirstGame != uuid.Nil }

// CheckNext says whether the round, which is played in game, can be followed by
// another. It refuses with ErrNoNextRound or ErrGameInProgress, in that order.
func (r Round) CheckNext(game Game) error {
	switch {
	case r.Number == r.Of:
		return ErrNoNextRound
	case !game.Over():
		return ErrGameInProgress
	}
	return nil
}

// ChallengeSeat is a challenge with one of its seats, which is all that any one change
// needs. Each method that changes it is harmless when it is repeated, and changes
// nothing when it refuses.
type ChallengeSeat struct {
	Challenge Challenge
	Seat      Seat
	Players   int
}

// JoinAttempt asks for a seat. Every retry of one request has the same FirstGame. In a hosted
// challenge that would bring back the games of a removed player, so there it has the same Request.
type JoinAttempt struct {
	Player    Name
	FirstGame uuid.UUID
	Request   uuid.UUID // uuid.Nil unless the challenge is hosted
	ByHost    bool
}

// HasSeated reports whether the seat went to an earlier try of the same request.
func (s ChallengeSeat) HasSeated(a JoinAttempt) bool {
	isSameGame := s.Seat.FirstGame == a.FirstGame
	isSameRequest := a.Request != uuid.Nil && s.Seat.Request == a.Request
	return s.Seat.Taken() && (isSameGame || isSameRequest)
}

// Join gives the seat to a player. It refuses with ErrChallengeClosed,
// ErrChallengeLocked, ErrNameTaken or ErrChallengeFull, in that order.
func (s *ChallengeSeat) Join(a JoinAttempt, now time.Time) error {
	switch {
	case s.HasSeated(a):
		return nil
	case s.Challenge.Closed(now):
		return ErrChallengeClosed
	case s.Challenge.hosting.Locked && !a.ByHost:
		return ErrChallengeLocked
	case s.Seat.Taken():
		return ErrNameTaken
	case s.Players >= MaxPlayers:
		return ErrChallengeFull
	}
	s.Seat = Seat{
		Player:     a.Player,
		Round:      1,
		FirstGame:  a.FirstGame,
		LatestGame: a.FirstGame,
		Request:    a.Request,
	}
	s.Players++
	return nil
}

// Remove frees the seat if it began with that game. So a repeat spares whoever has taken the name since.
func (s *ChallengeSeat) Remove(firstGame uuid.UUID) {
	if s.Seat.Taken() && s.Seat.FirstGame == firstGame {
		s.Seat = Seat{}
		s.Players--
	}
}

// HasRemoved reports whether the player of a round no longer has the seat.
func (s ChallengeSeat) HasRemoved(round Round) bool {
	return round.Hosted() && s.Seat.FirstGame != round.FirstGame
}

// Counts reports whether a round of this seat counts in the standings.
func (s ChallengeSeat) Counts(round Round) bool { return s.Seat.Taken() && !s.HasRemoved(round) }

// FinishedRound is a game of a challenge that has ended.
type FinishedRound struct {
	ID    uuid.UUID
	Round Round
	Game  Game
}

// HasAdvancedPast reports whether the seat is in a later round.
func (s ChallengeSeat) HasAdvancedPast(round Round) bool { return s.Seat.Round > round.Number }

// NextRound adds a finished round to the seat's tally, and moves the seat on to the
// next game. It refuses with ErrPlayerRemoved, ErrRoundNotCounted or ErrChallengeClosed, in that order.
func (s *ChallengeSeat) NextRound(finished FinishedRound, nextGame uuid.UUID, now time.Time) error {
	switch {
	case s.HasRemoved(finished.Round):
		return ErrPlayerRemoved
	case s.HasAdvancedPast(finished.Round):
		return nil
	case s.Seat.LatestGame != finished.ID:
		return ErrRoundNotCounted // the store has lost the seat's last change, as in a failover
	case s.Challenge.Closed(now):
		return ErrChallengeClosed
	}
	s.Seat.Round++
	s.Seat.LatestGame = nextGame
	s.Seat.Earlier = s.Seat.Earlier.With(finished.Game)
	return nil
}
