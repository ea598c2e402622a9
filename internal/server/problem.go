package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// problem is an error as a client sees it (RFC 9457).
type problem struct {
	Title      string     `json:"title"`
	Status     int        `json:"status"`
	Reason     string     `json:"reason"`
	Field      string     `json:"field,omitempty"`
	Rule       rules.Rule `json:"rule,omitempty"`
	Minimum    *int       `json:"minimum,omitempty"`
	Maximum    *int       `json:"maximum,omitempty"`
	Turn       int        `json:"turn,omitempty"`
	WouldEarn  *string    `json:"would_earn,omitempty"`
	NextTurn   int        `json:"next_turn,omitempty"`
	Detail     string     `json:"detail"`
	retryAfter int        // seconds
}

// fixedProblems are the errors whose reply is always the same. Apps show the
// detail, so one that a player can meet names no route, field or flag.
var fixedProblems = []struct {
	err        error
	status     int
	reason     string
	retryAfter int
	detail     string
}{
	{play.ErrHintsOff, 403, "hints_disabled", 0,
		"this server gives no hints or reviews"},
	{play.ErrHintsNotAllowed, 403, "hints_disabled", 0,
		"this game allows no hint or review until it ends"},
	{play.ErrNotHost, 403, "not_host", 0,
		"only the host can do this; send the host_key of this challenge in the header Host-Key"},
	{rules.ErrChallengeLocked, 403, "challenge_locked", 0,
		"the challenge is locked; ask its host to let you in"},
	{rules.ErrPlayerRemoved, 403, "player_removed", 0,
		"the host has removed this player from the challenge"},
	{play.ErrPlayerNotFound, 404, "player_not_found", 0,
		"nobody in this challenge has that name"},
	{play.ErrChallengeNotFound, 404, "challenge_not_found", 0,
		"this challenge does not exist; it may have expired or been deleted"},
	{play.ErrGameNotFound, 404, "game_not_found", 0,
		"this game does not exist; it may have expired"},
	{rules.ErrRoundNotCounted, 404, "game_not_found", 0,
		"the challenge has lost track of this round, so no other can follow it"},
	{echo.ErrNotFound, 404, "not_found", 0,
		"there is no such route; /docs lists them all"},
	{echo.ErrMethodNotAllowed, 405, "method_not_allowed", 0,
		"this route does not take that method; the Allow header lists those it does"},
	{rules.ErrGameOver, 409, "game_over", 0,
		"the game is over"},
	{rules.ErrNotStarted, 409, "challenge_not_started", 0,
		"the challenge has not started; wait for the host to start it"},
	{rules.ErrChallengeClosed, 409, "challenge_closed", 0,
		"the challenge has closed; its standings can still be read"},
	{rules.ErrNameTaken, 409, "name_taken", 0,
		"someone in this challenge has that name; choose another"},
	{rules.ErrChallengeFull, 409, "challenge_full", 0,
		fmt.Sprintf("the challenge is full; it has %d players", rules.MaxPlayers)},
	{rules.ErrNoNextRound, 409, "no_next_round", 0,
		"there is no round after this game"},
	{rules.ErrGameInProgress, 409, "game_in_progress", 0,
		"this round is still in play; finish it or give up first"},
	{rules.ErrGameInChallenge, 409, "game_in_challenge", 0,
		"a game that counts in a challenge cannot be deleted; resign to end it"},
	{jsonbody.ErrTooLarge, 413, "body_too_large", 0,
		jsonbody.ErrTooLarge.Error()},
	{play.ErrUnreadable, 500, "internal", 0,
		"the server cannot read what is stored; the cause is in its log"},
	{play.ErrStoreFull, 503, "store_full", 30,
		"the server is full; try again later"},
	{play.ErrStoreUnavailable, 503, "store_unavailable", 1,
		"the server cannot reach its games right now; try again in a moment"},
	{play.ErrSolverBusy, 503, "solver_busy", 1,
		"the server is too busy for hints and reviews; try again in a moment"},
}

// problemFor is the one way from errors to replies. The text of an error that
// it does not know stays on the server.
func problemFor(err error) problem {
	for _, fixed := range fixedProblems {
		if errors.Is(err, fixed.err) {
			return problem{
				Status:     fixed.status,
				Reason:     fixed.reason,
				Detail:     fixed.detail,
				retryAfter: fixed.retryAfter,
			}
		}
	}
	if e, ok := errors.AsType[jsonbody.InvalidError](err); ok {
		return problem{Status: 400, Reason: "invalid_json", Detail: e.Error()}
	}
	if e, ok := errors.AsType[*rules.FieldError](err); ok {
		p := problem{
			Status: 400,
			Reason: "invalid_field",
			Field:  e.Field,
			Rule:   e.Rule,
			Detail: e.Error(),
		}
		if e.Range != nil {
			p.Minimum = &e.Range.Minimum
			p.Maximum = &e.Range.Maximum
		}
		return p
	}
	if e, ok := errors.AsType[*play.ContradictionError](err); ok {
		return problem{
			Status: 400,
			Reason: "contradictory_clues",
			Turn:   e.Turn,
			Detail: e.Error(),
		}
	}
	if e, ok := errors.AsType[*rules.TurnError](err); ok {
		return problem{
			Status:   409,
			Reason:   "turn_conflict",
			NextTurn: e.Next,
			Detail:   e.Error(),
		}
	}
	if e, ok := errors.AsType[*rules.IgnoredClueError](err); ok {
		return problem{
			Status:    409,
			Reason:    "guess_ignores_clue",
			Turn:      e.Turn,
			WouldEarn: new(e.WouldEarn().String()),
			Detail:    e.Error(),
		}
	}
	if e, ok := errors.AsType[rateLimited](err); ok {
		return problem{
			Status:     429,
			Reason:     "rate_limited",
			Detail:     e.Error(),
			retryAfter: e.waitSeconds,
		}
	}
	return problem{Status: 500, Reason: "internal", Detail: "the server failed; the cause is in its log"}
}

func (p problem) send(c echo.Context) {
	p.Title = http.StatusText(p.Status)
	if p.retryAfter > 0 {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(p.retryAfter))
	}
	_ = json.NewEncoder(beginReply(c, p.Status, problemType)).Encode(p) // fails only if the client has gone
}
