package rules

import (
	"errors"
	"time"
)

// Limits and defaults of a challenge.
const (
	MaxRounds          = 1000
	MaxPlayers         = 1000
	MaxOpenSeconds     = 30 * 24 * 60 * 60
	DefaultOpenSeconds = 7 * 24 * 60 * 60
)

// The refusals of a challenge.
var (
	ErrChallengeClosed = errors.New("the challenge has closed")
	ErrNameTaken       = errors.New("the name is taken")
	ErrChallengeFull   = errors.New("the challenge is full")
	ErrRoundNotCounted = errors.New("the game is not its player's latest round")
	ErrNoNextRound     = errors.New("there is no next round")
	ErrGameInProgress  = errors.New("the game is still in play")
	ErrGameInChallenge = errors.New("the game counts in a challenge's standings")
)

// ChallengeOptions are what a request asks of a challenge, not yet checked. A nil field takes its default.
type ChallengeOptions struct {
	Options     // of each round; hints are off by default
	Rounds      *int
	SameCodes   *bool
	OpenSeconds *int

	Hosted, WaitForStart, Locked *bool
}

// ChallengeSettings are checked options, with their defaults filled in.
type ChallengeSettings struct {
	Settings
	Rounds      int
	SameCodes   bool // in each round, all players get the same code
	OpenSeconds int

	Hosted       bool
	WaitForStart bool
	Locked       bool // whether it opens locked; Hosting has the current state
}

// Settings checks the options, and fails with a *FieldError.
func (o ChallengeOptions) Settings() (ChallengeSettings, error) {
	o.AllowHints = new(valueOr(o.AllowHints, false))
	game, err := o.Options.Settings()
	if err != nil {
		return ChallengeSettings{}, err
	}
	// With one code for all, a spare name can find it and pass it on. So only a chosen code implies that.
	sameCodes := valueOr(o.SameCodes, o.Code != nil)
	s := ChallengeSettings{
		Settings:    game,
		Rounds:      valueOr(o.Rounds, 1),
		SameCodes:   sameCodes,
		OpenSeconds: valueOr(o.OpenSeconds, DefaultOpenSeconds),

		Hosted:       valueOr(o.Hosted, false),
		WaitForStart: valueOr(o.WaitForStart, false),
		Locked:       valueOr(o.Locked, false),
	}
	if s.WaitForStart && !s.Hosted {
		return ChallengeSettings{}, fieldErrorf("wait_for_start",
			`needs a host to start the challenge; add "hosted": true`)
	}
	if s.Locked && !s.Hosted {
		return ChallengeSettings{}, fieldErrorf("locked", `needs a host to add the players; add "hosted": true`)
	}
	if s.Code != "" && (s.Rounds > 1 || !s.SameCodes) {
		return ChallengeSettings{}, fieldErrorf("code",
			"needs one round, in which all get the same code; leave it out for random ones")
	}
	if err := checkRange("rounds", s.Rounds, MaxRounds); err != nil {
		return ChallengeSettings{}, err
	}
	return s, checkRange("open_seconds", s.OpenSeconds, MaxOpenSeconds)
}

// Challenge is the terms on which many people play, each in games of their own.
type Challenge struct {
	settings      ChallengeSettings // private, since it may hold a code
	closesAt      time.Time
	closedForGood bool // so it is closed on every server, whatever its clock says
	hosting       Hosting
}

// Open begins a challenge.
func (s ChallengeSettings) Open(now time.Time) Challenge {
	return Challenge{settings: s, closesAt: secondsAfter(now, s.OpenSeconds), hosting: Hosting{Locked: s.Locked}}
}

// Settings returns the settings, without a chosen code.
func (c Challenge) Settings() ChallengeSettings {
	c.settings.Code = ""
	return c.settings
}

// ClosesAt is when play ends.
func (c Challenge) ClosesAt() time.Time { return c.closesAt }

// Closed reports whether play has ended.
func (c Challenge) Closed(now time.Time) bool { return !c.CatchUp(now).Before(c.closesAt) }

// Close ends play for good. The first close stands, be it the host's or the clock's.
func (c *Challenge) Close(now time.Time) {
	if !c.Closed(now) {
		c.closesAt = time.Unix(now.Unix(), 0)
	}
	c.closedForGood = true
}

// ClosedForGood reports whether Close has been called.
func (c Challenge) ClosedForGood() bool { return c.closedForGood }

// StartRound begins one player's game, as Settings.Start does. It ends with the challenge at the latest.
func (c Challenge) StartRound(drawn Code, now time.Time) Game {
	return c.withDeadlineFrom(c.settings.Start(drawn, now), now)
}

// RestartClock gives a round that nobody has played its whole time again. It never takes time away.
func (c Challenge) RestartClock(game *Game, now time.Time) {
	restarted := c.withDeadlineFrom(*game, now)
	gainsTime := restarted.Terms().Deadline.After(game.Terms().Deadline)
	if game.isUntouched() && gainsTime {
		*game = restarted
	}
}

func (c Challenge) withDeadlineFrom(game Game, start time.Time) Game {
	terms := game.Terms()
	terms.Deadline = secondsAfter(start, terms.TimeLimit)
	if terms.TimeLimit == 0 || terms.Deadline.After(c.closesAt) {
		terms.Deadline = c.closesAt
	}
	return game.withTerms(terms)
}
