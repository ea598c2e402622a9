// Package server is the HTTP interface that api/openapi.yaml describes. Each
// handler decodes a request, calls package play once, and responds. It is the
// only package that knows Echo.
package server

import (
	"log/slog"
	"net"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"codebreaker/api"
	"codebreaker/internal/jsonbody"
	"codebreaker/internal/metrics"
	"codebreaker/internal/play"
)

// Config is what the server is made from.
type Config struct {
	Play           *play.Service
	Logger         *slog.Logger
	Version        string
	CORSOrigins    []string         // none turns CORS off
	Metrics        *metrics.Metrics // may be nil
	RateLimit      float64          // requests a second for each client; 0 is no limit
	CreateLimit    int              // what each client may start in an hour; 0 is no limit
	TrustedProxies []*net.IPNet
}

type server struct {
	Config
	newGameBody, newGuessBody, positionBody jsonbody.Schema
	newChallengeBody, joinBody, changeBody  jsonbody.Schema
	qrBody                                  jsonbody.Schema
	standings                               *sharedReads
	replies                                 replyCache
}

// loadSpec parses the spec once for all servers, which only read it.
var loadSpec = sync.OnceValues(api.Load)

// New returns the handler of every route.
func New(config Config) (http.Handler, error) {
	spec, err := loadSpec()
	if err != nil {
		return nil, err
	}
	s := &server{
		Config:           config,
		newGameBody:      jsonbody.SchemaOf(spec.Paths.Value("/games").Post),
		newGuessBody:     jsonbody.SchemaOf(spec.Paths.Value("/games/{id}/guesses").Post),
		positionBody:     jsonbody.SchemaOf(spec.Paths.Value("/hints").Post),
		newChallengeBody: jsonbody.SchemaOf(spec.Paths.Value("/challenges").Post),
		joinBody:         jsonbody.SchemaOf(spec.Paths.Value("/challenges/{id}/games").Post),
		changeBody:       jsonbody.SchemaOf(spec.Paths.Value("/challenges/{id}").Patch),
		qrBody:           jsonbody.SchemaOf(spec.Paths.Value("/qr.svg").Post),
		replies:          newReplyCache(),
	}
	s.standings = newSharedReads(s.readStandings)

	e := echo.New()
	e.Pre(abortBrokenReplies, s.logRequests)
	if s.Metrics != nil {
		e.Pre(s.countRequests)
	}
	e.Pre(answerErrors, recoverPanics, ignoreSpareSlashes)
	if len(s.CORSOrigins) > 0 {
		e.Pre(cors(s.CORSOrigins))
	}
	if s.RateLimit > 0 {
		e.Use(s.limitRequests()) // after routing, so that a refusal is logged under its route
	}

	r := router{e}
	limitCreates := s.limitCreates()
	r.POST("/games", limitCreates(s.createGame))
	r.get("/games/:id", s.getGame)
	r.DELETE("/games/:id", s.deleteGame)
	r.POST("/games/:id/guesses", s.playGuess)
	r.POST("/games/:id/resign", s.resignGame)

	r.POST("/challenges", limitCreates(s.openChallenge))
	r.get("/challenges/:id", s.getChallenge)
	r.POST("/challenges/:id/games", limitCreates(s.joinChallenge))
	r.POST("/games/:id/next", limitCreates(s.startNextRound))

	r.PATCH("/challenges/:id", s.changeChallenge)
	r.DELETE("/challenges/:id", s.deleteChallenge)
	r.get("/challenges/:id/games", s.listPlayerGames)
	r.DELETE("/challenges/:id/games", s.removePlayer)

	r.get("/games/:id/hint", s.needsHints(s.getHint))
	r.get("/games/:id/review", s.needsHints(s.getReview))
	r.POST("/hints", s.needsHints(s.postHint))

	r.get("/qr.svg", getQRCode)
	r.POST("/qr.svg", s.postQRCode)
	r.get("/healthz", s.getHealth)
	r.get("/readyz", s.getReadiness)
	return e, r.addFiles(spec)
}

type router struct{ *echo.Echo }

// get adds a route for GET and HEAD.
func (r router) get(path string, handler echo.HandlerFunc) {
	r.Match([]string{http.MethodGet, http.MethodHead}, path, handler)
}
