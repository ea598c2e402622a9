package server

import (
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// optionsOf reads the fields that games and challenges share.
func optionsOf(body jsonbody.Object) rules.Options {
	return rules.Options{
		Length:           body.Integer("length"),
		Alphabet:         body.Text("alphabet"),
		AllowRepeats:     body.Boolean("allow_repeats"),
		MaxGuesses:       body.Integer("max_guesses"),
		Code:             body.Text("code"),
		TimeLimitSeconds: body.Integer("time_limit_seconds"),
		AllowHints:       body.Boolean("allow_hints"),
		HardMode:         body.Boolean("hard_mode"),
	}
}

func gameRequestOf(body jsonbody.Object) play.GameRequest {
	return play.GameRequest{
		GameOptions: rules.GameOptions{Options: optionsOf(body), Daily: body.Text("daily")},
		RequestID:   body.Text("request_id"),
	}
}

func (s *server) createGame(c echo.Context) error {
	body, err := readBody(c, s.newGameBody)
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

func guessRequestOf(body jsonbody.Object) guessRequest {
	request := guessRequest{Guess: *body.Text("guess"), Turn: rules.NextTurn}
	if turn := body.Integer("turn"); turn != nil {
		request.Turn = *turn
	}
	return request
}

func (s *server) playGuess(c echo.Context) error {
	body, err := readBody(c, s.newGuessBody)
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

func readBody(c echo.Context, schema jsonbody.Schema) (jsonbody.Object, error) {
	return schema.Read(c.Response().Writer, c.Request())
}

// pathID turns a malformed id into one that nothing has, so that it is refused at
// the same point as an unknown one.
func pathID(c echo.Context) uuid.UUID { return play.ParseID(c.Param("id")) }
