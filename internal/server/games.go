package server

import (
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// optionsOf reads the fields that games and challenges share.
func optionsOf(body object) rules.Options {
	return rules.Options{
		Length:           body.integer("length"),
		Alphabet:         body.text("alphabet"),
		AllowRepeats:     body.boolean("allow_repeats"),
		MaxGuesses:       body.integer("max_guesses"),
		Code:             body.text("code"),
		TimeLimitSeconds: body.integer("time_limit_seconds"),
		AllowHints:       body.boolean("allow_hints"),
		HardMode:         body.boolean("hard_mode"),
	}
}

func gameRequestOf(body object) play.GameRequest {
	return play.GameRequest{
		GameOptions: rules.GameOptions{Options: optionsOf(body), Daily: body.text("daily")},
		RequestID:   body.text("request_id"),
	}
}

func (s *server) createGame(c echo.Context) error {
	body, err := s.newGameBody.read(c)
	if err != nil {
		return err
	}
	game, err := s.Play.Start(c.Request().Context(), gameRequestOf(body))
	if err != nil {
		return err
	}
	return respondWithNewGame(c, game)
}

func (s *server) getGame(c echo.Context) error {
	game, err := s.Play.Game(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return respondWithGame(c, http.StatusOK, game)
}

func (s *server) deleteGame(c echo.Context) error {
	if err := s.Play.Delete(c.Request().Context(), pathID(c)); err != nil {
		return err
	}
	return respondWithNothing(c)
}

type guessRequest struct {
	Guess string
	Turn  int
}

func guessRequestOf(body object) guessRequest {
	request := guessRequest{Guess: *body.text("guess"), Turn: rules.NextTurn}
	if turn := body.integer("turn"); turn != nil {
		request.Turn = *turn
	}
	return request
}

func (s *server) playGuess(c echo.Context) error {
	body, err := s.newGuessBody.read(c)
	if err != nil {
		return err
	}
	request := guessRequestOf(body)
	answer, err := s.Play.Guess(c.Request().Context(), pathID(c), request.Guess, request.Turn)
	if err != nil {
		return err
	}
	return respond(c, http.StatusCreated, viewAnswer(answer))
}

func (s *server) resignGame(c echo.Context) error {
	game, err := s.Play.Resign(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return respondWithGame(c, http.StatusOK, game)
}

// pathID turns a malformed id into one that nothing has, so that it is refused at
// the same point as an unknown one.
func pathID(c echo.Context) uuid.UUID { return play.ParseID(c.Param("id")) }
