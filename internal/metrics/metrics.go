// Package metrics counts what the server does, for Prometheus. Every label
// takes its value from a fixed list, never from a request.
package metrics

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Metrics are one server's figures. A nil *Metrics counts nothing.
type Metrics struct {
	registry     *prometheus.Registry
	requests     *prometheus.HistogramVec
	gamesStarted prometheus.Counter
	challenges   prometheus.Counter
	joins        prometheus.Counter
	gamesEnded   *prometheus.CounterVec
	storeErrors  *prometheus.CounterVec
	droppedLines prometheus.Counter
}

var storeFaults = map[string]error{"full": store.ErrFull, "unavailable": store.ErrUnavailable, "unreadable": store.ErrUnreadable}

// New returns the metrics of a server with the given store.
func New(games store.Store) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(prometheus.WrapRegistererWithPrefix("codebreaker_", registry))

	if budgeted, ok := games.(store.Budgeted); ok {
		kind := games.Kind()
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: kind + "_store_games", Help: "Games in the " + kind + " store."},
			func() float64 { return float64(budgeted.Games()) })
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: kind + "_store_bytes", Help: "Bytes counted against the " + kind + " store's budget."},
			func() float64 { return float64(budgeted.Bytes()) })
	}
	if backedUp, ok := games.(interface{ LastBackup() time.Time }); ok {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: games.Kind() + "_store_last_backup_timestamp_seconds", Help: "The time of the newest backup, or 0."},
			func() float64 { return float64(max(0, backedUp.LastBackup().Unix())) })
	}
	m := &Metrics{
		registry: registry,
		requests: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "http_request_duration_seconds", Help: "Requests, and the time that they took.",
			Buckets: []float64{.0001, .00025, .001, .0025, .01, .025, .1, .25, 1, 2.5, 10},
		}, []string{"method", "route", "status"}),
		gamesStarted: add.NewCounter(prometheus.CounterOpts{Name: "games_started_total", Help: "Games started."}),
		challenges:   add.NewCounter(prometheus.CounterOpts{Name: "challenges_opened_total", Help: "Challenges opened."}),
		joins:        add.NewCounter(prometheus.CounterOpts{Name: "challenge_joins_total", Help: "Players who joined a challenge."}),
		gamesEnded:   add.NewCounterVec(prometheus.CounterOpts{Name: "games_ended_total", Help: "Games ended."}, []string{"reason"}),
		storeErrors:  add.NewCounterVec(prometheus.CounterOpts{Name: "store_errors_total", Help: "Requests that the store failed."}, []string{"reason"}),
		droppedLines: add.NewCounter(prometheus.CounterOpts{Name: "log_lines_dropped_total", Help: "Log lines that could not be written."}),
	}
	// A counter that first appears at 1 shows no increase, so an alert would miss it.
	for _, outcome := range rules.Endings {
		m.gamesEnded.WithLabelValues(outcome.String())
	}
	for reason := range storeFaults {
		m.storeErrors.WithLabelValues(reason)
	}
	return m
}

// Handler serves /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// Request counts an answered request under its route's template.
func (m *Metrics) Request(method, route string, status int, elapsed time.Duration) {
	if m != nil {
		m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Observe(elapsed.Seconds())
	}
}

// GameStarted counts a new game.
func (m *Metrics) GameStarted() {
	if m != nil {
		m.gamesStarted.Inc()
	}
}

// ChallengeOpened counts a new challenge.
func (m *Metrics) ChallengeOpened() {
	if m != nil {
		m.challenges.Inc()
	}
}

// PlayerJoined counts a new seat in a challenge.
func (m *Metrics) PlayerJoined() {
	if m != nil {
		m.joins.Inc()
	}
}

// GameEnded counts the end of a game.
func (m *Metrics) GameEnded(outcome rules.Outcome) {
	if m != nil {
		m.gamesEnded.WithLabelValues(outcome.String()).Inc()
	}
}

// RequestFailed counts a request's error, if it came from the store.
func (m *Metrics) RequestFailed(err error) {
	for reason, fault := range storeFaults {
		if m != nil && errors.Is(err, fault) {
			m.storeErrors.WithLabelValues(reason).Inc()
		}
	}
}

// LogLinesDropped counts lines that never reached the log.
func (m *Metrics) LogLinesDropped(lines int) {
	if m != nil {
		m.droppedLines.Add(float64(lines))
	}
}
