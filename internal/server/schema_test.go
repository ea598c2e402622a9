package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"codebreaker/api"
)

// requestSchemas returns the schema of each body, by its path.
func requestSchemas() map[string]bodySchema {
	spec, schemas := must(api.Load()), map[string]bodySchema{}
	for path, item := range spec.Paths.Map() {
		for _, operation := range item.Operations() {
			if operation.RequestBody != nil {
				schemas[path] = bodySchemaOf(operation)
			}
		}
	}
	return schemas
}

// fullExample is a value that passes the schema, with every field in it.
func fullExample(schema *openapi3.Schema) any {
	switch {
	case schema.Type.Is(openapi3.TypeObject):
		fields := map[string]any{}
		for name, property := range schema.Properties {
			fields[name] = fullExample(property.Value)
		}
		return fields
	case schema.Type.Is(openapi3.TypeArray):
		return []any{fullExample(schema.Items.Value)}
	case schema.Example != nil:
		return schema.Example
	case schema.Type.Is(openapi3.TypeString):
		return "text"
	}
	return *schema.Max
}

func TestRequestStructsHoldTheSpecsFields(t *testing.T) {
	fill := map[string]func(object) any{
		"/games":                 func(body object) any { return gameRequestOf(body) },
		"/challenges":            func(body object) any { return challengeRequestOf(body) },
		"/challenges/{id}/games": func(body object) any { return joinRequestOf(body) },
		"/games/{id}/guesses":    func(body object) any { return guessRequestOf(body) },
		"/challenges/{id}":       func(body object) any { return changeRequestOf(body) },
		"/hints":                 func(body object) any { return positionRequestOf(body) },
	}
	for path, schema := range requestSchemas() {
		body := must(schema.decode([]byte(asJSON(fullExample(schema.Schema)))))
		checkFields(t, path, schema.Schema, reflect.ValueOf(fill[path](body)))
	}
}

func checkFields(t *testing.T, where string, schema *openapi3.Schema, request reflect.Value) {
	unread := map[string]*openapi3.Schema{}
	for name, property := range schema.Properties {
		unread[strings.ReplaceAll(name, "_", "")] = property.Value
	}
	for _, field := range reflect.VisibleFields(request.Type()) {
		name, value := strings.ToLower(field.Name), request.FieldByIndex(field.Index)
		switch {
		case field.Anonymous:
		case unread[name] == nil || value.IsZero():
			t.Errorf("%s: nothing in the spec fills %s", where, field.Name)
		case value.Kind() == reflect.Slice:
			checkFields(t, where+" "+name, unread[name].Items.Value, value.Index(0))
		}
		delete(unread, name)
	}
	if len(unread) > 0 {
		t.Errorf("%s: no field takes %v", where, slices.Collect(maps.Keys(unread)))
	}
}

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
			add(slices.Repeat(fullExample(schema).([]any), int(*schema.MaxItems)+1), *schema.MaxItems)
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
		fields := fullExample(schema).(map[string]any)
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
	for path, schema := range requestSchemas() {
		for _, m := range mistakesFor(t, schema.Schema, "") {
			_, err := schema.decode([]byte(asJSON(m.value)))
			if p := problemFor(err); p.Status != 400 || !strings.HasPrefix(p.Field, m.field) || !strings.Contains(p.Detail, m.advice) {
				t.Errorf("%s %.200s: %+v, want %q on %s", path, asJSON(m.value), p, m.advice, m.field)
			}
		}
	}
}

func TestConstraintsThatTheSpecMayGainAreExplained(t *testing.T) {
	for _, tc := range []struct{ schema, value, want string }{
		{`{"type":"integer"}`, `1.5`, "x is the number 1.5; it must be a whole number, without quotes"},
		{`{"type":"integer","minimum":1}`, `0`, "a whole number from 1, without"},
		{`{"type":"integer","maximum":2592000}`, `1e7`, "a whole number up to 2592000, without"},
		{`{"type":"integer","format":"int32"}`, `1e10`, "a whole number that fits int32"},
		{`{"type":"integer","multipleOf":5}`, `7`, "a multiple of 5"},
		{`{"type":"number","minimum":0,"exclusiveMinimum":true,"maximum":1,"exclusiveMaximum":true}`, `1`, "a number above 0 below 1"},
		{`{"type":"string","maxLength":2}`, `"äöü"`, "x has a length of 3; it must be a string in quotes of at most 2 characters"},
		{`{"type":"string","minLength":2,"maxLength":3}`, `"a"`, "of 2 to 3 characters"},
		{`{"type":"string","pattern":"^a+$","example":"aa"}`, `"b"`, `x holds other text; it must be a string in quotes that matches ^a+$, such as "aa"`},
		{`{"type":"string","format":"date"}`, `"soon"`, "in the format date"},
		{`{"type":"string","enum":["a","b"]}`, `"c"`, `x holds other text; it must be one of ["a","b"]`},
		{`{"type":"array","items":{},"minItems":2}`, `[1]`, "x is an array of 1; it must be an array of at least 2"},
		{`{"type":"array","items":{},"uniqueItems":true}`, `[1,1]`, "x repeats an item; it must be an array, all different"},
		{`{"type":"array","items":{"type":"array","items":{"type":"boolean"}}}`, `[[],[true,1]]`, "x[1][1] is the number 1"},
		{`{"type":"object","properties":{"0":{"type":"object","required":["y"]}}}`, `{"0":{}}`, "x.0.y is missing"},
		{`{"type":"object","minProperties":2}`, `{}`, "an object of at least 2 fields"},
		{`{"type":"object","additionalProperties":{"type":"boolean"}}`, `{"y":1}`, "x.y is the number 1; it must be true or false"},
		{`{"anyOf":[{"type":"boolean"},{"type":"integer"}]}`, `[]`, "true or false, without quotes; or a whole number"},
		{`{"oneOf":[{"type":"boolean"},{"type":"integer"}]}`, `[]`, "exactly one of these: true or false"},
		{`{"allOf":[{"type":"integer","minimum":1},{"type":"integer","maximum":2}]}`, `3`, "up to 2"},
		{`{"not":{"type":"boolean"}}`, `true`, "anything but true or false"},
	} {
		schema := new(openapi3.Schema)
		if err := schema.UnmarshalJSON([]byte(`{"type":"object","properties":{"x":` + tc.schema + `}}`)); err != nil {
			t.Fatal(err)
		}
		if _, err := (bodySchema{schema}).decode([]byte(`{"x":` + tc.value + `}`)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s against %s: %v, want %s", tc.value, tc.schema, err, tc.want)
		}
	}
}
