package rules

import (
	"errors"
	"time"
)

// Snapshot is a game with all its fields public, the secret too. It is for storage alone.
type Snapshot struct {
	Board      Board
	MaxGuesses int
	Secret     Code
	Played     int
	Outcome    Outcome
	Terms      Terms
}

// errImpossible stands in for a *FieldError, which may quote the secret.
var errImpossible = errors.New("play cannot have led to this state")

// Snapshot returns what a store must keep of the game.
func (g Game) Snapshot() Snapshot {
	return Snapshot{
		Board:      g.Board(),
		MaxGuesses: g.MaxGuesses(),
		Secret:     g.code(),
		Played:     g.Played(),
		Outcome:    g.outcome,
		Terms:      g.Terms(),
	}
}

// Restore returns the game again, unless play could not have led to the snapshot.
func (s Snapshot) Restore() (Game, error) {
	stored := Settings{Board: s.Board, MaxGuesses: s.MaxGuesses, Code: s.Secret}
	settings, err := stored.options().Settings()
	if err != nil || s.Secret == "" || !s.outcomeFits() {
		return Game{}, errImpossible
	}
	game := settings.Start(s.Secret, time.Time{})
	game.played = uint16(s.Played)
	game.outcome = s.Outcome
	return game.withTerms(s.Terms), nil
}

func (s Snapshot) outcomeFits() bool {
	switch s.Outcome {
	case InProgress, Resigned:
		return 0 <= s.Played && s.Played < s.MaxGuesses
	case TimedOut:
		return 0 <= s.Played && s.Played < s.MaxGuesses && !s.Terms.Deadline.IsZero()
	case Solved:
		return 0 < s.Played && s.Played <= s.MaxGuesses
	case OutOfGuesses:
		return s.Played == s.MaxGuesses
	}
	return false
}

// ChallengeSnapshot is a challenge with all its fields public, a chosen code too. It is for storage alone.
type ChallengeSnapshot struct {
	Settings      ChallengeSettings
	ClosesAt      time.Time
	ClosedForGood bool
	Hosting       Hosting
}

// Snapshot returns what a store must keep of the challenge.
func (c Challenge) Snapshot() ChallengeSnapshot {
	return ChallengeSnapshot{
		Settings:      c.settings,
		ClosesAt:      c.closesAt,
		ClosedForGood: c.closedForGood,
		Hosting:       c.hosting,
	}
}

// Restore returns the challenge again, unless its settings break a rule.
func (s ChallengeSnapshot) Restore() (Challenge, error) {
	options := ChallengeOptions{
		Options:      s.Settings.options(),
		Rounds:       &s.Settings.Rounds,
		SameCodes:    &s.Settings.SameCodes,
		OpenSeconds:  &s.Settings.OpenSeconds,
		Hosted:       &s.Settings.Hosted,
		WaitForStart: &s.Settings.WaitForStart,
		Locked:       &s.Settings.Locked,
	}
	settings, err := options.Settings()
	if err != nil {
		return Challenge{}, errImpossible
	}
	return Challenge{
		settings:      settings,
		closesAt:      s.ClosesAt,
		closedForGood: s.ClosedForGood,
		hosting:       s.Hosting,
	}, nil
}

// options turns stored settings back into options, so that they pass the same checks as new ones.
func (s Settings) options() Options {
	o := Options{
		Length:       &s.Board.Length,
		Alphabet:     &s.Board.Alphabet,
		AllowRepeats: &s.Board.AllowRepeats,
		MaxGuesses:   &s.MaxGuesses,
		AllowHints:   new(!s.NoHints),
		HardMode:     &s.HardMode,
	}
	if s.Code != "" {
		o.Code = new(string(s.Code))
	}
	if s.TimeLimit != 0 {
		o.TimeLimitSeconds = &s.TimeLimit
	}
	return o
}
