package harness

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// Proxy stands before the API, so that a test can intercept requests.
type Proxy struct {
	URL       string
	Upstream  http.Handler
	intercept atomic.Pointer[http.HandlerFunc]
}

// StartProxy starts a proxy that passes every request on.
func StartProxy(t *testing.T, api *Process) *Proxy {
	upstream := httputil.NewSingleHostReverseProxy(must(url.Parse(api.URL())))
	upstream.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	p := &Proxy{Upstream: upstream}
	p.PassAll()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*p.intercept.Load())(w, r) }))
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// On gives a handler the requests whose path holds a text.
func (p *Proxy) On(text string, handle http.HandlerFunc) {
	p.intercept.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, text) {
			handle(w, r)
		} else {
			p.Upstream.ServeHTTP(w, r)
		}
	})))
}

// PassAll stops intercepting.
func (p *Proxy) PassAll() { p.On("/", p.Upstream.ServeHTTP) }

// Hold keeps requests waiting until release is called.
func (p *Proxy) Hold(text string) (release func()) {
	gate := make(chan struct{})
	p.On(text, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gate:
			p.Upstream.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
	return func() { close(gate) }
}

// LoseReply lets the API carry a request out, but the client hears nothing.
func (p *Proxy) LoseReply(_ http.ResponseWriter, r *http.Request) {
	p.Upstream.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// DropRequest breaks the connection before the API has seen the request.
func DropRequest(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
