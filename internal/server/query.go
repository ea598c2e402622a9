package server

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"codebreaker/internal/rules"
)

// rawQueryValue returns a parameter as it was sent.
func rawQueryValue(c echo.Context, name string) string {
	for pair := range strings.SplitSeq(c.QueryString(), "&") {
		if raw, found := strings.CutPrefix(pair, name+"="); found {
			return raw
		}
	}
	return ""
}

// queryValue refuses a parameter that was encoded wrongly, which Go would drop without a word.
func queryValue(c echo.Context, name string) (string, error) {
	raw := rawQueryValue(c, name)
	value, err := url.QueryUnescape(raw)
	if err != nil || strings.Contains(raw, ";") {
		return "", &rules.FieldError{Field: name, Problem: "must be percent-encoded; write ; as %3B, and % as %25"}
	}
	return value, nil
}

// playerInQuery refuses a name that was encoded wrongly, since it could match another player.
func playerInQuery(c echo.Context) (string, error) {
	// A + stands for a space, and a name is trimmed. So C++ would be taken for C.
	raw := rawQueryValue(c, "player")
	if raw != strings.Trim(raw, "+") {
		return "", &rules.FieldError{
			Field:   "player",
			Problem: "starts or ends with +, which stands for a space; write + as %2B, and a space as %20",
		}
	}
	player, err := queryValue(c, "player")
	if !utf8.ValidString(player) {
		return "", &rules.FieldError{
			Field:   "player",
			Problem: "is not valid UTF-8; percent-encode its UTF-8 bytes, as in J%C3%B6rg",
		}
	}
	return player, err
}
