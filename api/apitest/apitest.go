// Package apitest takes test data from the spec.
package apitest

import (
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"codebreaker/api"
)

// OperationsWithABody returns each operation that takes a body, by its path.
func OperationsWithABody(t testing.TB) map[string]*openapi3.Operation {
	t.Helper()
	spec, err := api.Load()
	if err != nil {
		t.Fatal(err)
	}
	operations := map[string]*openapi3.Operation{}
	for path, item := range spec.Paths.Map() {
		for _, operation := range item.Operations() {
			if operation.RequestBody != nil {
				operations[path] = operation
			}
		}
	}
	return operations
}

// FullExample is a value that passes the schema, with every field in it.
func FullExample(schema *openapi3.Schema) any {
	switch {
	case schema.Type.Is(openapi3.TypeObject):
		fields := map[string]any{}
		for name, property := range schema.Properties {
			fields[name] = FullExample(property.Value)
		}
		return fields
	case schema.Type.Is(openapi3.TypeArray):
		return []any{FullExample(schema.Items.Value)}
	case schema.Example != nil:
		return schema.Example
	case schema.Type.Is(openapi3.TypeString):
		return "text"
	}
	return *schema.Max
}
