package rules_test

import (
	"slices"
	"testing"

	"codebreaker/internal/rules"
)

func TestStandingsOverThreeRounds(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Options: rules.Options{TimeLimitSeconds: new(30)}, Rounds: new(3)})
	overdue, inPlay := challenge.StartRound("1234", noon), challenge.StartRound("1234", at(1))
	must(inPlay.Guess("1111", 1, nil))
	player := func(name rules.Name, round, wins, guesses int, latest *rules.Game) rules.PlayerProgress {
		return rules.PlayerProgress{Seat: rules.Seat{Player: name, Round: round, Earlier: rules.Tally{Wins: wins, GuessesInWins: guesses}}, Latest: latest}
	}
	got := challenge.Standings([]rules.PlayerProgress{
		player("Late", 1, 0, 0, &overdue),
		player("Zoë", 2, 1, 4, &inPlay),
		player("Missing", 2, 1, 5, nil),
		player("Ada", 1, 0, 0, new(solvedIn(challenge, 4))),
		player("Bo", 3, 2, 9, new(solvedIn(challenge, 6))),
	}, at(30))
	// A round that is not won counts 11. Zoë joined before Ada, and the rank after their tie is left out.
	want := []rules.Standing{
		{Rank: 1, Player: "Bo", Score: 15, Wins: 3, Round: 3, Outcome: rules.Solved, Guesses: 6},
		{Rank: 2, Player: "Zoë", Score: 26, Wins: 1, Round: 2, Outcome: rules.InProgress, Guesses: 1, Deadline: inPlay.Terms().Deadline},
		{Rank: 2, Player: "Ada", Score: 26, Wins: 1, Round: 1, Outcome: rules.Solved, Guesses: 4},
		{Rank: 4, Player: "Missing", Score: 27, Wins: 1, Round: 2, Outcome: rules.Resigned, Missing: true},
		{Rank: 5, Player: "Late", Score: 33, Round: 1, Outcome: rules.TimedOut, Deadline: overdue.Terms().Deadline, EndedAt: overdue.Terms().Deadline},
	}
	if !slices.Equal(got, want) || overdue.Over() {
		t.Errorf("got %+v", got)
	}
}

func TestALargeTieKeepsTheOrderOfJoining(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{})
	var players []rules.PlayerProgress
	for i := range 50 {
		players = append(players, rules.PlayerProgress{Seat: rules.Seat{Player: rules.Name(rune('A' + i))}, Latest: new(solvedIn(challenge, 1+i%2))})
	}
	for i, row := range challenge.Standings(players, noon) {
		if want := players[i%25*2+i/25].Player; row.Player != want || row.Rank != i/25*25+1 {
			t.Errorf("row %d is %+v, want %s", i, row, want)
		}
	}
}
