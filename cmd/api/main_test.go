package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestVersionAndHelp(t *testing.T) {
	for flag, want := range map[string]string{"-version": "dev\n", "-h": "-max-memory-mb megabytes"} {
		var out strings.Builder
		if err := run(t.Context(), []string{flag}, nil, &out, io.Discard); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: %v\n%s", flag, err, &out)
		}
	}
}

func TestServeProbeAndDrain(t *testing.T) {
	defer func(usual timeouts) { defaultTimeouts = usual }(defaultTimeouts)
	defaultTimeouts = timeouts{Read: time.Hour, Write: time.Hour, DrainGrace: time.Hour, Healthcheck: time.Hour}
	ctx, stop := context.WithCancel(t.Context())
	logReader, logWriter := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- run(ctx, []string{"-addr", "127.0.0.1:0", "-log-format", "json"}, nil, io.Discard, logWriter)
	}()

	log := json.NewDecoder(logReader)
	var line struct{ Msg, URL, Store string }
	if err := log.Decode(&line); err != nil || line.Store != "memory" {
		t.Fatalf("first line %+v, %v", line, err)
	}
	announced, err := url.Parse(line.URL)
	if err != nil {
		t.Fatal(err)
	}
	draining := make(chan bool, 1)
	go func() {
		for log.Decode(&line) == nil {
			if line.Msg == "draining" {
				draining <- true
			}
		}
	}()
	t.Cleanup(func() { logReader.Close() })

	// The server accepts in order, so the probe also shows that this connection is in.
	conn, err := net.Dial("tcp", announced.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	healthcheck := []string{"-healthcheck", "-addr", announced.Host}
	if err := run(ctx, healthcheck, nil, io.Discard, io.Discard); err != nil {
		t.Errorf("probe of a running server: %v", err)
	}
	if err := run(ctx, []string{"-addr", announced.Host}, nil, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "-addr") {
		t.Errorf("second server on the same port: %v", err)
	}

	stop()
	<-draining
	if _, err := io.WriteString(conn, "POST /games HTTP/1.1\r\nHost: test\r\n\r\n"); err != nil {
		t.Fatal(err)
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil || response.StatusCode != http.StatusCreated || !response.Close {
		t.Errorf("request during the drain: %v, %v", response, err)
	}
	if err := <-done; err != nil {
		t.Error(err)
	}
	if err := run(t.Context(), healthcheck, nil, io.Discard, io.Discard); err == nil {
		t.Error("the probe passes with no server")
	}
}
