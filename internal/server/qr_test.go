package server

import (
	"net/http"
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

func TestPostedQRCodeIsTheSameButNotCached(t *testing.T) {
	c := start(t)
	if got := c.post("/qr.svg", `{"text":"a&b=é"}`).is(200, `{}`).hasHeader("Cache-Control", "no-store"); got.body != c.get("/qr.svg?text=a%26b%3D%C3%A9").body {
		t.Error("the two images differ")
	}
	for _, body := range []string{"", `{"text":""}`, `{"text":"` + strings.Repeat("é", 257) + `"}`} {
		c.post("/qr.svg", body).is(400, `{"reason":"invalid_field", "field":"text"}`)
	}
}

func TestCachedQRCodeVariesByOrigin(t *testing.T) {
	c := start(t)
	c.get("/qr.svg?text=a").is(200, `{}`).hasHeader("Vary", "Origin")
	c.do(http.MethodGet, "/qr.svg?text=a", "", "Origin", origin).is(200, `{}`).hasHeader("Vary", "Origin")
}

func TestWronglyEncodedTextIsToldSo(t *testing.T) {
	start(t).get("/qr.svg?text=100%").is(400, `{"field":"text"}`).says("%25")
}
