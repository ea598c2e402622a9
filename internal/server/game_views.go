package server

import (
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

type gameView struct {
	ID string `json:"id"`
	statusView
	settingsView
	Daily            rules.Date   `json:"daily,omitempty"`
	TimeLimitSeconds int          `json:"time_limit_seconds,omitempty"`
	Challenge        *roundView   `json:"challenge,omitempty"`
	RemainingGuesses int          `json:"remaining_guesses"`
	Guesses          [0]guessView `json:"guesses"` // a placeholder, which respondWithGame fills
	CreatedAt        string       `json:"created_at"`
	Deadline         string       `json:"deadline,omitempty"`
	EndedAt          string       `json:"ended_at,omitempty"`
	ExpiresAt        string       `json:"expires_at"`
}

// settingsView is what a game and a challenge both show of their settings.
type settingsView struct {
	Length       int    `json:"length"`
	Alphabet     string `json:"alphabet"`
	MaxGuesses   int    `json:"max_guesses"`
	AllowRepeats bool   `json:"allow_repeats"`
	AllowHints   bool   `json:"allow_hints"`
	HardMode     bool   `json:"hard_mode,omitempty"`
}

type roundView struct {
	ID      string     `json:"id"`
	Player  rules.Name `json:"player"`
	Round   int        `json:"round"`
	Rounds  int        `json:"rounds"`
	Waiting bool       `json:"waiting,omitempty"`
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
	terms := game.Terms()
	view := gameView{
		ID:               game.ID.String(),
		statusView:       viewStatus(game.Outcome(), game.Reveal()),
		settingsView:     viewSettings(game.Settings()),
		Daily:            terms.Daily,
		TimeLimitSeconds: terms.TimeLimit,
		RemainingGuesses: game.Remaining(),
		CreatedAt:        viewTime(game.CreatedAt),
		Deadline:         viewTime(terms.Deadline),
		EndedAt:          viewTime(game.EndedAt(game.ChangedAt)),
		ExpiresAt:        viewTime(game.ExpiresAt),
	}
	if round := game.Round; round != nil {
		view.Challenge = &roundView{
			ID:      round.Challenge.String(),
			Player:  game.Player,
			Round:   round.Number,
			Rounds:  round.Of,
			Waiting: game.Waiting,
		}
	}
	return view
}

func viewSettings(settings rules.Settings) settingsView {
	return settingsView{
		Length:       settings.Board.Length,
		Alphabet:     settings.Board.Alphabet,
		MaxGuesses:   settings.MaxGuesses,
		AllowRepeats: settings.Board.AllowRepeats,
		AllowHints:   !settings.NoHints,
		HardMode:     settings.HardMode,
	}
}

func viewAnswer(answer play.Answer) answerView {
	return answerView{
		guessView:        viewGuess(answer.Result),
		statusView:       viewStatus(answer.Outcome, answer.Code),
		RemainingGuesses: answer.Remaining,
	}
}

func viewGuess(result rules.Result) guessView {
	return guessView{
		Turn:  result.Turn,
		Guess: result.Guess,
		Keys:  result.Keys.String(),
		P:     result.Keys.Exact,
		V:     result.Keys.Misplaced,
	}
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
