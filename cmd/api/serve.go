package main

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxHeaderBytes = 64 << 10

	// idleTimeout outlasts the 600 seconds for which Google's load balancers keep a
	// connection. If the server closed first, a request could be lost on the way.
	idleTimeout = 620 * time.Second
)

// serve answers requests until ctx ends, and then drains.
//
// Server.Shutdown alone drops a request that is on its way over an open
// connection. So serve first stops accepting, lets each reply close its
// connection, and shuts down only the connections that stay quiet.
func serve(
	ctx context.Context, listener net.Listener, handler http.Handler, limits timeouts, logger *slog.Logger,
) error {
	var draining atomic.Bool
	var connections sync.WaitGroup
	srv := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if draining.Load() {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, r)
		}),
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateClosed:
				connections.Done()
			}
		},
		ReadHeaderTimeout: limits.Read,
		ReadTimeout:       limits.Read,
		WriteTimeout:      limits.Write,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}

	stop := context.AfterFunc(ctx, func() { _ = listener.Close() })
	defer stop()
	err := srv.Serve(listener)
	if ctx.Err() == nil {
		return err
	}

	draining.Store(true)
	logger.Info("draining", "addr", listener.Addr().String())
	closed := make(chan struct{})
	go func() {
		connections.Wait()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(limits.DrainGrace):
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), limits.Write)
	defer cancel()
	if err := srv.Shutdown(deadline); err != nil {
		// Only a client can hold out this long, so the server has done nothing wrong.
		logger.Warn("closing the connections of clients that stall", "error", err)
		_ = srv.Close()
	}
	return nil
}
