package playtest

import "slices"

// Player is all the rounds that someone has played so far.
type Player struct {
	Name   string
	Rounds []Round
}

// Round is how one game stands.
type Round struct {
	Status  string // as in the API
	Guesses int
}

// Row is a row of the standings.
type Row struct {
	Rank, Score, Wins, Round, Guesses int
	Player, Status                    string
}

// NaiveStandings works the standings out from every round, without the product's code.
func NaiveStandings(players []Player, rounds, maxGuesses int) (rows []Row) {
	for _, p := range players {
		latest := p.Rounds[len(p.Rounds)-1]
		row := Row{Player: p.Name, Round: len(p.Rounds), Status: latest.Status, Guesses: latest.Guesses}
		for round := range rounds {
			if round < len(p.Rounds) && p.Rounds[round].Status == "won" {
				row.Wins++
				row.Score += p.Rounds[round].Guesses
			} else {
				row.Score += maxGuesses + 1
			}
		}
		rows = append(rows, row)
	}
	for i := range rows {
		rows[i].Rank = 1
		for _, other := range rows {
			if other.Score < rows[i].Score {
				rows[i].Rank++
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return a.Rank - b.Rank })
	return rows
}
