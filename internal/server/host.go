package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// hostKeyHeader leaves Authorization to proxies that ask for a password.
const hostKeyHeader = "Host-Key"

func hostOf(c echo.Context) play.Host {
	return play.Host{Challenge: pathID(c), Key: c.Request().Header.Get(hostKeyHeader)}
}

type changeRequest struct {
	StartInSeconds *int
	Locked         *bool
	Status         *string // the spec allows only "closed"
	NextChallenge  *string
}

func changeRequestOf(body jsonbody.Object) changeRequest {
	return changeRequest{
		StartInSeconds: body.Integer("start_in_seconds"),
		Locked:         body.Boolean("locked"),
		Status:         body.Text("status"),
		NextChallenge:  body.Text("next_challenge"),
	}
}

func (s *server) changeChallenge(c echo.Context) error {
	body, err := readBody(c, s.changeBody)
	if err != nil {
		return err
	}
	request := changeRequestOf(body)
	challenge, err := s.Play.Change(c.Request().Context(), hostOf(c), play.ChangeRequest{
		StartInSeconds: request.StartInSeconds,
		Locked:         request.Locked,
		Close:          request.Status != nil,
		NextChallenge:  request.NextChallenge,
	})
	if err != nil {
		return err
	}
	return s.respondWithChallenge(c, http.StatusOK, challenge)
}

func (s *server) deleteChallenge(c echo.Context) error {
	if err := s.Play.DeleteChallenge(c.Request().Context(), hostOf(c)); err != nil {
		return err
	}
	return respondWithNothing(c)
}

func (s *server) listPlayerGames(c echo.Context) error {
	player, err := playerInQuery(c)
	if err != nil {
		return err
	}
	games, err := s.Play.GamesOf(c.Request().Context(), hostOf(c), player)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewPlayerGames(games))
}

func (s *server) removePlayer(c echo.Context) error {
	player, err := playerInQuery(c)
	if err != nil {
		return err
	}
	if err := s.Play.Remove(c.Request().Context(), hostOf(c), player); err != nil {
		return err
	}
	return respondWithNothing(c)
}

type playerGamesView struct {
	Player rules.Name        `json:"player"`
	Games  []gameSummaryView `json:"games"`
}

type gameSummaryView struct {
	Round int    `json:"round"`
	ID    string `json:"id"`
	statusView
	Guesses int `json:"guesses"`
}

func viewPlayerGames(list play.PlayerGames) playerGamesView {
	view := playerGamesView{Player: list.Player, Games: make([]gameSummaryView, len(list.Games))}
	for i, game := range list.Games {
		view.Games[i] = gameSummaryView{
			Round:      i + 1,
			ID:         game.ID.String(),
			statusView: viewStatusOfRound(game.Outcome, game.Missing),
			Guesses:    game.Guesses,
		}
	}
	return view
}
