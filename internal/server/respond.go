package server

import (
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// Values of headers, which all replies share.
var (
	jsonType    = []string{echo.MIMEApplicationJSON}
	problemType = []string{"application/problem+json"}
	noStore     = []string{"no-store"}
)

// respond stands in for c.JSON, which would make ?pretty part of the API.
func respond(c echo.Context, status int, view any) error {
	return json.NewEncoder(beginReply(c, status, jsonType)).Encode(view)
}

func respondWithNothing(c echo.Context) error {
	forbidCaching(c)
	return c.NoContent(http.StatusNoContent)
}

// beginReply sends the headers, and returns the writer of the body.
func beginReply(c echo.Context, status int, contentType []string) io.Writer {
	forbidCaching(c)
	response := c.Response()
	response.Header()[echo.HeaderContentType] = contentType
	response.WriteHeader(status)
	return response
}

func forbidCaching(c echo.Context) {
	c.Response().Header()[echo.HeaderCacheControl] = noStore
}

// viewTime is empty for a time that is not set, so that its field is left out.
func viewTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
