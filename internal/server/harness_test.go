package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
	"github.com/google/go-cmp/cmp"

	"codebreaker/api"
	"codebreaker/internal/coach"
	"codebreaker/internal/play"
	"codebreaker/internal/store"
)

// strictSpec is the spec with its reply schemas closed, so that an undocumented field fails a test.
var strictSpec, specRouter = func() (*openapi3.T, routers.Router) {
	openapi3filter.RegisterBodyDecoder("application/yaml", openapi3filter.PlainBodyDecoder) // the spec calls it a string
	spec := must(api.Load())
	for _, schema := range spec.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	return spec, must(gorillamux.NewRouter(spec))
}()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// client talks to a server of its own over HTTP, and checks every reply against the spec.
type client struct {
	*testing.T
	server *httptest.Server
	log    *bytes.Buffer
}

// setup is the settings of a server, and the parts of the service behind it.
type setup struct {
	Config
	Store store.Store
	Coach *coach.Coach
	Now   func() time.Time
}

func start(t *testing.T, changes ...func(*setup)) client {
	t.Helper()
	log := new(bytes.Buffer)
	config := setup{
		Store: newStore(t),
		Coach: coach.New(1, coach.Timeouts{Queue: time.Hour, Total: time.Hour}),
		Config: Config{
			Logger:      slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
			Version:     "test",
			CORSOrigins: []string{"*"},
		},
	}
	for _, change := range changes {
		change(&config)
	}
	config.Play = play.New(play.Config{Store: config.Store, Coach: config.Coach, Metrics: config.Metrics, Now: config.Now})
	server := httptest.NewServer(must(New(config.Config)))
	server.Client().Transport = &http.Transport{MaxConnsPerHost: 64, MaxIdleConnsPerHost: 64}
	t.Cleanup(server.Close)
	return client{t, server, log}
}

// stop ends the server and returns its log.
func (c client) stop() string {
	c.server.Close()
	return c.log.String()
}

type reply struct {
	*testing.T
	status int
	header http.Header
	body   string
	fields map[string]any
}

// do sends a request as curl -d would. Headers come as name, value, name, value.
func (c client) do(method, path, body string, headers ...string) reply {
	c.Helper()
	request := must(http.NewRequestWithContext(c.Context(), method, c.server.URL+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return c.send(request)
}

func (c client) send(request *http.Request) reply {
	c.Helper()
	response := must(c.server.Client().Do(request))
	defer response.Body.Close()
	body := must(io.ReadAll(response.Body))
	r := reply{T: c.T, status: response.StatusCode, header: response.Header, body: string(body)}
	if len(body) > 0 && strings.HasSuffix(r.header.Get("Content-Type"), "json") {
		if err := json.Unmarshal(body, &r.fields); err != nil {
			c.Errorf("%v in %s", err, body)
		}
	}
	if err := r.checkAgainstSpec(request); err != nil {
		c.Errorf("%s %s: %v", request.Method, request.URL.Path, err)
	}
	if r.status >= 400 && (len(body) > 1024 || r.header.Get("Content-Type") != "application/problem+json") {
		c.Errorf("an error of %d bytes as %s", len(body), r.header.Get("Content-Type"))
	}
	if reason, isError := r.fields["reason"].(string); isError && !slices.Contains(knownValues("KnownReason"), reason) {
		c.Errorf("KnownReason lacks %s", reason)
	}
	return r
}

func (r reply) checkAgainstSpec(request *http.Request) error {
	if request.Method == http.MethodHead || request.Method == http.MethodOptions {
		return nil // no body to check
	}
	request.URL.Path = withoutSpareSlashes(request.URL.Path)
	route, _, err := specRouter.FindRoute(request)
	if err != nil {
		return strictSpec.Components.Schemas["Problem"].Value.VisitJSON(r.fields)
	}
	if r.status >= 400 && !hasExampleOf(r.fields["reason"], route.Operation.Responses.Status(r.status)) {
		return fmt.Errorf("the operation has no example of %s", r.body)
	}
	return openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 r.status,
		Header:                 r.header,
		Body:                   io.NopCloser(strings.NewReader(r.body)),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

func hasExampleOf(reason any, response *openapi3.ResponseRef) bool {
	if response == nil {
		return false
	}
	for _, example := range response.Value.Content.Get("application/problem+json").Examples {
		if example.Value.Value.(map[string]any)["reason"] == reason {
			return true
		}
	}
	return false
}

func (c client) get(path string) reply        { c.Helper(); return c.do(http.MethodGet, path, "") }
func (c client) post(path, body string) reply { c.Helper(); return c.do(http.MethodPost, path, body) }

// newGame returns the path of a new game in which the guesses have been played.
func (c client) newGame(body string, guesses ...string) string {
	c.Helper()
	game := c.post("/games", body).is(201, `{}`).header.Get("Location")
	for _, guess := range guesses {
		c.guess(game, guess).is(201, `{}`)
	}
	return game
}

func (c client) guess(game, guess string) reply {
	c.Helper()
	return c.post(game+"/guesses", `{"guess":"`+guess+`"}`)
}

// is checks the status and the given fields; null demands that a field be absent.
func (r reply) is(status int, fields string) reply {
	r.Helper()
	var want map[string]any
	if err := json.Unmarshal([]byte(fields), &want); err != nil {
		panic(err)
	}
	got := map[string]any{}
	for name := range want {
		got[name] = r.fields[name]
	}
	if diff := cmp.Diff(want, got); diff != "" || r.status != status {
		r.Errorf("got %d %.500s, want %d\n%s", r.status, r.body, status, diff)
	}
	return r
}

func (r reply) refuses(status int, reason string) reply {
	r.Helper()
	return r.is(status, `{"reason":"`+reason+`"}`)
}

func (r reply) says(text string) reply {
	r.Helper()
	if detail, _ := r.fields["detail"].(string); !strings.Contains(detail, text) {
		r.Errorf("detail %q lacks %q", detail, text)
	}
	return r
}

func (r reply) hasHeader(name, want string) reply {
	r.Helper()
	if got := r.header.Get(name); got != want {
		r.Errorf("%s is %q, want %q", name, got, want)
	}
	return r
}

func atOnce(n int, request func(i int) reply) []reply {
	replies := make([]reply, n)
	var wg sync.WaitGroup
	for i := range replies {
		wg.Go(func() { replies[i] = request(i) })
	}
	wg.Wait()
	return replies
}
