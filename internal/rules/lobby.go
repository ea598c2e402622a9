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
	Request    uuid.UUID // in a hosted challenge: the applicant's
}

// Taken reports whether a player has the seat.
func (s Seat) Taken() bool { return s.Round > 0 }

// Round ties a game to its challenge.
type Round struct {
	Challenge  uuid.UUID
	Seat       uuid.UUID // the same for all names that count as one
	Player     Name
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

// Lobby is a challenge with one of its seats, which is all that any one change
// needs. Each method that changes it is harmless when it is repeated, and changes
// nothing when it refuses.
type Lobby struct {
	Challenge Challenge
	Seat      Seat
	Players   int
}

// Applicant asks for a seat. Every retry of one request has the same FirstGame. In a hosted
// challenge that would bring back the games of a removed player, so there it has the same Request.
type Applicant struct {
	Player    Name
	FirstGame uuid.UUID
	Request   uuid.UUID // uuid.Nil unless the challenge is hosted
	ByHost    bool
}

// HasSeated reports whether the seat went to an earlier try of the applicant's request.
func (l Lobby) HasSeated(a Applicant) bool {
	return l.Seat.Taken() && (l.Seat.FirstGame == a.FirstGame || a.Request != uuid.Nil && l.Seat.Request == a.Request)
}

// Join gives the seat to an applicant. It refuses with ErrChallengeClosed,
// ErrChallengeLocked, ErrNameTaken or ErrChallengeFull, in that order.
func (l *Lobby) Join(a Applicant, now time.Time) error {
	switch {
	case l.HasSeated(a):
		return nil
	case l.Challenge.Closed(now):
		return ErrChallengeClosed
	case l.Challenge.hosting.Locked && !a.ByHost:
		return ErrChallengeLocked
	case l.Seat.Taken():
		return ErrNameTaken
	case l.Players >= MaxPlayers:
		return ErrChallengeFull
	}
	l.Seat = Seat{Player: a.Player, Round: 1, FirstGame: a.FirstGame, LatestGame: a.FirstGame, Request: a.Request}
	l.Players++
	return nil
}

// Remove frees the seat if it began with that game. So a repeat spares whoever has taken the name since.
func (l *Lobby) Remove(firstGame uuid.UUID) {
	if l.Seat.Taken() && l.Seat.FirstGame == firstGame {
		l.Seat = Seat{}
		l.Players--
	}
}

// HasRemoved reports whether the player of a round no longer has the seat.
func (l Lobby) HasRemoved(round Round) bool {
	return round.Hosted() && l.Seat.FirstGame != round.FirstGame
}

// FinishedRound is a game of a challenge that has ended.
type FinishedRound struct {
	ID    uuid.UUID
	Round Round
	Game  Game
}

// HasLeft reports whether the seat has already gone on from a round.
func (l Lobby) HasLeft(round Round) bool { return l.Seat.Round > round.Number }

// NextRound adds a finished round to the seat's tally, and moves the seat on to the
// next game. It refuses with ErrPlayerRemoved, ErrRoundNotCounted or ErrChallengeClosed, in that order.
func (l *Lobby) NextRound(finished FinishedRound, nextGame uuid.UUID, now time.Time) error {
	switch {
	case l.HasRemoved(finished.Round):
		return ErrPlayerRemoved
	case l.HasLeft(finished.Round):
		return nil
	case l.Seat.LatestGame != finished.ID:
		return ErrRoundNotCounted // the store has lost the seat's last change, as in a failover
	case l.Challenge.Closed(now):
		return ErrChallengeClosed
	}
	l.Seat.Round++
	l.Seat.LatestGame, l.Seat.Earlier = nextGame, l.Seat.Earlier.With(finished.Game)
	return nil
}
