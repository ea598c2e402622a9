package server

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"codebreaker/internal/jsonbody"
	"codebreaker/internal/rules"
)

const (
	maxQRBytes = 512
	qrMargin   = 4 // squares of white, which scanners need around a code
)

func getQRCode(c echo.Context) error {
	text, err := queryValue(c, "text")
	if err != nil {
		return err
	}
	// Or a fetch would get the copy that was cached for an <img>, which has no CORS headers.
	c.Response().Header().Set(echo.HeaderVary, echo.HeaderOrigin)
	return respondWithQRCode(c, text, "private, max-age=86400")
}

type qrRequest struct{ Text string }

func qrRequestOf(body jsonbody.Object) qrRequest { return qrRequest{*body.Text("text")} }

// postQRCode is for a private text, since a body reaches no log and this reply no cache.
func (s *server) postQRCode(c echo.Context) error {
	body, err := readBody(c, s.qrBody)
	if err != nil {
		return err
	}
	return respondWithQRCode(c, qrRequestOf(body).Text, "no-store")
}

func respondWithQRCode(c echo.Context, text, cacheControl string) error {
	if text == "" || len(text) > maxQRBytes {
		problem := fmt.Sprintf("has %d bytes; it needs 1 to %d", len(text), maxQRBytes)
		return &rules.FieldError{Field: "text", Problem: problem}
	}
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, cacheControl)
	return c.Blob(http.StatusOK, "image/svg+xml", []byte(drawQRCode(code)))
}

func drawQRCode(code *qr.Code) string {
	var squares strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&squares, "M%d %dh1v1h-1z", x+qrMargin, y+qrMargin)
			}
		}
	}
	const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d" shape-rendering="crispEdges">` +
		`<rect width="100%%" height="100%%" fill="#fff"/><path d="%s"/></svg>`
	return fmt.Sprintf(image, code.Size+2*qrMargin, squares.String())
}
