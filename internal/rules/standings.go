package rules

import (
	"cmp"
	"slices"
	"time"
)

// Tally is what a player has won in some rounds.
type Tally struct {
	Wins          int
	GuessesInWins int
}

// With adds a round to the tally.
func (t Tally) With(round Game) Tally {
	if round.Outcome() == Solved {
		t.Wins++
		t.GuessesInWins += round.Played()
	}
	return t
}

// PlayerProgress is how far a player has come in a challenge.
type PlayerProgress struct {
	Seat
	Latest               *Game     // nil if it is missing or damaged, which counts as lost
	CreatedAt, ChangedAt time.Time // of the latest game
}

// Standing is a player's row in the standings.
type Standing struct {
	Rank, Score, Wins int
	Player            Name
	Round             int
	Outcome           Outcome   // of the latest game
	Guesses           int       // in the latest game
	Missing           bool      // the store has lost that game, which then counts as given up
	Deadline          time.Time // of the latest game; set only before the close, for a game in play or timed out
	EndedAt           time.Time // of the latest game; zero if it is in play or missing
}

// Standings ranks players who are given in the order of joining. The lowest
// score leads, and equal scores share a rank.
func (c Challenge) Standings(players []PlayerProgress, now time.Time) []Standing {
	rows := make([]Standing, len(players))
	for i, player := range players {
		rows[i] = c.unrankedRow(player, now)
	}
	slices.SortStableFunc(rows, func(a, b Standing) int { return cmp.Compare(a.Score, b.Score) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && rows[i].Score == rows[i-1].Score {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}

func (c Challenge) unrankedRow(player PlayerProgress, now time.Time) Standing {
	row := Standing{Player: player.Player, Round: player.Round}
	tally := player.Earlier
	if player.Latest == nil {
		row.Missing = true
		row.Outcome = Resigned
	} else {
		latest := *player.Latest
		c.applyDeadline(&latest, player.Round, player.CreatedAt, now)
		row.Outcome = latest.Outcome()
		row.Guesses = latest.Played()
		row.Deadline = c.ownDeadline(latest)
		row.EndedAt = latest.EndedAt(player.ChangedAt)
		tally = tally.With(latest)
	}
	row.Score = c.score(tally)
	row.Wins = tally.Wins
	return row
}

// ownDeadline is zero unless a game's own clock runs, or has ended it.
func (c Challenge) ownDeadline(game Game) time.Time {
	deadline := game.Terms().Deadline
	clockMatters := game.Outcome() == InProgress || game.Outcome() == TimedOut
	if clockMatters && deadline.Before(c.closesAt) {
		return deadline
	}
	return time.Time{}
}

// score counts a round that is not won, or not yet, as one guess more than the
// limit. So a score only ever falls, and it never pays to stop playing.
func (c Challenge) score(t Tally) int {
	notWon := c.settings.Rounds - t.Wins
	return t.GuessesInWins + notWon*(c.settings.MaxGuesses+1)
}
