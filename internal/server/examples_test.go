package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"codebreaker/api/apitest"
	"codebreaker/internal/rules"
)

func examplesOf(content *openapi3.MediaType) (values []any) {
	if content == nil {
		return nil
	}
	for _, example := range content.Examples {
		values = append(values, example.Value.Value)
	}
	if content.Example != nil {
		values = append(values, content.Example)
	}
	return values
}

// propertyExamples is the body that a tool makes from the examples of a schema's properties.
func propertyExamples(schema *openapi3.Schema) map[string]any {
	body := map[string]any{}
	for name, property := range schema.Properties {
		if items := property.Value.Items; items != nil {
			body[name] = []any{propertyExamples(items.Value)}
		} else if property.Value.Example != nil {
			body[name] = property.Value.Example
		}
	}
	return body
}

func TestExamplesOfRequestsAreAccepted(t *testing.T) {
	c := start(t)
	for path, operation := range apitest.OperationsWithABody(t) {
		content := operation.RequestBody.Value.Content.Get("application/json")
		for _, example := range append(examplesOf(content), content.Schema.Value.Example, propertyExamples(content.Schema.Value)) {
			h, method := c.host(`"rounds":1`), http.MethodPost
			if path == "/challenges/{id}" {
				method = http.MethodPatch
			}
			target := strings.NewReplacer("/games/{id}", c.newGame(""), "/challenges/{id}", h.challenge).Replace(path)
			if r := c.do(method, target, asJSON(example), "Host-Key", h.key); r.status >= 300 {
				t.Errorf("%s %s: %s", path, asJSON(example), r.body)
			}
		}
	}
}

func TestExamplesOfParametersLeadSomewhere(t *testing.T) {
	c := start(t)
	for path, item := range strictSpec.Paths.Map() {
		if item.Get == nil || strings.Contains(path, "{id}") {
			continue
		}
		query := url.Values{}
		for _, parameter := range item.Get.Parameters {
			name, example := parameter.Value.Name, fmt.Sprint(parameter.Value.Example)
			path = strings.Replace(path, "{"+name+"}", example, 1)
			query.Set(name, example)
		}
		c.get(path+"?"+query.Encode()).is(200, `{}`)
	}
}

func TestExamplesOfErrorsAreWhatTheServerSays(t *testing.T) {
	c := start(t)
	game, challenge := c.newGame(`{"code":"1234","hard_mode":true}`, "1122", "1243"), c.newChallenge("")
	limited := start(t, func(config *setup) { config.RateLimit = 0.001 })
	limited.newGame("")
	var said []string
	for _, r := range []reply{
		c.post("/games", `[]`), c.post("/games", `{"length":"5"}`), c.post("/games", `{"length":11}`), c.guess(game, "123"),
		c.guess(game, "1356"), c.post(game+"/guesses", `{"guess":"1234","turn":1}`), c.post(challenge+"/games", `{"player":""}`),
		c.get("/qr.svg"), c.post("/hints", `{"guesses":[{"guess":"1234","keys":"pppv"}]}`), limited.post("/games", ""),
	} {
		said = append(said, asJSON(r.fields))
	}
	errs := []error{errors.New("unknown")}
	for _, fixed := range fixedProblems {
		errs = append(errs, fixed.err)
	}
	for _, err := range errs {
		p := problemFor(err)
		said = append(said, asJSON(map[string]any{"title": http.StatusText(p.Status), "status": p.Status, "reason": p.Reason, "detail": p.Detail}))
	}

	check := func(example any, status string) {
		if !slices.Contains(said, asJSON(example)) || fmt.Sprint(example.(map[string]any)["status"]) != status {
			t.Errorf("the server never answers %s with %s", status, asJSON(example))
		}
	}
	check(strictSpec.Components.Schemas["Problem"].Value.Example, "400") // a mock sends it for a request that it refuses
	for _, item := range strictSpec.Paths.Map() {
		for _, operation := range item.Operations() {
			for status, response := range operation.Responses.Map() {
				for _, example := range examplesOf(response.Value.Content["application/problem+json"]) {
					check(example, status)
				}
			}
		}
	}
}

func TestExamplesOfGamesFollowTheRules(t *testing.T) {
	for name, example := range strictSpec.Components.Examples {
		var game struct {
			Code       rules.Code
			Guesses    []guessView
			MaxGuesses int  `json:"max_guesses"`
			Remaining  *int `json:"remaining_guesses"`
		}
		if err := json.Unmarshal([]byte(asJSON(example.Value.Value)), &game); err != nil {
			t.Fatal(err)
		}
		if game.Remaining != nil && *game.Remaining != game.MaxGuesses-len(game.Guesses) {
			t.Errorf("%s has %d guesses left", name, *game.Remaining)
		}
		for i, played := range game.Guesses {
			keys := rules.Score(cmp.Or(game.Code, "1234"), played.Guess)
			if want := viewGuess(rules.Result{Turn: i + 1, Clue: rules.Clue{Guess: played.Guess, Keys: keys}}); played != want {
				t.Errorf("%s has %+v, want %+v", name, played, want)
			}
		}
	}
}
