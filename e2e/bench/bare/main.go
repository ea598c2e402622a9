// Command bare is the benchmarks' yardstick: Echo answering the game's routes
// with constant JSON.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"
	"os/signal"
	"syscall"

	"github.com/labstack/echo/v4"
)

func main() {
	addr := flag.String("addr", "localhost:8080", "listen address")
	flag.Parse()

	reply := []byte(`{"id":"0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90","status":"in_progress"}`)
	constant := func(c echo.Context) error { return c.JSONBlob(http.StatusOK, reply) }
	e := echo.New()
	e.POST("/games", constant)
	e.POST("/games/:id/guesses", constant)
	e.GET("/games/:id", constant)
	e.GET("/healthz", constant)

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	go func() { log.Fatal(http.ListenAndServe(*addr, e)) }()
	<-ctx.Done()
}
