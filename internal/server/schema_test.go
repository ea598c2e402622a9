package server

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"codebreaker/api/apitest"
	"codebreaker/internal/jsonbody"

	"github.com/getkin/kin-openapi/openapi3"
)

func asJSON(value any) string { return string(must(json.Marshal(value))) }

func TestRequestStructsHoldTheSpecsFields(t *testing.T) {
	fill := map[string]func(jsonbody.Object) any{
		"/games":                 func(body jsonbody.Object) any { return gameRequestOf(body) },
		"/challenges":            func(body jsonbody.Object) any { return challengeRequestOf(body) },
		"/challenges/{id}/games": func(body jsonbody.Object) any { return joinRequestOf(body) },
		"/games/{id}/guesses":    func(body jsonbody.Object) any { return guessRequestOf(body) },
		"/challenges/{id}":       func(body jsonbody.Object) any { return changeRequestOf(body) },
		"/qr.svg":                func(body jsonbody.Object) any { return qrRequestOf(body) },
		"/hints":                 func(body jsonbody.Object) any { return positionRequestOf(body) },
	}
	for path, operation := range apitest.OperationsWithABody(t) {
		schema := operation.RequestBody.Value.Content.Get("application/json").Schema.Value
		body := must(jsonbody.SchemaOf(operation).Decode([]byte(asJSON(apitest.FullExample(schema)))))
		checkFields(t, path, schema, reflect.ValueOf(fill[path](body)))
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
