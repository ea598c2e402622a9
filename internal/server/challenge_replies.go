package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime"
	"weak"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"codebreaker/internal/play"
	"codebreaker/internal/web"
)

// encodedReply is a challenge as JSON, which may be 300 KB.
type encodedReply struct {
	json []byte
	body web.Body
}

// replyCache lets all clients that get equal standings share one copy, and one run
// of gzip. Its pointers are weak, so a reply is freed once no client is being sent it.
type replyCache struct {
	byETag *lru.Cache[string, weak.Pointer[encodedReply]]
}

func newReplyCache() replyCache {
	const size = 4096
	byETag, _ := lru.New[string, weak.Pointer[encodedReply]](size) // fails only for a size below 1
	return replyCache{byETag}
}

func (r replyCache) encode(challenge play.Challenge) (*encodedReply, error) {
	var encoded bytes.Buffer
	if err := json.NewEncoder(&encoded).Encode(viewChallenge(challenge)); err != nil {
		return nil, err
	}
	digest := sha256.Sum256(encoded.Bytes())
	etag := fmt.Sprintf(`W/"%x"`, digest[:16]) // weak, since the gzipped reply has it too
	cached, _ := r.byETag.Get(etag)
	reply := cached.Value()
	if reply == nil {
		reply = &encodedReply{json: encoded.Bytes(), body: web.NewBody(encoded.Bytes(), etag)}
		r.byETag.Add(etag, weak.Make(reply))
	}
	return reply, nil
}

func (s *server) readStandings(ctx context.Context, id uuid.UUID) (*encodedReply, error) {
	challenge, err := s.Play.Standings(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.replies.encode(challenge)
}

// serve answers a client that polls.
func (r *encodedReply) serve(c echo.Context) error {
	defer runtime.KeepAlive(r) // in the cache, for as long as this client reads
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	header.Set(echo.HeaderCacheControl, "private, no-cache")
	header.Set(echo.HeaderVary, echo.HeaderOrigin)
	return r.body.Serve(c.Response(), c.Request())
}

// respondWithChallenge answers a write with the encoded reply that other clients share.
func (s *server) respondWithChallenge(c echo.Context, status int, challenge play.Challenge) error {
	reply, err := s.replies.encode(challenge)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(reply)
	_, err = beginReply(c, status, jsonType).Write(reply.json)
	return err
}
