package server

import (
	"github.com/google/uuid"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
)

type challengeView struct {
	ID      string `json:"id"`
	HostKey string `json:"host_key,omitempty"`
	Status  string `json:"status"`
	settingsView
	TimeLimitSeconds  int            `json:"time_limit_seconds,omitempty"`
	Rounds            int            `json:"rounds"`
	SameCodes         bool           `json:"same_codes"`
	*hostingView                     // nil unless it is hosted
	Standings         []standingView `json:"standings"`
	UnreadablePlayers int            `json:"unreadable_players,omitempty"`
	CreatedAt         string         `json:"created_at"`
	ClosesAt          string         `json:"closes_at"`
	ExpiresAt         string         `json:"expires_at"`
}

type hostingView struct {
	Hosted        bool   `json:"hosted"`
	WaitForStart  bool   `json:"wait_for_start"`
	Locked        bool   `json:"locked"`
	Waiting       bool   `json:"waiting"`
	StartsAt      string `json:"starts_at,omitempty"`
	NextChallenge string `json:"next_challenge,omitempty"`
}

// standingView has no keys: those of a rival who follows the hints give the code away.
type standingView struct {
	Rank   int        `json:"rank"`
	Player rules.Name `json:"player"`
	Score  int        `json:"score"`
	Wins   int        `json:"wins"`
	Round  int        `json:"round"`
	statusView
	Guesses  int    `json:"guesses"`
	Deadline string `json:"deadline,omitempty"`
	EndedAt  string `json:"ended_at,omitempty"`
}

func viewChallenge(challenge play.Challenge) challengeView {
	settings := challenge.Settings
	view := challengeView{
		ID:                challenge.ID.String(),
		Status:            "open",
		settingsView:      viewSettings(settings.Settings),
		TimeLimitSeconds:  settings.TimeLimit,
		Rounds:            settings.Rounds,
		SameCodes:         settings.SameCodes,
		Standings:         make([]standingView, len(challenge.Standings)),
		UnreadablePlayers: challenge.UnreadablePlayers,
		CreatedAt:         viewTime(challenge.CreatedAt),
		ClosesAt:          viewTime(challenge.ClosesAt),
		ExpiresAt:         viewTime(challenge.ExpiresAt),
	}
	if challenge.Closed {
		view.Status = "closed"
	}
	if settings.Hosted {
		view.hostingView = viewHosting(challenge)
	}
	for i, row := range challenge.Standings {
		view.Standings[i] = standingView{
			Rank:       row.Rank,
			Player:     row.Player,
			Score:      row.Score,
			Wins:       row.Wins,
			Round:      row.Round,
			statusView: viewStatusOfRound(row.Outcome, row.Missing),
			Guesses:    row.Guesses,
			Deadline:   viewTime(row.Deadline),
			EndedAt:    viewTime(row.EndedAt),
		}
	}
	return view
}

// viewStatusOfRound shows no code.
func viewStatusOfRound(outcome rules.Outcome, missing bool) statusView {
	if missing {
		return statusView{Status: "lost", EndReason: "missing"}
	}
	return viewStatus(outcome, "")
}

func viewHosting(challenge play.Challenge) *hostingView {
	hosting := challenge.Hosting
	view := &hostingView{
		Hosted:       true,
		WaitForStart: challenge.Settings.WaitForStart,
		Locked:       hosting.Locked,
		Waiting:      challenge.Waiting,
		StartsAt:     viewTime(hosting.StartsAt),
	}
	if hosting.NextChallenge != uuid.Nil {
		view.NextChallenge = hosting.NextChallenge.String()
	}
	return view
}
