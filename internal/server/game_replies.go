package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

func respondWithNewGame(c echo.Context, game play.Game) error {
	c.Response().Header().Set(echo.HeaderLocation, "/games/"+game.ID.String())
	return respondWithGame(c, http.StatusCreated, game)
}

// respondWithGame streams the history. A whole reply may be 600 KB, and would stay
// in memory for as long as a slow client takes to read it. So the game is encoded
// with an empty list of guesses, and the guesses are written between its brackets.
func respondWithGame(c echo.Context, status int, game play.Game) error {
	withoutGuesses, err := json.Marshal(viewGame(game))
	if err != nil {
		return err
	}
	const listStart = `"guesses":[` // no name can hold this, since its quotes would be escaped
	inList := bytes.Index(withoutGuesses, []byte(listStart)) + len(listStart)

	w := beginReply(c, status, jsonType)
	if _, err := w.Write(withoutGuesses[:inList]); err != nil {
		return err
	}
	if err := writeGuesses(w, game.History); err != nil {
		return err
	}
	_, err = w.Write(append(withoutGuesses[inList:], '\n'))
	return err
}

// writeGuesses writes the guesses as JSON, with commas between and no brackets around.
func writeGuesses(w io.Writer, history rules.History) error {
	const batchSize = 100
	batch := make([]guessView, 0, min(batchSize, history.Len()))
	for turn := 1; turn <= history.Len(); turn++ {
		batch = append(batch, viewGuess(history.Result(turn)))
		isLast := turn == history.Len()
		if len(batch) < batchSize && !isLast {
			continue
		}
		list, err := json.Marshal(batch)
		if err != nil {
			return err
		}
		items := list[1 : len(list)-1]
		if !isLast {
			items = append(items, ',')
		}
		if _, err := w.Write(items); err != nil {
			return err
		}
		batch = batch[:0]
	}
	return nil
}
