package server

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

func (s *server) countRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		err := next(c)
		s.Metrics.Request(knownMethod(c.Request().Method), routeOf(c), c.Response().Status, time.Since(start))
		if err != nil {
			s.Metrics.RequestFailed(err)
		}
		return err
	}
}

// logRequests writes nothing that the client chose: paths hold ids, and a
// refusal's detail may quote a code or a name.
func (s *server) logRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		err := next(c)
		s.logRequest(c, start, err)
		return err
	}
}

func (s *server) logRequest(c echo.Context, start time.Time, err error) {
	ctx := c.Request().Context()
	level, details := assess(err)
	if !s.Logger.Enabled(ctx, level) {
		return
	}
	// Logger.LogAttrs would walk the stack for a source line that is never printed.
	record := slog.NewRecord(time.Now(), level, "request", 0)
	record.AddAttrs(
		slog.String("method", knownMethod(c.Request().Method)),
		slog.String("route", routeOf(c)),
		slog.Int("status", c.Response().Status),
		slog.Duration("duration", record.Time.Sub(start)),
	)
	record.AddAttrs(details...)
	_ = s.Logger.Handler().Handle(ctx, record)
}

// assess says how much a request's error matters, and what the log may say of it.
func assess(err error) (slog.Level, []slog.Attr) {
	if err == nil {
		return slog.LevelInfo, nil
	}
	if broken, ok := errors.AsType[brokenReply](err); ok {
		if network, ok := errors.AsType[*net.OpError](broken.cause); ok {
			// The client stalled or left. The inner error says which, without its address.
			return slog.LevelWarn, []slog.Attr{slog.String("error", brokenReply{network.Err}.Error())}
		}
		return slog.LevelError, []slog.Attr{slog.String("error", err.Error())}
	}
	refusal := problemFor(err)
	reason := slog.String("reason", refusal.Reason)
	switch refusal.Status {
	case http.StatusInternalServerError:
		return slog.LevelError, []slog.Attr{reason, slog.String("error", err.Error())}
	case http.StatusServiceUnavailable:
		return slog.LevelWarn, []slog.Attr{reason, slog.String("error", err.Error())}
	}
	return slog.LevelInfo, []slog.Attr{reason}
}

func knownMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut,
		http.MethodPatch, http.MethodDelete, http.MethodOptions:
		return method
	}
	return "other"
}

// routeOf returns the route's template, such as /games/:id.
func routeOf(c echo.Context) string {
	if c.Path() == "" {
		return "unknown"
	}
	return c.Path()
}
