package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

// needsHints refuses before the request is read, since no request could succeed.
func (s *server) needsHints(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.Play.HintsOn() {
			return play.ErrHintsOff
		}
		return next(c)
	}
}

func (s *server) solverClientOf(c echo.Context) play.Client {
	return play.Client(s.clientOf(c.Request()).String())
}

func (s *server) getHint(c echo.Context) error {
	hint, err := s.Play.Hint(c.Request().Context(), s.solverClientOf(c), pathID(c))
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewHint(hint))
}

func (s *server) getReview(c echo.Context) error {
	review, err := s.Play.Review(c.Request().Context(), s.solverClientOf(c), pathID(c))
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewReview(review))
}

func (s *server) postHint(c echo.Context) error {
	body, err := readBody(c, s.positionBody)
	if err != nil {
		return err
	}
	position, err := positionRequestOf(body).position()
	if err != nil {
		return err
	}
	hint, err := s.Play.HintFor(c.Request().Context(), s.solverClientOf(c), position)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewHint(hint))
}

type positionRequest struct {
	Length           *int
	Alphabet         *string
	AllowRepeats     *bool
	RemainingGuesses *int
	HardMode         *bool
	Guesses          []clueRequest
}

type clueRequest struct {
	Guess, Keys string
	Turn        *int // unused; it is there so that a game's guesses can be sent as they are
	P, V        *int
}

func positionRequestOf(body jsonbody.Object) positionRequest {
	request := positionRequest{
		Length:           body.Integer("length"),
		Alphabet:         body.Text("alphabet"),
		AllowRepeats:     body.Boolean("allow_repeats"),
		RemainingGuesses: body.Integer("remaining_guesses"),
		HardMode:         body.Boolean("hard_mode"),
	}
	for _, entry := range body.Objects("guesses") {
		request.Guesses = append(request.Guesses, clueRequest{
			Guess: *entry.Text("guess"),
			Keys:  *entry.Text("keys"),
			Turn:  entry.Integer("turn"),
			P:     entry.Integer("p"),
			V:     entry.Integer("v"),
		})
	}
	return request
}

func (r positionRequest) position() (play.Position, error) {
	options := rules.Options{Length: r.Length, Alphabet: r.Alphabet, AllowRepeats: r.AllowRepeats}
	board, err := options.Board()
	if err != nil {
		return play.Position{}, err
	}
	position := play.Position{Board: board, Left: r.RemainingGuesses, HardMode: r.HardMode != nil && *r.HardMode}
	for i, entry := range r.Guesses {
		clue, err := entry.clue(board)
		if wrong, ok := errors.AsType[*rules.FieldError](err); ok {
			wrong.Field = fmt.Sprintf("guesses[%d].%s", i, wrong.Field)
		}
		if err != nil {
			return play.Position{}, err
		}
		position.Clues = append(position.Clues, clue)
	}
	return position, nil
}

func (r clueRequest) clue(board rules.Board) (clue rules.Clue, err error) {
	if clue.Guess, err = board.ParseGuess(r.Guess); err != nil {
		return clue, err
	}
	if clue.Keys, err = board.ParseKeys(r.Keys); err != nil {
		return clue, err
	}
	return clue, cmp.Or(checkCount("p", r.P, clue.Keys.Exact), checkCount("v", r.V, clue.Keys.Misplaced))
}

func checkCount(letter string, sent *int, inKeys int) error {
	if sent != nil && *sent != inKeys {
		problem := fmt.Sprintf("is %d, but keys has %d of that letter; correct one of them", *sent, inKeys)
		return &rules.FieldError{Field: letter, Problem: problem}
	}
	return nil
}
