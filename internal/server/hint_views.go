package server

import (
	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

type hintView struct {
	Guess           rules.Code `json:"guess"`
	Candidates      int64      `json:"candidates"`
	Possible        bool       `json:"possible"`
	Optimal         bool       `json:"optimal"`
	ExpectedGuesses *float64   `json:"expected_guesses,omitempty"`
	WinProbability  *float64   `json:"win_probability,omitempty"`
}

type reviewView struct {
	Turns     []turnView `json:"turns"`
	Truncated bool       `json:"truncated"`
}

type turnView struct {
	Turn                int        `json:"turn"`
	Guess               rules.Code `json:"guess"`
	Keys                string     `json:"keys"`
	CandidatesBefore    int64      `json:"candidates_before"`
	CandidatesAfter     int64      `json:"candidates_after"`
	Possible            bool       `json:"possible"`
	BestGuess           rules.Code `json:"best_guess"`
	Cost                float64    `json:"cost"`
	Optimal             bool       `json:"optimal"`
	ExpectedGuesses     *float64   `json:"expected_guesses,omitempty"`
	BestExpectedGuesses *float64   `json:"best_expected_guesses,omitempty"`
	WinProbability      *float64   `json:"win_probability,omitempty"`
	BestWinProbability  *float64   `json:"best_win_probability,omitempty"`
}

func viewHint(hint play.Hint) hintView {
	view := hintView{
		Guess:      hint.Guess,
		Candidates: hint.Candidates,
		Possible:   hint.Possible,
		Optimal:    hint.Optimal,
	}
	if hint.Optimal {
		view.ExpectedGuesses = new(hint.Outlook.ExpectedGuesses())
		view.WinProbability = new(hint.Outlook.WinProbability())
	}
	return view
}

func viewReview(review play.Review) reviewView {
	view := reviewView{Turns: make([]turnView, len(review.Turns)), Truncated: review.Truncated}
	for i, turn := range review.Turns {
		t := turnView{
			Turn:             i + 1,
			Guess:            turn.Guess,
			Keys:             turn.Keys.String(),
			CandidatesBefore: turn.CandidatesBefore,
			CandidatesAfter:  turn.CandidatesAfter,
			Possible:         turn.Possible,
			BestGuess:        turn.BestGuess,
			Cost:             turn.Cost,
			Optimal:          turn.Optimal,
		}
		if turn.Optimal {
			t.ExpectedGuesses = new(turn.Played.ExpectedGuesses())
			t.BestExpectedGuesses = new(turn.Best.ExpectedGuesses())
			t.WinProbability = new(turn.Played.WinProbability())
			t.BestWinProbability = new(turn.Best.WinProbability())
		}
		view.Turns[i] = t
	}
	return view
}
