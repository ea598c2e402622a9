package rules_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// room waits for its start, gives each round 30 seconds, and closes 100 seconds after noon.
func room() rules.Challenge {
	return openAtNoon(rules.ChallengeOptions{
		Options: rules.Options{TimeLimitSeconds: new(30)}, Rounds: new(2), Hosted: new(true), WaitForStart: new(true),
	})
}

func adasRound(challenge rules.Challenge, number int, created float64) rules.HostedRound {
	return rules.HostedRound{
		ChallengeSeat: rules.ChallengeSeat{Challenge: challenge, Seat: adasSeat, Players: 1},
		Round:         rules.Round{Number: number, Of: 2, FirstGame: ada.FirstGame}, CreatedAt: at(created),
	}
}

func TestFirstStartStands(t *testing.T) {
	challenge := room()
	challenge.Start(5, at(10.9))
	challenge.Start(0, at(11))
	if !challenge.Hosting().StartsAt.Equal(at(15)) || !challenge.Waiting(at(14.999)) || challenge.Waiting(at(15)) || !room().Waiting(at(99)) {
		t.Errorf("%+v", challenge.Hosting())
	}
	closed, running := room(), openAtNoon(rules.ChallengeOptions{Hosted: new(true)})
	closed.Start(0, at(100))
	running.Start(5, noon)
	if closed != room() || closed.Waiting(at(100)) || running.Waiting(noon) || running.Hosting() != (rules.Hosting{}) {
		t.Errorf("started without waiting: %+v and %+v", closed.Hosting(), running.Hosting())
	}
}

func TestStartAtOnceAndCloseHoldOnASlowClock(t *testing.T) {
	challenge := room()
	if challenge.Start(0, at(10)); challenge.Waiting(noon) || challenge.Closed(noon) {
		t.Error("a slow clock does not see the start")
	}
	challenge.Close(at(20.9))
	challenge.Close(at(15))
	if !challenge.Closed(noon) || !challenge.ClosesAt().Equal(at(20)) {
		t.Errorf("closes at %v", challenge.ClosesAt())
	}
	late := room()
	if late.Close(at(200)); !late.Closed(noon) || !late.ClosesAt().Equal(at(100)) {
		t.Errorf("closed late, it closes at %v", late.ClosesAt())
	}
}

func TestDeadlineFollowsTheHost(t *testing.T) {
	const never = -1
	for name, c := range map[string]struct {
		round                                  int
		created, starts, closed, now, deadline float64
		waits, timedOut                        bool
	}{
		"no start yet":                  {1, 0, never, never, 50, 100, true, false},
		"counting to the start":         {1, 0, 50, never, 49, 80, true, false},
		"joined in the start's second":  {1, 50.5, 50, never, 80, 81, false, false},
		"joined later":                  {1, 51, 50, never, 81, 81, false, true},
		"round 2 on a slow clock":       {2, 45, 50, never, 45, 75, false, false},
		"a start just before the close": {1, 0, 90, never, 90, 100, false, false},
		"closed in play":                {1, 0, 50, 60, 55, 60, false, true},
		"closed after its own time":     {1, 0, 50, 90, 90, 80, false, true},
		"closed before the start":       {1, 0, 50, 46, 46, 46, false, true},
		"closed with no start":          {1, 0, never, 46, 46, 46, false, true},
	} {
		challenge := room()
		game := challenge.StartRound("1234", at(c.created))
		if c.starts != never {
			challenge.Start(5, at(c.starts-5))
		}
		if c.closed != never {
			challenge.Close(at(c.closed))
		}
		hosted := adasRound(challenge, c.round, c.created)
		row := challenge.Standings([]rules.PlayerProgress{{Seat: rules.Seat{Round: c.round}, Latest: new(game), CreatedAt: at(c.created)}}, at(c.now))[0]
		err := hosted.Apply(&game, at(c.now))
		if err != nil || !game.Terms().Deadline.Equal(at(c.deadline)) || hosted.Waits(game, at(c.now)) != c.waits || game.Over() != c.timedOut || row.Outcome != game.Outcome() {
			t.Errorf("%s: %v; %+v is %v, and in the standings %v", name, err, game.Terms(), game.Outcome(), row.Outcome)
		}
	}
}

func TestNoRoundIsShorterThanItsLimit(t *testing.T) {
	for _, seconds := range []int{0, 1} {
		for _, joined := range []float64{0, 10.1, 10.95, 11, 11.5, 12} {
			challenge := room()
			game := challenge.StartRound("1234", at(joined))
			challenge.Start(seconds, at(10.9))
			playsFrom := max(joined, 10.9, float64(10+seconds))
			err := adasRound(challenge, 1, math.Floor(joined)).Apply(&game, at(playsFrom)) // stores keep whole seconds
			if time := game.Terms().Deadline.Sub(at(playsFrom)).Seconds(); err != nil || time < 30 || time > 31 {
				t.Errorf("a start in %d s gives a player who joined at %v a round of %v s: %v", seconds, joined, time, err)
			}
		}
	}
}

func TestGameWithAGuessNeverWaitsAndAnEndedOneNeverChanges(t *testing.T) {
	challenge := room()
	game := challenge.StartRound("1234", noon)
	resigned := game
	must(game.Guess("1111", 1, nil))
	if resigned.Resign() != nil || adasRound(challenge, 1, 0).Waits(resigned, noon) || adasRound(challenge, 1, 0).Waits(game, noon) {
		t.Error("it waits")
	}
	must(game.Guess("1234", 2, nil))
	won := game
	challenge.Close(at(1))
	if err := adasRound(challenge, 1, 0).Apply(&game, at(1)); err != nil || game != won {
		t.Errorf("%v: %+v", err, game.Terms())
	}
}

func TestLockComesAfterARepeatAndTheCloseAndBeforeATakenName(t *testing.T) {
	challengeSeat := rules.ChallengeSeat{Challenge: openAtNoon(rules.ChallengeOptions{Hosted: new(true), Locked: new(true)})}
	byHost := rules.JoinAttempt{Player: "Ada", FirstGame: uuid.UUID{1}, Request: uuid.UUID{7}, ByHost: true}
	retry, rival := rules.JoinAttempt{FirstGame: uuid.UUID{2}, Request: byHost.Request}, rules.JoinAttempt{FirstGame: uuid.UUID{3}, Request: uuid.UUID{8}}
	if err := errors.Join(challengeSeat.Join(byHost, noon), challengeSeat.Join(retry, noon)); err != nil || challengeSeat.Seat.FirstGame != byHost.FirstGame {
		t.Fatalf("%v: %+v", err, challengeSeat)
	}
	closed, locked := challengeSeat.Join(rival, at(100)), challengeSeat.Join(rival, noon)
	challengeSeat.Challenge.SetLocked(false)
	if taken := challengeSeat.Join(rival, noon); !errors.Is(closed, rules.ErrChallengeClosed) || !errors.Is(locked, rules.ErrChallengeLocked) || !errors.Is(taken, rules.ErrNameTaken) {
		t.Errorf("%v; %v; %v", closed, locked, taken)
	}
}

func TestRemovedPlayerGainsNothingFromTheNextHolderOfTheName(t *testing.T) {
	hosted, successor := adasRound(room(), 1, 0), rules.JoinAttempt{Player: "ADA", FirstGame: uuid.UUID{2}}
	challengeSeat := &hosted.ChallengeSeat
	if challengeSeat.Remove(ada.FirstGame); challengeSeat.Seat.Taken() || challengeSeat.Players != 0 {
		t.Fatalf("%+v", challengeSeat)
	}
	if err := challengeSeat.Join(successor, noon); err != nil {
		t.Fatal(err)
	}
	challengeSeat.Seat.Round = 2
	challengeSeat.Remove(ada.FirstGame) // sent again
	game := room().StartRound("1234", noon)
	shown, next := hosted.Apply(&game, at(200)), challengeSeat.NextRound(rules.FinishedRound{ID: ada.FirstGame, Round: hosted.Round}, uuid.UUID{3}, noon)
	if !errors.Is(shown, rules.ErrPlayerRemoved) || !errors.Is(next, rules.ErrPlayerRemoved) || game.Over() || challengeSeat.Seat.Player != "ADA" || challengeSeat.Players != 1 {
		t.Errorf("%v; %v; %+v", shown, next, challengeSeat)
	}
}
