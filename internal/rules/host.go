package rules

import (
	"errors"
	"time"

	"github.com/google/uuid"
)

// The refusals that only a hosted challenge has.
var (
	ErrChallengeLocked = errors.New("the challenge is locked")
	ErrNotStarted      = errors.New("the challenge has not started")
	ErrPlayerRemoved   = errors.New("the host has removed the player")
)

// Hosting is what the host of a challenge has decided so far. Servers' clocks differ,
// so a start at once is stored as a flag, and not only as a time.
type Hosting struct {
	Locked        bool
	StartsAt      time.Time // zero until the host starts it
	StartedAtOnce bool
	NextChallenge uuid.UUID // uuid.Nil until there is a rematch
}

// Hosting returns what the host has decided.
func (c Challenge) Hosting() Hosting { return c.hosting }

// CatchUp returns a time that is never earlier than a stored start or close, because clocks differ.
func (c Challenge) CatchUp(now time.Time) time.Time {
	switch {
	case c.closedForGood && now.Before(c.closesAt):
		return c.closesAt
	case c.hosting.StartedAtOnce && now.Before(c.hosting.StartsAt):
		return c.hosting.StartsAt
	}
	return now
}

// Waiting reports whether play is still to start.
func (c Challenge) Waiting(now time.Time) bool {
	startsAt := c.hosting.StartsAt
	hasStarted := !startsAt.IsZero() && !c.CatchUp(now).Before(startsAt)
	return c.settings.WaitForStart && !c.Closed(now) && !hasStarted
}

// Start sets the start to so many seconds from now, unless it is set or the challenge is not waiting.
func (c *Challenge) Start(seconds int, now time.Time) {
	if c.Waiting(now) && c.hosting.StartsAt.IsZero() {
		c.hosting.StartsAt = time.Unix(now.Unix()+int64(seconds), 0)
		c.hosting.StartedAtOnce = seconds == 0
	}
}

// SetLocked decides whether only the host can add players.
func (c *Challenge) SetLocked(locked bool) { c.hosting.Locked = locked }

// SetNext points the players to a rematch.
func (c *Challenge) SetNext(challenge uuid.UUID) { c.hosting.NextChallenge = challenge }

// HostedRound is a game's place in a hosted challenge, as that challenge stands now.
// The host's changes are written to the challenge alone, and each game follows from it.
type HostedRound struct {
	ChallengeSeat ChallengeSeat // of the round's seat
	Round         Round
	CreatedAt     time.Time // of the game
}

// Apply gives a game in play the deadline that the host's start and close imply, and
// times it out if that has come. It refuses any game of a removed player with ErrPlayerRemoved.
func (h HostedRound) Apply(game *Game, now time.Time) error {
	if h.ChallengeSeat.HasRemoved(h.Round) {
		return ErrPlayerRemoved
	}
	h.ChallengeSeat.Challenge.applyDeadline(game, h.Round.Number, h.CreatedAt, now)
	return nil
}

// Waits reports whether a game must wait for the start. One that has a guess or has
// ended never does, though this server's clock may be behind the one that took the move.
func (h HostedRound) Waits(game Game, now time.Time) bool {
	return h.Round.Number == 1 && game.isUntouched() && h.ChallengeSeat.Challenge.Waiting(now)
}

// applyDeadline brings a round that is in play up to date with its challenge, and with the time.
func (c Challenge) applyDeadline(game *Game, round int, createdAt, now time.Time) {
	if game.Over() {
		return
	}
	terms := game.Terms()
	startsAt := c.hosting.StartsAt
	if c.hosting.StartedAtOnce {
		startsAt = startsAt.Add(time.Second) // it was rounded down, and that must not shorten the round
	}
	joinedBeforeStart := c.settings.WaitForStart && round == 1 && (startsAt.IsZero() || createdAt.Before(startsAt))
	switch {
	case joinedBeforeStart && (startsAt.IsZero() || terms.TimeLimit == 0):
		terms.Deadline = c.closesAt
	case joinedBeforeStart:
		terms.Deadline = secondsAfter(startsAt, terms.TimeLimit)
	}
	if terms.Deadline.After(c.closesAt) {
		terms.Deadline = c.closesAt
	}
	if terms != game.Terms() { // or an unchanged game would compare as changed
		*game = game.withTerms(terms)
	}
	game.TimeOut(c.CatchUp(now))
}
