package play

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Joining and going on both write twice: first the game, then the seat. Nobody
// learns the game's id before the seat is set, so a crash in between does no harm.
// Both first try their change on a copy of the seat, so that a refusal stores no game.

// JoinRequest asks for a seat in a challenge.
type JoinRequest struct {
	Player    string
	RequestID *string // makes the request safe to send again
}

// Join seats a player and starts round 1, or returns the game that the same request started before.
// The host's key passes a lock, and any other key is as good as none.
//
// It fails with a *rules.FieldError, ErrChallengeNotFound, the refusals of rules.ChallengeSeat.Join
// or ErrStoreFull, in that order. It fails with ErrGameNotFound if the store has lost that game.
func (s *Service) Join(ctx context.Context, id uuid.UUID, hostKey string, request JoinRequest) (Game, error) {
	now := s.now()
	player, err := rules.ParseName(request.Player)
	if err != nil {
		return Game{}, err
	}
	requestID, err := parseRequestID(request.RequestID)
	if err != nil {
		return Game{}, err
	}
	seat := seatID(player)
	challenge, challengeSeat, err := s.store.ChallengeSeat(ctx, id, seat)
	if err != nil {
		return Game{}, err
	}
	attempt := joinAttempt(challenge, player, requestID, hostKey)
	if challengeSeat.HasSeated(attempt) {
		return s.gameAt(ctx, challengeSeat.Seat.FirstGame, now)
	}
	if err := challengeSeat.Join(attempt, now); err != nil {
		return Game{}, err
	}
	game, err := s.createRound(ctx, challenge, seat, challengeSeat.Seat, now)
	if err != nil {
		return Game{}, err
	}
	if !game.Round.Hosted() {
		// A concurrent retry may have stored the game first, with another spelling.
		attempt.Player = game.Round.Player
	}
	return s.takeSeat(ctx, attempt, game, now)
}

// joinAttempt marks a join so that its retry is known: by its game, or in a hosted challenge by its request.
func joinAttempt(challenge store.Challenge, player rules.Name, requestID uuid.UUID, hostKey string) rules.JoinAttempt {
	seat := seatID(player)
	if !challenge.Rules.Settings().Hosted {
		return rules.JoinAttempt{Player: player, FirstGame: firstGameID(challenge.Key, seat, requestID)}
	}
	return rules.JoinAttempt{
		Player:    player,
		FirstGame: uuid.New(),
		Request:   joinRequestID(challenge.Key, seat, requestID),
		ByHost:    isHost(challenge, hostKey),
	}
}

// takeSeat commits a join whose first game is stored.
func (s *Service) takeSeat(
	ctx context.Context, attempt rules.JoinAttempt, game store.Record, now time.Time,
) (Game, error) {
	var refusal error
	join := func(challengeSeat *rules.ChallengeSeat) error {
		refusal = challengeSeat.Join(attempt, now)
		return refusal
	}
	challengeSeat, isNew, err := s.store.UpdateChallenge(ctx, game.Round.Challenge, game.Round.Seat, join)
	if err != nil {
		// After any other error the seat may have been set, so the game must stay.
		if errors.Is(err, refusal) || errors.Is(err, ErrChallengeNotFound) {
			s.discard(ctx, game.ID)
		}
		return Game{}, err
	}
	if challengeSeat.Seat.FirstGame != game.ID { // a concurrent retry has committed first, with a game of its own
		s.discard(ctx, game.ID)
		return s.gameAt(ctx, challengeSeat.Seat.FirstGame, now)
	}
	if isNew {
		s.metrics.PlayerJoined()
		s.metrics.GameStarted()
	}
	return s.currentGame(ctx, game, now)
}

// Next starts the round after a game, or returns it if it has started before. It
// fails with ErrGameNotFound, ErrChallengeNotFound, rules.ErrPlayerRemoved, the refusals of
// rules.Round.CheckNext, those of rules.ChallengeSeat.NextRound or ErrStoreFull, in that order.
func (s *Service) Next(ctx context.Context, id uuid.UUID) (Game, error) {
	now := s.now()
	previous, err := s.gameAt(ctx, id, now)
	if err != nil {
		return Game{}, err
	}
	round := previous.Round
	if round == nil {
		return Game{}, rules.ErrNoNextRound
	}
	if err := round.CheckNext(previous.Game); err != nil {
		return Game{}, err
	}
	challenge, challengeSeat, err := s.store.ChallengeSeat(ctx, round.Challenge, round.Seat)
	if err != nil {
		return Game{}, err
	}
	nextID := nextGameID(challenge.Key, id)
	finished := rules.FinishedRound{ID: id, Round: *round, Game: previous.Game}
	advance := func(challengeSeat *rules.ChallengeSeat) error {
		return challengeSeat.NextRound(finished, nextID, now)
	}
	hasStarted := challengeSeat.HasAdvancedPast(*round)
	if err := advance(&challengeSeat); err != nil {
		return Game{}, err
	}
	if hasStarted {
		return s.gameAt(ctx, nextID, now) // never a create, which would start a lost game again
	}
	game, err := s.createRound(ctx, challenge, round.Seat, challengeSeat.Seat, now)
	if err != nil {
		return Game{}, err
	}
	_, isNew, err := s.store.UpdateChallenge(ctx, round.Challenge, round.Seat, advance)
	if errors.Is(err, rules.ErrChallengeClosed) || errors.Is(err, ErrChallengeNotFound) {
		s.discard(ctx, game.ID)
	}
	if err != nil {
		return Game{}, err
	}
	if isNew {
		s.metrics.GameStarted()
	}
	return s.currentGame(ctx, game, now)
}

// createRound stores the game of a seat that is about to be set. It expires with the challenge.
func (s *Service) createRound(
	ctx context.Context, challenge store.Challenge, seatID uuid.UUID, seat rules.Seat, now time.Time,
) (store.Record, error) {
	settings := challenge.Rules.Settings()
	round := rules.Round{
		Challenge: challenge.ID,
		Seat:      seatID,
		Number:    seat.Round,
		Of:        settings.Rounds,
	}
	if settings.Hosted {
		round.FirstGame = seat.FirstGame
	} else {
		round.Player = seat.Player
	}
	code := roundCode(challenge, seat.Round, seat.LatestGame)
	stored, isNew, err := s.store.Create(ctx, store.State{
		ID:        seat.LatestGame,
		Game:      challenge.Rules.StartRound(code, now),
		Round:     &round,
		CreatedAt: now,
		ChangedAt: now,
		ExpiresAt: challenge.ExpiresAt,
	})
	if err != nil || isNew {
		return stored, err
	}
	// An earlier try stored the game but did not set the seat, so the player has never seen it.
	restart := func(game *rules.Game, _ store.MoveContext) (rules.Code, error) {
		challenge.Rules.RestartClock(game, now)
		return "", nil
	}
	if _, _, err := s.store.Update(ctx, stored.ID, store.Stamp{ChangedAt: now}, restart); err != nil {
		return store.Record{}, err
	}
	return s.store.Get(ctx, stored.ID)
}

// discard deletes a game that no seat will ever lead to. If that fails, the game expires unseen.
func (s *Service) discard(ctx context.Context, id uuid.UUID) { _ = s.store.Delete(ctx, id) }
