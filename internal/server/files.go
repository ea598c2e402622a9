package server

import (
	"net/http"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"codebreaker/api"
	"codebreaker/internal/web"
)

// isFileRoute reports whether a route is one that a browser asks for to load a page.
func isFileRoute(route string) bool { return route == "/" || strings.HasPrefix(route, "/assets/") }

// addFiles adds the routes whose replies never change: the spec, the pages and their assets.
func (r router) addFiles(spec *openapi3.T) error {
	specJSON, err := spec.MarshalJSON()
	if err != nil {
		return err
	}
	files, err := web.Assets()
	if err != nil {
		return err
	}
	r.get("/openapi.yaml", document("application/yaml", api.YAML))
	r.get("/openapi.json", document(echo.MIMEApplicationJSON, specJSON))
	r.get("/", page(web.Game()))
	r.get("/docs", reference(files["docs.html"]))
	r.get("/assets/:file", asset(files))
	return nil
}

func document(contentType string, content []byte) echo.HandlerFunc {
	return func(c echo.Context) error {
		forbidCaching(c)
		return c.Blob(http.StatusOK, contentType, content)
	}
}

func page(file web.File) echo.HandlerFunc {
	return func(c echo.Context) error { return file.Serve(c.Response(), c.Request()) }
}

func reference(file web.File) echo.HandlerFunc {
	withSlash := file.OneLevelDown()
	return func(c echo.Context) error {
		// The URL has lost its trailing slash by now.
		asSent, _, _ := strings.Cut(c.Request().RequestURI, "?")
		if strings.HasSuffix(asSent, "/") {
			return withSlash.Serve(c.Response(), c.Request())
		}
		return file.Serve(c.Response(), c.Request())
	}
}

func asset(files map[string]web.File) echo.HandlerFunc {
	return func(c echo.Context) error {
		file, found := files[c.Param("file")]
		if !found {
			return echo.ErrNotFound
		}
		return file.Serve(c.Response(), c.Request())
	}
}
