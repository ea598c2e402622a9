package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilStopSignal returns a context that the first SIGINT, SIGTERM or SIGHUP ends.
// After that, a SIGINT or a SIGTERM ends the process at once.
func untilStopSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
		// A terminal that closes may send SIGHUP twice, so this channel goes on catching it.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	ctx, stopCatching := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stopCatching)
	return ctx
}
