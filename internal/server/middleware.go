package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"codebreaker/internal/panics"
)

// statusClientGone is nginx's status for a client that hung up before its answer.
const statusClientGone = 499

// brokenReply is an error that came after the headers had gone out.
type brokenReply struct{ cause error }

func (e brokenReply) Error() string { return "the reply broke off: " + e.cause.Error() }

// abortBrokenReplies closes the connection, so that half a reply cannot pass for
// a whole one. It is the outermost middleware, and so sees every error last.
func abortBrokenReplies(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if _, broken := errors.AsType[brokenReply](next(c)); broken {
			panic(http.ErrAbortHandler)
		}
		return nil
	}
}

// answerErrors sends the reply for an error, and passes the error on to be counted and logged.
func answerErrors(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := next(c)
		switch {
		case err == nil:
			return nil
		case c.Response().Committed:
			return brokenReply{err}
		case errors.Is(err, context.Canceled):
			c.Response().WriteHeader(statusClientGone)
			return nil
		default:
			problemFor(err).send(c)
			return err
		}
	}
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer recoverInto(&err)
		return next(c)
	}
}

// recoverInto, when deferred, turns a panic into an error.
func recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = panics.Error(value)
	}
}

// ignoreSpareSlashes drops a trailing slash, and the second one that a base URL with a slash puts at the start.
func ignoreSpareSlashes(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		url := c.Request().URL
		url.Path = withoutSpareSlashes(url.Path)
		url.RawPath = withoutSpareSlashes(url.RawPath)
		return next(c)
	}
}

func withoutSpareSlashes(path string) string {
	for strings.HasPrefix(path, "//") {
		path = path[1:]
	}
	if path == "/" {
		return path
	}
	return strings.TrimSuffix(path, "/")
}

func cors(origins []string) echo.MiddlewareFunc {
	withCORS := middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOrigins:  origins,
		AllowMethods:  []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPatch, http.MethodDelete},
		ExposeHeaders: []string{echo.HeaderLocation, echo.HeaderRetryAfter, "ETag", "Date"},
		MaxAge:        int((24 * time.Hour).Seconds()),
	})
	// Echo builds this chain anew for each request, so a Skipper would still cost a copy of the settings.
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if c.Request().Header[echo.HeaderOrigin] == nil {
				return next(c) // such a reply needs no Vary: Origin, unless a cache may keep it
			}
			return withCORS(next)(c)
		}
	}
}
