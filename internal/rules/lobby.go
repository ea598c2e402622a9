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
	Earlier    Tally // of the rounds before the latest
}

// Taken reports whether a player has the seat.
func (s Seat) Taken() bool { return s.Round > 0 }

// Round ties a game to its challenge.
type Round struct {
	Challenge  uuid.UUID
	Seat       uuid.UUID // the same for all names that count as one
	Player     Name
	Number, Of int
}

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

// Applicant asks for a seat.
type Applicant struct {
	Player    Name
	FirstGame uuid.UUID // the same for every retry of one request
}

// HasSeated reports whether the seat went to an earlier try of the applicant's request.
func (l Lobby) HasSeated(a Applicant) bool { return l.Seat.Taken() && l.Seat.FirstGame == a.FirstGame }

// Join gives the seat to an applicant. It refuses with ErrChallengeClosed,
// ErrNameTaken or ErrChallengeFull, in that order.
func (l *Lobby) Join(a Applicant, now time.Time) error {
	switch {
	case l.HasSeated(a):
		return nil
	case l.Challenge.Closed(now):
		return ErrChallengeClosed
	case l.Seat.Taken():
		return ErrNameTaken
	case l.Players >= MaxPlayers:
		return ErrChallengeFull
	}
	l.Seat = Seat{Player: a.Player, Round: 1, FirstGame: a.FirstGame, LatestGame: a.FirstGame}
	l.Players++
	return nil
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
// next game. It refuses with ErrRoundNotCounted or ErrChallengeClosed, in that order.
func (l *Lobby) NextRound(finished FinishedRound, nextGame uuid.UUID, now time.Time) error {
	switch {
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
