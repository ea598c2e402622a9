package playtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

const modelRounds, modelGuesses, roundTime = 3, 3, 20 * time.Second

// modelRoom is a hosted challenge done the naive way: each change of the host, and
// each tick of the clock, visits every game. Its methods check the service against it.
type modelRoom struct {
	*testing.T
	host                    play.Host
	now, startsAt, closesAt time.Time
	sharedClockStart        time.Time // of round 1, for all who have joined by then
	locked                  bool
	seats                   []*modelSeat // the removed ones too
}

type modelSeat struct {
	name    string
	games   []*modelRound
	removed bool
}

type modelRound struct {
	id       uuid.UUID
	deadline time.Time
	guesses  int
	outcome  rules.Outcome
}

func (s *modelSeat) latest() *modelRound { return s.games[len(s.games)-1] }

func (m *modelRoom) closed() bool { return !m.now.Before(m.closesAt) }

func (m *modelRoom) waiting() bool {
	return !m.closed() && (m.startsAt.IsZero() || m.now.Before(m.startsAt))
}

func (m *modelRoom) seatOf(name string) *modelSeat {
	if i := slices.IndexFunc(m.seats, func(s *modelSeat) bool { return s.name == name && !s.removed }); i >= 0 {
		return m.seats[i]
	}
	return nil
}

// visitGames sets the deadline of every game in play, and times out those that are due.
func (m *modelRoom) visitGames() {
	for _, seat := range m.seats {
		if game := seat.latest(); !seat.removed && game.outcome == rules.InProgress {
			if game.deadline.After(m.closesAt) {
				game.deadline = m.closesAt
			}
			if !m.now.Before(game.deadline) {
				game.outcome = rules.TimedOut
			}
		}
	}
}

// refusal is an error that applies if its condition holds.
type refusal struct {
	holds bool
	err   error
}

// succeeds checks an error against the first refusal that holds, and reports whether none does.
func (m *modelRoom) succeeds(got error, refusals ...refusal) bool {
	m.Helper()
	var want error
	if i := slices.IndexFunc(refusals, func(r refusal) bool { return r.holds }); i >= 0 {
		want = refusals[i].err
	}
	if !errors.Is(got, want) {
		m.Fatalf("got %v, want %v", got, want)
	}
	return want == nil
}

func (m *modelRoom) newGame(id uuid.UUID, round int) *modelRound {
	switch {
	case m.startsAt.IsZero():
		return &modelRound{id: id, deadline: m.closesAt}
	case round == 1 && m.now.Before(m.sharedClockStart):
		return &modelRound{id: id, deadline: m.sharedClockStart.Add(roundTime)}
	}
	return &modelRound{id: id, deadline: m.now.Add(roundTime)}
}

func (m *modelRoom) join(s *play.Service, name, key string) {
	game, err := s.Join(m.Context(), m.host.Challenge, key, play.JoinRequest{Player: name})
	if m.succeeds(err, refusal{m.closed(), rules.ErrChallengeClosed}, refusal{m.locked && key == "", rules.ErrChallengeLocked}, refusal{m.seatOf(name) != nil, rules.ErrNameTaken}) {
		m.seats = append(m.seats, &modelSeat{name: name, games: []*modelRound{m.newGame(game.ID, 1)}})
	}
}

func (m *modelRoom) remove(s *play.Service, name string) {
	if seat := m.seatOf(name); m.succeeds(s.Remove(m.Context(), m.host, name), refusal{seat == nil, play.ErrPlayerNotFound}) {
		seat.removed = true
	}
}

func (m *modelRoom) change(s *play.Service, request play.ChangeRequest) {
	must(s.Change(m.Context(), m.host, request))
	if request.StartInSeconds != nil && m.waiting() && m.startsAt.IsZero() {
		m.startsAt = m.now.Add(time.Duration(*request.StartInSeconds) * time.Second)
		m.sharedClockStart = m.now.Add(time.Duration(max(1, *request.StartInSeconds)) * time.Second)
		for _, seat := range m.seats {
			seat.latest().deadline = m.sharedClockStart.Add(roundTime)
		}
	}
	if request.Locked != nil {
		m.locked = *request.Locked
	}
	if request.Close && !m.closed() {
		m.closesAt = m.now
	}
}

func (m *modelRoom) guess(s *play.Service, seat *modelSeat, guess string) {
	game := seat.latest()
	answer, err := s.Guess(m.Context(), game.id, guess, rules.NextTurn)
	if m.succeeds(err, refusal{seat.removed, rules.ErrPlayerRemoved}, refusal{game.outcome != rules.InProgress, rules.ErrGameOver}, refusal{m.waiting(), rules.ErrNotStarted}) {
		game.guesses, game.outcome = game.guesses+1, answer.Outcome
	}
}

func (m *modelRoom) next(s *play.Service, seat *modelSeat) {
	game, err := s.Next(m.Context(), seat.latest().id)
	if m.succeeds(err, refusal{seat.removed, rules.ErrPlayerRemoved}, refusal{len(seat.games) == modelRounds, rules.ErrNoNextRound},
		refusal{seat.latest().outcome == rules.InProgress, rules.ErrGameInProgress}, refusal{m.closed(), rules.ErrChallengeClosed}) {
		seat.games = append(seat.games, m.newGame(game.ID, len(seat.games)+1))
	}
}

func (m *modelRoom) checkGame(s *play.Service, seat *modelSeat, want *modelRound) {
	inPlay := want.outcome == rules.InProgress
	got, err := s.Game(m.Context(), want.id)
	if m.succeeds(err, refusal{seat.removed, rules.ErrPlayerRemoved}) &&
		(string(got.Player) != seat.name || got.Outcome() != want.outcome || got.Played() != want.guesses || !got.Terms().Deadline.Equal(want.deadline) || got.Waiting != (inPlay && m.waiting())) {
		m.Fatalf("got %+v, waiting %t; want %+v", got.Snapshot(), got.Waiting, want)
	}
}

func (m *modelRoom) checkList(s *play.Service, name string) {
	seat := m.seatOf(name)
	got, err := s.GamesOf(m.Context(), m.host, name)
	if m.succeeds(err, refusal{seat == nil, play.ErrPlayerNotFound}) && !slices.EqualFunc(got.Games, seat.games, func(got play.GameSummary, want *modelRound) bool {
		return got == play.GameSummary{ID: want.id, Outcome: want.outcome, Guesses: want.guesses}
	}) {
		m.Fatalf("got %+v", got)
	}
}

func (m *modelRoom) checkStandings(s *play.Service) {
	status := map[rules.Outcome]string{rules.InProgress: "in_progress", rules.Solved: "won"}
	var seated []Player
	for _, seat := range m.seats {
		p := Player{Name: seat.name}
		for _, game := range seat.games {
			p.Rounds = append(p.Rounds, Round{status[game.outcome], game.guesses})
		}
		if !seat.removed {
			seated = append(seated, p)
		}
	}
	got := must(s.Standings(m.Context(), m.host.Challenge))
	sameRows := slices.EqualFunc(got.Standings, NaiveStandings(seated, modelRounds, modelGuesses), func(got rules.Standing, want Row) bool {
		return want == Row{got.Rank, got.Score, got.Wins, got.Round, got.Guesses, string(got.Player), status[got.Outcome]}
	})
	if !sameRows || got.Waiting != m.waiting() || got.Closed != m.closed() || got.Hosting.Locked != m.locked || !got.ClosesAt.Equal(m.closesAt) {
		m.Fatalf("got %+v; want %+v", got, m)
	}
}

// step makes one random request, or lets time pass.
func (m *modelRoom) step(s *play.Service, random *rand.Rand) {
	name, roll := fmt.Sprint("Player ", random.IntN(6)), random.IntN(100)
	var seat *modelSeat
	if len(m.seats) > 0 {
		seat = m.seats[random.IntN(len(m.seats))]
	}
	switch {
	case seat == nil || roll < 12:
		m.join(s, name, []string{"", m.host.Key}[random.IntN(2)])
	case roll < 16:
		m.remove(s, name)
	case roll < 20:
		m.change(s, play.ChangeRequest{StartInSeconds: new(random.IntN(3) * 10)})
	case roll < 25:
		m.change(s, play.ChangeRequest{Locked: new(random.IntN(2) == 0), Close: random.IntN(8) == 0})
	case roll < 35:
		m.now = m.now.Add(time.Duration(random.IntN(12)) * time.Second)
	case roll < 65:
		m.guess(s, seat, fmt.Sprint(1+random.IntN(3)))
	case roll < 78:
		m.next(s, seat)
	case roll < 88:
		m.checkGame(s, seat, seat.games[random.IntN(len(seat.games))])
	case roll < 92:
		m.checkList(s, name)
	default:
		m.checkStandings(s)
	}
	m.visitGames()
}

func hostedPlayEqualsANaiveModel(t *testing.T, newService serviceMaker) {
	var m *modelRoom
	clock := func() time.Time { return m.now }
	servers, random := []*play.Service{newService(clock), newService(clock)}, rand.New(rand.NewPCG(1, 2))
	for range 8 {
		m = &modelRoom{T: t, now: time.Now().Truncate(time.Second)}
		opened := must(servers[0].Open(t.Context(), play.ChallengeRequest{ChallengeOptions: rules.ChallengeOptions{
			Options: rules.Options{Length: new(1), Alphabet: new("123"), MaxGuesses: new(modelGuesses), TimeLimitSeconds: new(int(roundTime.Seconds()))},
			Rounds:  new(modelRounds), OpenSeconds: new(100), Hosted: new(true), WaitForStart: new(true),
		}}))
		m.host, m.closesAt = play.Host{Challenge: opened.ID, Key: opened.HostKey}, opened.ClosesAt
		for range 200 {
			m.step(servers[random.IntN(len(servers))], random)
		}
		m.checkStandings(servers[0])
	}
}
