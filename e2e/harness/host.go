package harness

import (
	"encoding/json"
	"net/url"
)

// Host sends its key with each request.
type Host struct {
	Conn           *Conn
	Challenge, Key string
}

// Host opens a hosted challenge with some more fields.
func (c *Conn) Host(fields string) Host {
	opened := c.OK("POST", "/challenges", `{"hosted":true,`+fields+`}`).Hosted()
	return Host{c, "/challenges/" + opened.ID, opened.HostKey}
}

// HostedChallenge has the fields of a challenge that these tests read.
type HostedChallenge struct {
	ID, Status      string
	HostKey         string `json:"host_key"`
	StartsAt        string `json:"starts_at"`
	NextChallenge   string `json:"next_challenge"`
	Locked, Waiting bool
}

// Hosted decodes a reply that must be a challenge.
func (r Reply) Hosted() (challenge HostedChallenge) {
	if err := json.Unmarshal(r.Succeeded().Body, &challenge); err != nil {
		panic(err)
	}
	return challenge
}

// Over returns the same host on another connection.
func (h Host) Over(c *Conn) Host { return Host{c, h.Challenge, h.Key} }

// Do sends a request to the challenge's path, or one below it.
func (h Host) Do(method, subpath, body string) (Reply, error) {
	return h.Conn.Do(method, h.Challenge+subpath, body, "Host-Key: "+h.Key)
}

// Change sends a PATCH that must succeed.
func (h Host) Change(body string) HostedChallenge { return must(h.Do("PATCH", "", body)).Hosted() }

// GamesOf is the path of a player's games, below that of the challenge.
func GamesOf(player string) string { return "/games?player=" + url.QueryEscape(player) }

// Remove removes a player who must be there.
func (h Host) Remove(player string) { must(h.Do("DELETE", GamesOf(player), "")).Succeeded() }
