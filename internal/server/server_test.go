package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"codebreaker/api"
	"codebreaker/internal/store"
)

func TestRoutesAreTheSpecsOperations(t *testing.T) {
	operations, routes := map[string]bool{}, map[string]bool{}
	for path, item := range strictSpec.Paths.Map() {
		for method := range item.Operations() {
			operations[method+" "+path] = true
			if method == http.MethodGet {
				operations["HEAD "+path] = true
			}
		}
	}
	for _, route := range start(t).server.Config.Handler.(*echo.Echo).Routes() {
		routes[route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}")] = true
	}
	if diff := cmp.Diff(operations, routes); diff != "" {
		t.Errorf("-spec +server:\n%s", diff)
	}
}

func TestEveryFixedReasonHasAnExample(t *testing.T) {
	for _, fixed := range fixedProblems {
		if !strings.Contains(string(api.YAML), "reason: "+fixed.reason) {
			t.Errorf("the spec has no example of %s", fixed.reason)
		}
	}
}

func TestRefusalsThatAPlayerMeetsCanBeShown(t *testing.T) {
	forProgrammers := []string{"not_host", "not_found", "method_not_allowed", "body_too_large"}
	jargon := regexp.MustCompile(`[/_=]|\b(GET|POST|id|store|solver|header)\b`)
	for _, fixed := range fixedProblems {
		if !slices.Contains(forProgrammers, fixed.reason) && jargon.MatchString(fixed.detail) {
			t.Errorf("%s: %s", fixed.reason, fixed.detail)
		}
	}
}

func TestBaseURLMayEndInASlash(t *testing.T) {
	c := start(t)
	game := c.post("//games", "").is(201, `{}`).header.Get("Location")
	for _, path := range []string{"/" + game, "//" + game + "/", "//", "//healthz"} {
		c.get(path).is(200, `{}`)
	}
}

func TestRouting(t *testing.T) {
	c := start(t)
	game := c.post("/games/", "").is(201, `{}`).header.Get("Location")
	c.do(http.MethodHead, game+"/", "").is(200, `{}`).hasHeader("Content-Type", "application/json")
	if plain, pretty := c.get(game), c.get(game+"?pretty"); plain.body != pretty.body {
		t.Errorf("?pretty changes the reply to %s", pretty.body)
	}
	for _, path := range []string{"/nope", game + "/nope", game + "/guesses/1", "/assets/nope.js", "/assets/../go.mod", "/assets/latest/icons/icon.svg"} {
		c.get(path).refuses(404, "not_found")
	}
	c.get("/games").refuses(405, "method_not_allowed").hasHeader("Allow", "OPTIONS, POST")
	c.post(game, "").refuses(405, "method_not_allowed").hasHeader("Allow", "OPTIONS, DELETE, GET, HEAD")
}

func TestHealthAndSpec(t *testing.T) {
	c := start(t)
	c.get("/healthz").is(200, `{"status":"ok", "version":"test"}`)
	c.get("/readyz").is(200, `{"status":"ok"}`)
	c.get("/openapi.json").is(200, `{"openapi":"3.0.3"}`)
	if c.get("/openapi.yaml").body != string(api.YAML) {
		t.Error("/openapi.yaml is not the spec")
	}
}

func TestPagesLoadOnlyFromThisServer(t *testing.T) {
	for _, path := range []string{"/", "/docs", "/docs/"} {
		checkPage(t, path)
	}
}

func checkPage(t *testing.T, path string) {
	c := start(t)
	page := c.get(path).is(200, `{}`)
	links := regexp.MustCompile(`<\w+ [^<>]*(?:src|href)="([^"#]+)"`).FindAllStringSubmatch(page.body, -1)
	if len(links) == 0 || !strings.HasPrefix(page.header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Fatalf("%v\n%s", page.header, page.body)
	}
	for _, link := range links {
		if strings.HasPrefix(link[1], "/") {
			t.Errorf("%s would not work below a prefix", link[1])
		}
		link[1] = must(must(url.Parse(path)).Parse(link[1])).String()
		asset := c.get(link[1]).is(200, `{}`)
		if plain := c.do(http.MethodGet, link[1], "", "Accept-Encoding", "identity"); plain.body != asset.body {
			t.Errorf("%s differs without gzip", link[1])
		}
		asset.hasHeader("Cache-Control", "no-cache")
		c.do(http.MethodGet, link[1], "", "If-None-Match", asset.header.Get("ETag")).is(304, `{}`)
	}
}

const origin = "https://app.example"

func TestCORS(t *testing.T) {
	c := start(t)
	c.do(http.MethodOptions, "/games/nope/guesses", "", "Origin", origin,
		"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "content-type,host-key").is(204, `{}`).
		hasHeader("Access-Control-Allow-Origin", "*").
		hasHeader("Access-Control-Allow-Methods", "GET,HEAD,POST,PATCH,DELETE").
		hasHeader("Access-Control-Allow-Headers", "content-type,host-key").
		hasHeader("Access-Control-Max-Age", "86400")
	for _, tc := range []struct {
		path, body string
		status     int
	}{
		{"/games", "", 201},
		{"/games", "{", 400},
		{"/games/nope/guesses", `{"guess":"1234"}`, 404},
		{"/nope", "", 404},
		{"/healthz", "", 405},
		{"/games", strings.Repeat(" ", 20_000), 413},
	} {
		c.do(http.MethodPost, tc.path, tc.body, "Origin", origin).is(tc.status, `{}`).
			hasHeader("Access-Control-Allow-Origin", "*").
			hasHeader("Access-Control-Expose-Headers", "Location,Retry-After,ETag,Date").
			hasHeader("Access-Control-Allow-Credentials", "")
	}
}

func TestCORSOrigins(t *testing.T) {
	for _, tc := range []struct {
		allowed []string
		want    string
	}{{[]string{origin}, origin}, {[]string{"https://other.example"}, ""}, {nil, ""}} {
		c := start(t, func(config *setup) { config.CORSOrigins = tc.allowed })
		c.do(http.MethodGet, "/healthz", "", "Origin", origin).hasHeader("Access-Control-Allow-Origin", tc.want)
	}
}

func TestFullStoreStillServesItsGames(t *testing.T) {
	c := start(t, func(config *setup) { config.Store = store.NewMemory(t.Context(), time.Hour, 450) })
	game := c.newGame(`{"code":"1234"}`, "1111", "1111", "1111", "1111")
	c.post("/games", "").refuses(503, "store_full").hasHeader("Retry-After", "30")
	c.guess(game, "1111").refuses(503, "store_full")
	c.post(game+"/guesses", `{"guess":"1111","turn":4}`).is(201, `{"turn":4}`)
	c.post(game+"/resign", "").is(200, `{"remaining_guesses":6}`)
	c.do(http.MethodDelete, game, "").is(204, `{}`)
	c.newGame("")
}

// brokenStore panics on a read and fails a ping.
type brokenStore struct{ store.Store }

func (brokenStore) Get(context.Context, uuid.UUID) (store.Record, error) { panic("loose wire") }
func (brokenStore) Ping(context.Context) error {
	return fmt.Errorf("%w: cut cable", store.ErrUnavailable)
}

func TestCausesGoToTheLogOnly(t *testing.T) {
	c := start(t, func(config *setup) { config.Store = brokenStore{config.Store} })
	panicked := c.do(http.MethodGet, c.newGame(""), "", "Origin", origin).refuses(500, "internal").hasHeader("Access-Control-Allow-Origin", "*")
	unready := c.get("/readyz").refuses(503, "store_unavailable").hasHeader("Retry-After", "1")
	c.get("/healthz").is(200, `{}`)
	log := c.stop()
	for _, cause := range []string{"loose wire", "cut cable"} {
		if strings.Contains(panicked.body+unready.body, cause) || !strings.Contains(log, cause) {
			t.Errorf("%q belongs in the log alone:\n%s%s%s", cause, panicked.body, unready.body, log)
		}
	}
}

func TestFaultAfterTheHeadersIsLoggedAndCutsTheReply(t *testing.T) {
	for cause, fail := range map[string]func() error{
		"late error": func() error { return errors.New("late error") },
		"late panic": func() error { panic("late panic") },
	} {
		c := start(t)
		c.server.Config.Handler.(*echo.Echo).GET("/half", func(c echo.Context) error {
			_ = c.String(http.StatusOK, "half a reply")
			c.Response().Flush()
			return fail()
		})
		response := must(c.server.Client().Get(c.server.URL + "/half"))
		if _, err := io.ReadAll(response.Body); err == nil {
			t.Errorf("%s: the reply passes for a whole one", cause)
		}
		if log := c.stop(); !strings.Contains(log, "level=ERROR") || !strings.Contains(log, cause) {
			t.Errorf("%s: the log is\n%s", cause, log)
		}
	}
}

func TestAssetsVaryByEncoding(t *testing.T) {
	c := start(t)
	const path = "/assets/swagger-ui.css"
	etag := c.get(path).hasHeader("Vary", "Accept-Encoding").header.Get("ETag")
	for _, match := range []string{etag, `"other", ` + strings.TrimPrefix(etag, "W/"), "*"} {
		c.do(http.MethodGet, path, "", "If-None-Match", match).is(304, `{}`).hasHeader("Vary", "Accept-Encoding")
	}
	c.do(http.MethodGet, path, "", "Range", "bytes=99999999-", "If-Match", `"other"`).is(200, `{}`)
}
