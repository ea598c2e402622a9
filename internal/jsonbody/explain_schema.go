package jsonbody

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"codebreaker/internal/rules"
)

// explainSchema rewrites the validator's error for a body, so that it names the field and the fix.
func explainSchema(body map[string]any, err error) error {
	broken, ok := errors.AsType[*openapi3.SchemaError](err)
	if !ok {
		return err
	}
	path, schema := broken.JSONPointer(), broken.Schema
	var problem string
	switch broken.SchemaField {
	case "properties":
		path = append(path, unknownField(broken))
		problem = "is not a known field; the fields are " + strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", ")
	case "required":
		problem = "is missing; it must be " + describe(schema.Properties[path[len(path)-1]].Value)
	default:
		problem = whatWasSent(broken) + "; it must be " + describe(schema)
	}
	return &rules.FieldError{Field: fieldPath(body, path), Problem: problem, Range: missedRange(broken)}
}

// missedRange returns the schema's range if the value is a number outside it.
func missedRange(broken *openapi3.SchemaError) *rules.Range {
	number, isNumber := broken.Value.(float64)
	least, most := broken.Schema.Min, broken.Schema.Max
	if !isNumber || least == nil || most == nil || *least <= number && number <= *most {
		return nil
	}
	return &rules.Range{Minimum: int(*least), Maximum: int(*most)}
}

func whatWasSent(broken *openapi3.SchemaError) string {
	if _, isText := broken.Value.(string); isText && broken.SchemaField == "enum" {
		return "holds other text"
	}
	return "is " + kindOf(broken.Value)
}

// unknownField finds the name that the validator refused but does not report.
func unknownField(broken *openapi3.SchemaError) string {
	fields, _ := broken.Value.(map[string]any)
	unknown := slices.DeleteFunc(slices.Collect(maps.Keys(fields)), func(name string) bool {
		return broken.Schema.Properties[name] != nil
	})
	return slices.Min(unknown)
}

// fieldPath writes a path such as guesses[2].keys. It follows the body to tell indexes from names.
func fieldPath(body any, steps []string) string {
	var path string
	for _, step := range steps {
		if items, isArray := body.([]any); isArray {
			index, _ := strconv.Atoi(step)
			path, body = path+"["+step+"]", items[index]
		} else {
			fields, _ := body.(map[string]any)
			path, body = path+"."+shorten(step), fields[step]
		}
	}
	return strings.TrimPrefix(path, ".")
}

// kindOf says what was sent, without repeating text of any length.
func kindOf(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return "the number " + asJSON(value)
	case string:
		return "a string"
	case []any:
		return fmt.Sprintf("an array of %d", len(value))
	}
	return "an object"
}

// shorten bounds a client's text, which keeps a problem within 1 KiB.
func shorten(text string) string {
	const most = 32
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	if text == "" {
		return `""`
	}
	return text
}
