package rules_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

var (
	ada      = rules.JoinAttempt{Player: "Ada", FirstGame: uuid.UUID{1}}
	adasSeat = rules.Seat{Player: "Ada", Round: 1, FirstGame: ada.FirstGame, LatestGame: ada.FirstGame}
)

// solvedIn is a round of a challenge that is won on that turn.
func solvedIn(challenge rules.Challenge, turns int) rules.Game {
	game := challenge.StartRound("1234", noon)
	for range turns - 1 {
		must(game.Guess("1111", rules.NextTurn, nil))
	}
	must(game.Guess("1234", rules.NextTurn, nil))
	return game
}

func TestJoinTakesTheLastSeatOnce(t *testing.T) {
	challengeSeat := rules.ChallengeSeat{Challenge: openAtNoon(rules.ChallengeOptions{}), Players: rules.MaxPlayers - 1}
	// The retry comes when the challenge is full and closed.
	if err := errors.Join(challengeSeat.Join(ada, noon), challengeSeat.Join(ada, at(100))); err != nil || challengeSeat.Seat != adasSeat || challengeSeat.Players != rules.MaxPlayers {
		t.Errorf("%v: %+v", err, challengeSeat)
	}
}

func TestJoinRefusalsComeInOrder(t *testing.T) {
	challenge, rival := openAtNoon(rules.ChallengeOptions{}), rules.JoinAttempt{Player: "ada", FirstGame: uuid.UUID{2}}
	for _, c := range []struct {
		seat    rules.Seat
		seconds float64
		want    error
	}{
		{adasSeat, 100, rules.ErrChallengeClosed},
		{adasSeat, 99, rules.ErrNameTaken},
		{rules.Seat{}, 99, rules.ErrChallengeFull},
	} {
		before := rules.ChallengeSeat{Challenge: challenge, Seat: c.seat, Players: rules.MaxPlayers}
		challengeSeat := before
		if err := challengeSeat.Join(rival, at(c.seconds)); !errors.Is(err, c.want) || challengeSeat != before {
			t.Errorf("got %v, want %v; %+v", err, c.want, challengeSeat)
		}
	}
}

func TestNextRoundCountsEachRoundOnce(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Rounds: new(4)})
	lost := challenge.StartRound("1234", noon)
	must(lost.Guess("1111", 1, nil))
	lost.TimeOut(at(100))
	challengeSeat := rules.ChallengeSeat{Challenge: challenge, Seat: adasSeat, Players: 1}
	for i, game := range []rules.Game{solvedIn(challenge, 3), lost, solvedIn(challenge, 5)} {
		finished, next := rules.FinishedRound{ID: challengeSeat.Seat.LatestGame, Round: rules.Round{Number: i + 1, Of: 4}, Game: game}, uuid.UUID{byte(i + 2)}
		if err := errors.Join(challengeSeat.NextRound(finished, next, noon), challengeSeat.NextRound(finished, next, at(100))); err != nil {
			t.Fatal(err)
		}
	}
	want := rules.Seat{Player: "Ada", Round: 4, FirstGame: ada.FirstGame, LatestGame: uuid.UUID{4}, Earlier: rules.Tally{Wins: 2, GuessesInWins: 8}}
	if challengeSeat.Seat != want {
		t.Errorf("got %+v", challengeSeat.Seat)
	}
}

func TestNextRoundRefusalsComeInOrder(t *testing.T) {
	challenge := openAtNoon(rules.ChallengeOptions{Rounds: new(2)})
	inPlay, won, first := challenge.StartRound("1234", noon), solvedIn(challenge, 1), rules.Round{Number: 1, Of: 2}
	challengeSeat := rules.ChallengeSeat{Challenge: challenge, Seat: adasSeat}
	for want, got := range map[error]error{
		nil:                      first.CheckNext(won),
		rules.ErrNoNextRound:     rules.Round{Number: 2, Of: 2}.CheckNext(inPlay),
		rules.ErrGameInProgress:  first.CheckNext(inPlay),
		rules.ErrRoundNotCounted: challengeSeat.NextRound(rules.FinishedRound{ID: uuid.UUID{9}, Round: first, Game: won}, uuid.UUID{2}, at(100)),
		rules.ErrChallengeClosed: challengeSeat.NextRound(rules.FinishedRound{ID: ada.FirstGame, Round: first, Game: won}, uuid.UUID{2}, at(100)),
	} {
		if !errors.Is(got, want) || challengeSeat.Seat != adasSeat {
			t.Errorf("got %v, want %v; %+v", got, want, challengeSeat.Seat)
		}
	}
}
