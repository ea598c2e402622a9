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

type gameView struct {
	ID string `json:"id"`
	statusView
	Length           int          `json:"length"`
	Alphabet         string       `json:"alphabet"`
	MaxGuesses       int          `json:"max_guesses"`
	AllowRepeats     bool         `json:"allow_repeats"`
	AllowHints       *bool        `json:"allow_hints,omitempty"`
	Daily            rules.Date   `json:"daily,omitempty"`
	TimeLimitSeconds int          `json:"time_limit_seconds,omitempty"`
	Challenge        *roundView   `json:"challenge,omitempty"`
	RemainingGuesses int          `json:"remaining_guesses"`
	Guesses          [0]guessView `json:"guesses"` // respondWithGame writes them into this gap
	CreatedAt        string       `json:"created_at"`
	Deadline         string       `json:"deadline,omitempty"`
	EndedAt          string       `json:"ended_at,omitempty"`
	ExpiresAt        string       `json:"expires_at"`
}

type roundView struct {
	ID     string     `json:"id"`
	Player rules.Name `json:"player"`
	Round  int        `json:"round"`
	Rounds int        `json:"rounds"`
}

type statusView struct {
	Status    string     `json:"status"`
	EndReason string     `json:"end_reason,omitempty"`
	Code      rules.Code `json:"code,omitempty"`
}

type guessView struct {
	Turn  int        `json:"turn"`
	Guess rules.Code `json:"guess"`
	Keys  string     `json:"keys"`
	P     int        `json:"p"`
	V     int        `json:"v"`
}

type answerView struct {
	guessView
	statusView
	RemainingGuesses int `json:"remaining_guesses"`
}

func viewGame(game play.Game) gameView {
	board, terms := game.Board(), game.Terms()
	view := gameView{
		ID:               game.ID.String(),
		statusView:       viewStatus(game.Outcome(), game.Reveal()),
		Length:           board.Length,
		Alphabet:         board.Alphabet,
		MaxGuesses:       game.MaxGuesses(),
		AllowRepeats:     board.AllowRepeats,
		Daily:            terms.Daily,
		TimeLimitSeconds: terms.TimeLimit,
		RemainingGuesses: game.Remaining(),
		CreatedAt:        viewTime(game.CreatedAt),
		ExpiresAt:        viewTime(game.ExpiresAt),
	}
	if terms.NoHints {
		view.AllowHints = new(false)
	}
	if !terms.Deadline.IsZero() {
		view.Deadline = viewTime(terms.Deadline)
	}
	if round := game.Round; round != nil {
		view.Challenge = &roundView{ID: round.Challenge.String(), Player: round.Player, Round: round.Number, Rounds: round.Of}
	}
	if game.Outcome() == rules.TimedOut {
		view.EndedAt = view.Deadline // however much later that was noticed
	} else if game.Over() {
		view.EndedAt = viewTime(game.ChangedAt)
	}
	return view
}

func viewAnswer(answer play.Answer) answerView {
	return answerView{viewGuess(answer.Result), viewStatus(answer.Outcome, answer.Code), answer.Remaining}
}

func viewGuess(result rules.Result) guessView {
	return guessView{result.Turn, result.Guess, result.Keys.String(), result.Keys.Exact, result.Keys.Misplaced}
}

func viewStatus(outcome rules.Outcome, revealed rules.Code) statusView {
	switch outcome {
	case rules.InProgress:
		return statusView{Status: "in_progress"}
	case rules.Solved:
		return statusView{Status: "won", EndReason: outcome.String(), Code: revealed}
	}
	return statusView{Status: "lost", EndReason: outcome.String(), Code: revealed}
}

func respondWithNewGame(c echo.Context, game play.Game) error {
	c.Response().Header().Set(echo.HeaderLocation, "/games/"+game.ID.String())
	return respondWithGame(c, http.StatusCreated, game)
}

// respondWithGame never holds the whole reply, which may be 600 KB, so a client
// that does not read ties up little memory.
func respondWithGame(c echo.Context, status int, game play.Game) error {
	frame, err := json.Marshal(viewGame(game))
	if err != nil {
		return err
	}
	const opening = `"guesses":[`
	gap := bytes.Index(frame, []byte(opening)) + len(opening)

	w := beginReply(c, status, jsonType)
	if _, err := w.Write(frame[:gap]); err != nil {
		return err
	}
	if err := writeGuesses(w, game.History); err != nil {
		return err
	}
	_, err = w.Write(append(frame[gap:], '\n'))
	return err
}

// writeGuesses writes the items of a JSON array, a batch at a time.
func writeGuesses(w io.Writer, history rules.History) error {
	const batchSize = 100
	batch := make([]guessView, 0, min(batchSize, history.Len()))
	for turn := 1; turn <= history.Len(); turn++ {
		batch = append(batch, viewGuess(history.Result(turn)))
		isLast := turn == history.Len()
		if len(batch) < batchSize && !isLast {
			continue
		}
		array, err := json.Marshal(batch)
		if err != nil {
			return err
		}
		items := array[1 : len(array)-1]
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
