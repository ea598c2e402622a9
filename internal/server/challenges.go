package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

func challengeRequestOf(body jsonbody.Object) play.ChallengeRequest {
	return play.ChallengeRequest{
		ChallengeOptions: rules.ChallengeOptions{
			Options:     optionsOf(body),
			Rounds:      body.Integer("rounds"),
			SameCodes:   body.Boolean("same_codes"),
			OpenSeconds: body.Integer("open_seconds"),

			Hosted:       body.Boolean("hosted"),
			WaitForStart: body.Boolean("wait_for_start"),
			Locked:       body.Boolean("locked"),
		},
		RequestID: body.Text("request_id"),
	}
}

func (s *server) openChallenge(c echo.Context) error {
	body, err := readBody(c, s.newChallengeBody)
	if err != nil {
		return err
	}
	opened, err := s.Play.Open(c.Request().Context(), challengeRequestOf(body))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, "/challenges/"+opened.ID.String())
	if opened.HostKey == "" {
		return s.respondWithChallenge(c, http.StatusCreated, opened.Challenge)
	}
	view := viewChallenge(opened.Challenge) // a reply with the key is never shared
	view.HostKey = opened.HostKey
	return respond(c, http.StatusCreated, view)
}

func (s *server) getChallenge(c echo.Context) error {
	reply, err := s.standings.read(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return reply.serve(c)
}

func joinRequestOf(body jsonbody.Object) play.JoinRequest {
	return play.JoinRequest{Player: *body.Text("player"), RequestID: body.Text("request_id")}
}

func (s *server) joinChallenge(c echo.Context) error {
	body, err := readBody(c, s.joinBody)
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
