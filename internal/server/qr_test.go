package server

import (
	"strings"
	"testing"
)

// The browser tests read a code back from a screenshot.
func TestQRCodeTakesUpTo512Bytes(t *testing.T) {
	c := start(t)
	if svg := c.get("/qr.svg?text=<script>"+strings.Repeat("%C3%A9", 252)).is(200, `{}`).hasHeader("Content-Type", "image/svg+xml"); strings.Contains(svg.body, "script") {
		t.Error("the text is in the image as text")
	}
	for _, query := range []string{"", "?text=", "?text=x" + strings.Repeat("%C3%A9", 256)} {
		c.get("/qr.svg"+query).is(400, `{"reason":"invalid_field", "field":"text"}`)
	}
}
