package server

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"codebreaker/internal/play"
	"codebreaker/internal/rules"
	"codebreaker/internal/web"
)

func challengeRequestOf(body object) play.ChallengeRequest {
	return play.ChallengeRequest{
		ChallengeOptions: rules.ChallengeOptions{
			Options:     optionsOf(body),
			Rounds:      body.integer("rounds"),
			SameCodes:   body.boolean("same_codes"),
			OpenSeconds: body.integer("open_seconds"),
		},
		RequestID: body.text("request_id"),
	}
}

func (s *server) openChallenge(c echo.Context) error {
	body, err := s.newChallengeBody.read(c)
	if err != nil {
		return err
	}
	challenge, err := s.Play.Open(c.Request().Context(), challengeRequestOf(body))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, "/challenges/"+challenge.ID.String())
	return respond(c, http.StatusCreated, viewChallenge(challenge))
}

func (s *server) getChallenge(c echo.Context) error {
	reply, err := s.standings.read(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	header.Set(echo.HeaderCacheControl, "private, no-cache")
	header.Set(echo.HeaderVary, echo.HeaderOrigin)
	header.Set("ETag", reply.etag)
	web.ServeUnlessCurrent(c.Response(), c.Request(), reply.body)
	return nil
}

// encodedReply is made once for all who poll at the same time.
type encodedReply struct {
	body []byte
	etag string
}

func (s *server) encodeChallenge(ctx context.Context, id uuid.UUID) (encodedReply, error) {
	challenge, err := s.Play.Standings(ctx, id)
	if err != nil {
		return encodedReply{}, err
	}
	body, err := json.Marshal(viewChallenge(challenge))
	digest := sha256.Sum256(body)
	return encodedReply{body: append(body, '\n'), etag: fmt.Sprintf(`"%x"`, digest[:16])}, err
}

func joinRequestOf(body object) play.JoinRequest {
	return play.JoinRequest{Player: *body.text("player"), RequestID: body.text("request_id")}
}

func (s *server) joinChallenge(c echo.Context) error {
	body, err := s.joinBody.read(c)
	if err != nil {
		return err
	}
	game, err := s.Play.Join(c.Request().Context(), pathID(c), joinRequestOf(body))
	if err != nil {
		return err
	}
	return respondWithNewGame(c, game)
}

func (s *server) startNextRound(c echo.Context) error {
	game, err := s.Play.Next(c.Request().Context(), pathID(c))
	if err != nil {
		return err
	}
	return respondWithNewGame(c, game)
}
