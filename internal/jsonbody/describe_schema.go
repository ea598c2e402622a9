package jsonbody

import (
	"fmt"

	"github.com/getkin/kin-openapi/openapi3"
)

// describe says what a schema accepts, as the end of "it must be". It knows only the
// constraints that the spec's request bodies use, and a test fails when they gain another.
func describe(schema *openapi3.Schema) string {
	switch {
	case len(schema.Enum) > 0:
		return "one of " + asJSON(schema.Enum)
	case schema.Type.Is(openapi3.TypeInteger):
		return fmt.Sprintf("a whole number from %.0f to %.0f, without quotes", *schema.Min, *schema.Max)
	case schema.Type.Is(openapi3.TypeBoolean):
		return "true or false, without quotes"
	case schema.Type.Is(openapi3.TypeString):
		return describeString(schema)
	case schema.Type.Is(openapi3.TypeArray):
		return fmt.Sprintf("an array of at most %d, each %s", *schema.MaxItems, describe(schema.Items.Value))
	}
	return "an object such as " + asJSON(schema.Example)
}

func describeString(schema *openapi3.Schema) string {
	text := "a string in quotes"
	if schema.Format != "" {
		text += " in the format " + schema.Format
	}
	if schema.Example != nil {
		text += ", such as " + asJSON(schema.Example)
	}
	return text
}
