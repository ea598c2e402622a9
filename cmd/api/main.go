// Command api serves Code Breaker.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"golang.org/x/sync/errgroup"

	"codebreaker/internal/coach"
	"codebreaker/internal/metrics"
	"codebreaker/internal/play"
	"codebreaker/internal/server"
	"codebreaker/internal/store"
)

// version is stamped by the Makefile and the Dockerfile.
var version string

// currentVersion is the stamped version, or else the one that Go recorded in the build.
func currentVersion() string {
	if version != "" {
		return version
	}
	info, found := debug.ReadBuildInfo()
	if !found || info.Main.Version == "(devel)" {
		return "dev"
	}
	return cmp.Or(info.Main.Version, "dev")
}

func main() {
	signal.Ignore(syscall.SIGPIPE) // or a closed standard error would end the process
	if os.Getenv("GOGC") == "" {
		keepHeapFloor()
	}
	ctx := untilStopSignal()
	if err := run(ctx, os.Args[1:], environmentOf(os.Environ()), os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends and the requests in flight are answered, or until the store breaks.
func run(ctx context.Context, args []string, env environment, stdout, stderr io.Writer) error {
	cfg, err := parseConfig(args, env, stdout)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil
	case err != nil:
		return err
	case cfg.showVersion:
		_, err := fmt.Fprintln(stdout, currentVersion())
		return err
	case cfg.healthcheck:
		return probe(ctx, cfg.addr, cfg.timeouts.Healthcheck)
	}

	games, err := openStore(ctx, cfg)
	if err != nil {
		return fmt.Errorf("-store: %w", err)
	}
	err = serveGames(ctx, cfg, games, stderr)
	if closer, ok := games.(io.Closer); ok {
		if closeErr := closer.Close(); closeErr != nil {
			return fmt.Errorf("-store: %w", closeErr)
		}
	}
	return err
}

// serveGames runs the API and, if asked, the metrics beside it.
func serveGames(ctx context.Context, cfg config, games store.Store, stderr io.Writer) error {
	listener, err := listen("-addr", cfg.addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	var counted *metrics.Metrics
	var metricsListener net.Listener
	if cfg.metricsAddr != "" {
		if metricsListener, err = listen("-metrics-addr", cfg.metricsAddr); err != nil {
			return err
		}
		defer metricsListener.Close()
		counted = metrics.New(games)
	}
	log := newLogWriter(cfg, stderr, counted.LogLinesDropped)
	defer log.Close()
	logger := newLogger(cfg, log)

	handler, err := newHandler(cfg, games, counted, logger)
	if err != nil {
		return err
	}

	logStart(logger, cfg, listener, games)
	broken := startStore(games, cfg, logger)
	servers, ctx := errgroup.WithContext(ctx)
	servers.Go(func() error { return serve(ctx, listener, handler, cfg.timeouts, logger) })
	if counted != nil {
		logger.Info("serving metrics", "url", localURL(metricsListener.Addr().String())+"/metrics")
		servers.Go(func() error { return serve(ctx, metricsListener, counted.Handler(), cfg.timeouts, logger) })
	}
	drained := make(chan error, 1)
	go func() {
		<-ctx.Done()
		announceStop(cfg, logger)
		drained <- servers.Wait()
	}()
	select {
	case err := <-drained:
		stopStore(games, cfg, logger)
		return err
	case <-broken:
		return nil // at once, since requests may hang in the store. Its Close says why
	}
}

func newHandler(cfg config, games store.Store, counted *metrics.Metrics, logger *slog.Logger) (http.Handler, error) {
	var hints *coach.Coach
	if cfg.hints {
		cores := max(1, runtime.GOMAXPROCS(0)-1) // one core stays free for play
		hints = coach.New(cores, cfg.timeouts.Coach)
	}
	service := play.New(play.Config{
		Store:   games,
		TTL:     cfg.ttl,
		Coach:   hints,
		Metrics: counted,
		Logger:  logger,
	})
	return server.New(server.Config{
		Play:           service,
		Logger:         logger,
		Version:        currentVersion(),
		CORSOrigins:    cfg.corsOrigins,
		Metrics:        counted,
		RateLimit:      cfg.rateLimit,
		CreateLimit:    cfg.createLimit,
		TrustedProxies: cfg.trustedProxies,
	})
}

func logStart(logger *slog.Logger, cfg config, listener net.Listener, games store.Store) {
	attrs := urlAttrs(listener.Addr().String())
	attrs = append(attrs, storeAttrs(games)...)
	attrs = append(attrs, "version", currentVersion())
	logger.Info("Code Breaker is listening", attrs...)
	for _, warning := range cfg.warnings {
		logger.Warn(warning)
	}
}

func listen(flagName, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flagName)
	}
	return listener, nil
}
