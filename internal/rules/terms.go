package rules

import "time"

// MaxTimeLimit is the longest time limit, in seconds.
const MaxTimeLimit = 24 * 60 * 60

// Terms are what sets a game apart from a plain one, for which they are all zero.
type Terms struct {
	Daily     Date      // the date, if the game is a daily puzzle
	TimeLimit int       // seconds
	Deadline  time.Time // a whole second
	NoHints   bool
	HardMode  bool // each guess must fit all clues before it
}

// Terms returns the game's terms.
func (g Game) Terms() Terms {
	if g.terms == nil {
		return Terms{}
	}
	return *g.terms
}

// Plain reports whether the game has no terms.
func (g Game) Plain() bool { return g.terms == nil }

func (g Game) withTerms(terms Terms) Game {
	g.terms = nil
	if terms != (Terms{}) {
		g.terms = new(terms)
	}
	return g
}

// AllowsHints reports whether a coach may look at the game now.
func (g Game) AllowsHints() bool { return g.Over() || !g.Terms().NoHints }

// Overdue reports whether the game is still in play though its deadline has come.
func (g Game) Overdue(now time.Time) bool {
	deadline := g.Terms().Deadline
	return !g.Over() && !deadline.IsZero() && !now.Before(deadline)
}

// TimeOut ends the game if it is overdue, and reports whether it did.
func (g *Game) TimeOut(now time.Time) bool {
	overdue := g.Overdue(now)
	if overdue {
		g.outcome = TimedOut
	}
	return overdue
}

// EndedAt is when a game ended, or zero if it is in play. It takes the time of the game's last move.
func (g Game) EndedAt(lastMove time.Time) time.Time {
	switch g.outcome {
	case InProgress:
		return time.Time{}
	case TimedOut:
		return g.Terms().Deadline // however much later that was noticed
	}
	return lastMove
}

// secondsAfter rounds up to a whole second, so that nobody gets less than was promised.
func secondsAfter(now time.Time, seconds int) time.Time {
	roundedUp := now.Add(time.Second - 1).Unix()
	return time.Unix(roundedUp+int64(seconds), 0)
}
