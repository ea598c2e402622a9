package main

import (
	"bytes"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	maxPendingLog = 1 << 20               // bytes
	logPause      = 10 * time.Millisecond // between writes, so that each takes many lines
	logFlushLimit = 2 * time.Second       // at exit
)

func newLogger(cfg config, w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: cfg.logLevel}
	if cfg.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// logWriter never makes a request wait for the log. It drops the lines that its
// output cannot take, and says there how many as soon as it can.
type logWriter struct {
	out     io.Writer
	report  func(dropped int) []byte // the line that says so
	onDrop  func(lines int)
	wake    chan struct{}
	closing chan struct{}
	closed  chan struct{}

	mu      sync.Mutex
	pending []byte
	dropped int // lines that were dropped and not yet reported
}

func newLogWriter(cfg config, out io.Writer, onDrop func(lines int)) *logWriter {
	w := &logWriter{
		out:     out,
		onDrop:  onDrop,
		wake:    make(chan struct{}, 1),
		closing: make(chan struct{}),
		closed:  make(chan struct{}),
	}
	w.report = func(dropped int) []byte {
		var line bytes.Buffer
		newLogger(cfg, &line).Error("log lines were dropped", "count", dropped)
		return line.Bytes()
	}
	go w.run()
	return w
}

// Write takes one line, and never fails.
func (w *logWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	if len(w.pending)+len(line) <= maxPendingLog {
		w.pending = append(w.pending, line...)
	} else {
		w.dropped++
		w.onDrop(1)
	}
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
	return len(line), nil
}

// Close writes what is pending, unless the output is stuck.
func (w *logWriter) Close() {
	close(w.closing)
	select {
	case <-w.closed:
	case <-time.After(logFlushLimit):
	}
}

func (w *logWriter) run() {
	defer close(w.closed)
	var spare []byte
	for {
		select {
		case <-w.wake:
			spare = w.flush(spare)
			time.Sleep(logPause)
		case <-w.closing:
			w.flush(spare)
			return
		}
	}
}

// flush swaps the pending lines for a spare buffer and writes them. It returns the next spare.
func (w *logWriter) flush(spare []byte) []byte {
	w.mu.Lock()
	lines := w.pending
	dropped := w.dropped
	w.pending = spare[:0]
	w.dropped = 0
	w.mu.Unlock()

	batch := lines
	if dropped > 0 {
		batch = slices.Concat(lines, w.report(dropped))
	}
	if len(batch) == 0 {
		return lines
	}
	if written, err := w.out.Write(batch); err != nil {
		lost := bytes.Count(lines[min(written, len(lines)):], []byte("\n"))
		w.onDrop(lost)
		w.mu.Lock()
		w.dropped += dropped + lost
		w.mu.Unlock()
	}
	return lines
}
