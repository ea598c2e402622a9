package jsonbody

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"codebreaker/api/apitest"
	"codebreaker/internal/rules"
)

// mistake is a value that breaks one constraint, with what the refusal must say.
type mistake struct {
	value         any
	field, advice string
}

// mistakesFor breaks each constraint of a schema, and of those inside it.
func mistakesFor(t *testing.T, schema *openapi3.Schema, field string) (mistakes []mistake) {
	add := func(value, advice any) { mistakes = append(mistakes, mistake{value, field, fmt.Sprint(advice)}) }
	var keywords map[string]any
	if err := json.Unmarshal([]byte(asJSON(schema)), &keywords); err != nil {
		t.Fatal(err)
	}
	for keyword := range keywords {
		switch keyword {
		case "description", "example", "nullable", "format": // a format is checked where its field is read
		case "type":
			add([]any{[]any{}}, "it must be")
		case "minimum":
			add(*schema.Min-1, asJSON(schema.Min))
		case "maximum":
			add(*schema.Max+1, asJSON(schema.Max))
		case "enum":
			add("other", asJSON(schema.Enum))
		case "maxItems":
			add(slices.Repeat(apitest.FullExample(schema).([]any), int(*schema.MaxItems)+1), *schema.MaxItems)
		case "items":
			for _, m := range mistakesFor(t, schema.Items.Value, field+"[0]") {
				mistakes = append(mistakes, mistake{[]any{m.value}, m.field, m.advice})
			}
		case "properties", "required", "additionalProperties":
			mistakes = append(mistakes, mistakesInFields(t, schema, keyword, field)...)
		default:
			t.Errorf("%s: teach this test to break %s", field, keyword)
		}
	}
	return mistakes
}

func mistakesInFields(t *testing.T, schema *openapi3.Schema, keyword, field string) (mistakes []mistake) {
	inside := func(name string) string { return strings.TrimPrefix(field+"."+name, ".") }
	with := func(name string, value any) any {
		fields := apitest.FullExample(schema).(map[string]any)
		if fields[name] = value; value == nil {
			delete(fields, name)
		}
		return fields
	}
	switch keyword {
	case "additionalProperties":
		return []mistake{{with("nope", 1), inside("nope"), "not a known field"}}
	case "required":
		for _, name := range schema.Required {
			mistakes = append(mistakes, mistake{with(name, nil), inside(name), "is missing; it must be"})
		}
	case "properties":
		for name, property := range schema.Properties {
			for _, m := range mistakesFor(t, property.Value, inside(name)) {
				mistakes = append(mistakes, mistake{with(name, m.value), m.field, m.advice})
			}
		}
	}
	return mistakes
}

func TestEveryConstraintOfTheSpecIsExplained(t *testing.T) {
	for path, operation := range apitest.OperationsWithABody(t) {
		schema := SchemaOf(operation)
		for _, m := range mistakesFor(t, schema.spec, "") {
			_, err := schema.Decode([]byte(asJSON(m.value)))
			var field string // stays empty if the body as a whole is refused
			if refusal, ok := errors.AsType[*rules.FieldError](err); ok {
				field = refusal.Field
			} else if _, ok := errors.AsType[InvalidError](err); !ok {
				t.Fatalf("%s %.200s: %v", path, asJSON(m.value), err)
			}
			if !strings.HasPrefix(field, m.field) || !strings.Contains(err.Error(), m.advice) {
				t.Errorf("%s %.200s: %v, want %q on %s", path, asJSON(m.value), err, m.advice, m.field)
			}
		}
	}
}

func TestWordingOfEachKindOfSchema(t *testing.T) {
	operations := apitest.OperationsWithABody(t)
	for _, tc := range []struct{ path, body, want string }{
		{"/challenges", `{"open_seconds":1e7}`, "open_seconds is the number 10000000; it must be a whole number from 1 to 2592000, without quotes"},
		{"/challenges", `{"request_id":1}`, "request_id is the number 1; it must be a string in quotes in the format uuid"},
		{"/challenges/{id}", `{"status":"open"}`, `status holds other text; it must be one of ["closed"]`},
		{"/hints", `{"guesses":true}`, `guesses is true; it must be an array of at most 100, each an object such as {"guess":"1122","keys":"pv"}`},
		{"/hints", `{"guesses":[{"guess":"1122"}]}`, `guesses[0].keys is missing; it must be a string in quotes, such as "pv"`},
	} {
		if _, err := SchemaOf(operations[tc.path]).Decode([]byte(tc.body)); err == nil || err.Error() != tc.want {
			t.Errorf("%s: got %v, want %s", tc.body, err, tc.want)
		}
	}
}
