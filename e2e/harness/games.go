package harness

import (
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"codebreaker/internal/play/playtest"
)

// Bodies of requests, and parts of them, that many tests use.
const (
	Code1234   = `{"code":"1234"}`
	Endless    = `{"code":"1234","max_guesses":10000}`
	HugeBoard  = `"length":10,"alphabet":"0123456789"`
	WrongGuess = `{"guess":"0000000000"}` // on the huge board
)

// NewGame returns the path of a new game.
func (c *Conn) NewGame(body string) string {
	return "/games/" + c.OK("POST", "/games", body).Answer().ID
}

// GuessBody leaves out a turn of 0.
func GuessBody(guess string, turn int) string {
	if turn == 0 {
		return `{"guess":"` + guess + `"}`
	}
	return fmt.Sprintf(`{"guess":"%s","turn":%d}`, guess, turn)
}

// GiveUp resigns a game, and returns its code.
func (c *Conn) GiveUp(game string) (code string) {
	return c.OK("POST", game+"/resign", "").Answer().Code
}

// Standing is a row of the standings.
type Standing = playtest.Row

// NewChallenge returns the path of a new challenge.
func (c *Conn) NewChallenge(body string) string {
	return "/challenges/" + c.OK("POST", "/challenges", body).Answer().ID
}

// JoinBody is the body of a join, with a new request_id.
func JoinBody(player string) string {
	return fmt.Sprintf(`{"player":%q,"request_id":%q}`, player, uuid.New())
}

// Join returns the path of a player's first game.
func (c *Conn) Join(challenge, player string) string {
	return "/games/" + c.OK("POST", challenge+"/games", JoinBody(player)).Answer().ID
}

// Next returns the path of the round after a game.
func (c *Conn) Next(game string) string {
	return "/games/" + c.OK("POST", game+"/next", "").Answer().ID
}

// Standings reads the standings of a challenge.
func (c *Conn) Standings(challenge string) []Standing {
	var decoded struct{ Standings []Standing }
	if err := json.Unmarshal(c.OK("GET", challenge, "").Body, &decoded); err != nil {
		panic(err)
	}
	return decoded.Standings
}
