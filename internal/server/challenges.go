package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

func challengeRequestOf(body object) play.ChallengeRequest {
	return play.ChallengeRequest{
		ChallengeOptions: rules.ChallengeOptions{
			Options:     optionsOf(body),
			Rounds:      body.integer("rounds"),
			SameCodes:   body.boolean("same_codes"),
			OpenSeconds: body.integer("open_seconds"),

			Hosted:       body.boolean("hosted"),
			WaitForStart: body.boolean("wait_for_start"),
			Locked:       body.boolean("locked"),
		},
		RequestID: body.text("request_id"),
	}
}

func (s *server) openChallenge(c echo.Context) error {
	body, err := s.newChallengeBody.read(c)
	if err != nil {
		return err
	}
	opened, err := s.Play.Open(c.Request().Context(), challengeRequestOf(body))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, "/challenges/"+opened.ID.String())
	return s.respondWithChallenge(c, http.StatusCreated, opened.Challenge, opened.HostKey)
}

func (s *server) getChallenge(c echo.Context) error {
	reply, err := s.standings.read(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return reply.serve(c)
}

func joinRequestOf(body object) play.JoinRequest {
	return play.JoinRequest{Player: *body.text("player"), RequestID: body.text("request_id")}
}

func (s *server) joinChallenge(c echo.Context) error {
	body, err := s.joinBody.read(c)
	if err != nil {
		return err
	}
	game, err := s.Play.Join(c.Request().Context(), pathID(c), hostOf(c).Key, joinRequestOf(body))
	if err != nil {
		return err
	}
	return respondWithNewGame(c, game)
}

func (s *server) startNextRound(c echo.Context) error {
	game, err := s.Play.Next(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return respondWithNewGame(c, game)
}
