package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"codebreaker/api/apitest"
	"codebreaker/internal/jsonbody"
)

func TestBodiesAsPeopleSendThem(t *testing.T) {
	c := start(t)
	for _, body := range []string{"", " \r\n", "null", "{}", "\uFEFF{}", `{"length":null,"code":null,"alphabet":null,"max_guesses":null,"allow_repeats":null}`} {
		c.post("/games", body).is(201, `{"length":4, "alphabet":"123456", "max_guesses":10, "allow_repeats":true}`)
	}
	for _, body := range []string{`{"length":5}`, `{"length":5.0}`, "\uFEFF{\r\n \"length\": 5e0\r\n}\r\n", `{"code":"1, 2, 3, ４, 5"}`} {
		c.post("/games", body).is(201, `{"length":5}`)
	}
	for _, contentType := range []string{"", "text/plain", "application/json; charset=utf-8"} {
		c.do(http.MethodPost, "/games", `{"length":5}`, "Content-Type", contentType).is(201, `{"length":5}`)
	}
}

var brokenJSON = map[string]string{
	`'{guess:1234}'`:                   `in cmd.exe quote it as -d "{\"guess\":\"1234\"}"`,
	`{guess:1234}`:                     `Send {"guess":"1234"}`,
	`'{"guess":"1234"}'`:               "cmd.exe",
	`'{}'`:                             "cmd.exe",
	`{\"guess\":\"1234\"}`:             `send an object such as {"guess":"1234"}`,
	`guess=1234`:                       `is a form; send JSON, such as {"guess":"1234"}`,
	"--b\r\nContent-Disposition: form": "is a form",
	"\xff\xfe{\x00}\x00":               "UTF-16",
	"\xfe\xff\x00{\x00}":               "UTF-16",
	"{\x00}\x00":                       "UTF-16",
	"\x00{\x00}":                       "UTF-16",
	"{\"guess\":\"J\xf6rg\"}":          "send it as UTF-8",
	`{"guess":"1234",}`:                "trailing comma",
	`{"guess":"1234"} x`:               "text after the JSON",
	`{"guess":"1234"}{}`:               "text after the JSON",
	`{'guess':'1234'}`:                 "straight double quotes",
	`{“guess”:“1234”}`:                 "straight double quotes",
	`{"guess":0123}`:                   `in quotes, such as "0123"`,
	"// mine\n{}":                      "has a comment",
	`{"guess":1e999}`:                  "too large",
	`{"guess":"1234"`:                  "unexpected end",
	`"1234"`:                           "is a string; it must be a JSON object",
	`1234`:                             "is the number 1234; it must be a JSON object",
	`[]`:                               "must be a JSON object",
	strings.Repeat("[", 16<<10):        "is not JSON",
}

func TestBrokenJSONGetsAdvice(t *testing.T) {
	c := start(t)
	game := c.newGame("")
	for body, advice := range brokenJSON {
		c.post(game+"/guesses", body).refuses(400, "invalid_json").says(advice)
	}
	c.get(game).is(200, `{"guesses":[]}`)
}

var deepGuess = `{"guess":` + strings.Repeat("[", 8000) + strings.Repeat("]", 8000) + `}`

func TestWrongFieldsGetAdvice(t *testing.T) {
	c := start(t)
	guesses := c.newGame("") + "/guesses"
	for _, tc := range []struct{ path, body, field, advice string }{
		{guesses, ``, "guess", `guess is missing; it must be a string in quotes, such as "2536"`},
		{guesses, `{"guess":null}`, "guess", "must be a string in quotes"},
		{guesses, `{"guess":1234}`, "guess", "guess is the number 1234; it must be a string in quotes"},
		{guesses, `{"guess":[1,2,3,4]}`, "guess", "is an array of 4; it must be a string in quotes"},
		{guesses, deepGuess, "guess", "is an array"},
		{guesses, `{"GUESS":"1234"}`, "GUESS", "the fields are guess, turn"},
		{guesses, `{"guess":"1234","turn":"1"}`, "turn", "is a string; it must be a whole number from 1 to 10000, without quotes"},
		{guesses, `{"guess":"1234","turn":0}`, "turn", "from 1 to 10000"},
		{guesses, `{"` + strings.Repeat("<", 16000) + `":1}`, strings.Repeat("<", 32) + "…", "not a known field"},
		{guesses, `{"":1}`, `\"\"`, "not a known field"},
		{"/games", `{"length":4.5}`, "length", "whole number"},
		{"/games", `{"length":1e300}`, "length", "from 1 to 10"},
		{"/games", `{"max_guesses":true}`, "max_guesses", "is true"},
		{"/games", `{"allow_repeats":"false"}`, "allow_repeats", "true or false, without quotes"},
		{"/games", `{"alphabet":{}}`, "alphabet", "is an object"},
		{"/games", `{"maxGuesses":5}`, "maxGuesses", "allow_repeats, alphabet, code, daily, hard_mode, length, max_guesses"},
		{"/games", `{"length":7,"allow_repeats":false}`, "length", "shorten it, add digits or allow repeats"},
		{"/games", `{"length":7,"allow_repeats":false,"code":"1234561"}`, "code", "allow repeats"},
		{"/games", `{"code":"7777"}`, "code", "123456"},
	} {
		c.post(tc.path, tc.body).is(400, `{"reason":"invalid_field", "field":"`+tc.field+`"}`).says(tc.advice)
	}
}

func TestNumberOutOfRangeGetsItsRange(t *testing.T) {
	c := start(t)
	for _, length := range []string{"0", "11", "-1", "10.5", "1e300"} {
		c.post("/games", `{"length":`+length+`}`).is(400, `{"field":"length", "minimum":1, "maximum":10}`)
	}
	c.post("/hints", `{"guesses":[{"guess":"1122","keys":"","p":-1}]}`).is(400, `{"field":"guesses[0].p", "minimum":0, "maximum":10}`)
	for _, body := range []string{`{"length":"11"}`, `{"length":4.5}`, `{"code":1234}`, `{"length":7,"allow_repeats":false}`} {
		c.post("/games", body).is(400, `{"reason":"invalid_field", "minimum":null, "maximum":null}`)
	}
}

func TestBodyLimit(t *testing.T) {
	c := start(t)
	full := "{}" + strings.Repeat(" ", 16<<10-2)
	c.post("/games", full).is(201, `{}`)
	c.post("/games", full+" ").refuses(413, "body_too_large")
	c.post("/games/nope/guesses", full+"x").refuses(413, "body_too_large")
	chunked := io.MultiReader(strings.NewReader(full + " "))
	c.send(must(http.NewRequestWithContext(t.Context(), http.MethodPost, c.server.URL+"/games", chunked))).refuses(413, "body_too_large")
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{`{"guess":"1234","turn":1}`, `{"length":5.0,"code":null}`, `{"\u2028":[{}]}`} {
		f.Add([]byte(seed))
	}
	for seed := range brokenJSON {
		f.Add([]byte(seed))
	}
	operations := apitest.OperationsWithABody(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		for path, operation := range operations {
			if _, err := jsonbody.SchemaOf(operation).Decode(data); err != nil {
				if p := problemFor(err); p.Status != 400 || len(asJSON(p)) > 1000 {
					t.Errorf("%s refuses %q with %+v", path, data, p)
				}
			}
		}
	})
}

// BenchmarkBadBodies times the costliest refusals within the size limit.
func BenchmarkBadBodies(b *testing.B) {
	schema := jsonbody.SchemaOf(apitest.OperationsWithABody(b)["/games/{id}/guesses"])
	var manyFields strings.Builder
	for i := range 1600 {
		manyFields.WriteString(`"` + asJSON(i) + `":0,`)
	}
	for name, body := range map[string]string{
		"open brackets": strings.Repeat("[", 16<<10),
		"deep arrays":   deepGuess,
		"deep objects":  strings.Repeat(`{"a":`, 2700) + "1" + strings.Repeat("}", 2700),
		"many fields":   "{" + manyFields.String() + `"guess":"1234"}`,
		"long number":   `{"turn":0.` + strings.Repeat("1", 16000) + `}`,
		"commas":        strings.Repeat(", ", 8<<10),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := schema.Decode([]byte(body)); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}

func TestKeycapEmojiAreDigits(t *testing.T) {
	c := start(t)
	const keycaps = `"1\ufe0f\u20e3 2\u20e3"`
	game := c.post("/games", `{"alphabet":`+keycaps+`,"code":`+keycaps+`}`).is(201, `{"alphabet":"12","length":2}`).header.Get("Location")
	c.post(game+"/guesses", `{"guess":`+keycaps+`}`).is(201, `{"guess":"12","status":"won"}`)
	c.post("/hints", `{"length":2,"guesses":[{"guess":`+keycaps+`,"keys":"vv"}]}`).is(200, `{"guess":"21"}`)
}
