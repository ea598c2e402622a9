package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
)

const maxBodyKiB = 16

var errBodyTooLarge = fmt.Errorf("the body is over the limit of %d KiB", maxBodyKiB)

// invalidJSON says why a body is not a JSON object.
type invalidJSON string

func (e invalidJSON) Error() string { return string(e) }

// bodySchema is what the spec demands of an operation's body.
type bodySchema struct{ *openapi3.Schema }

func bodySchemaOf(operation *openapi3.Operation) bodySchema {
	return bodySchema{operation.RequestBody.Value.Content[echo.MIMEApplicationJSON].Schema.Value}
}

// read takes the request's body as JSON whatever its Content-Type, so that
// plain curl -d works.
func (s bodySchema) read(c echo.Context) (object, error) {
	data, err := readBody(c)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errBodyTooLarge
	}
	if err != nil {
		return nil, invalidJSON("the body did not arrive in full; send it again")
	}
	return s.decode(data)
}

func readBody(c echo.Context) ([]byte, error) {
	const limit = maxBodyKiB << 10
	request := c.Request()
	if size := request.ContentLength; 0 <= size && size <= limit {
		data := make([]byte, size) // io.ReadAll would take 512 bytes for a body of 20
		_, err := io.ReadFull(request.Body, data)
		return data, err
	}
	return io.ReadAll(http.MaxBytesReader(c.Response().Writer, request.Body, limit))
}

// decode parses into plain maps, not structs: that is what the validator takes,
// and it keeps field names case-sensitive and lets 5.0 be an integer.
func (s bodySchema) decode(data []byte) (object, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var value any
	if len(bytes.TrimSpace(data)) > 0 {
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, s.explainSyntax(data, err)
		}
	}
	fields, isObject := value.(map[string]any)
	if !isObject && value != nil {
		return nil, invalidJSON(fmt.Sprintf("the body is %s; it must be a JSON object, such as %s", kindOf(value), s.example()))
	}
	// With details on, an error's text repeats the schema and the value at any length.
	if err := s.VisitJSON(fields, openapi3.DisableSchemaErrorDetails()); err != nil {
		return nil, explainSchema(fields, err)
	}
	return fields, nil
}

// object is a JSON object that has passed its schema. Its getters return nil
// for a field that is absent or null.
type object map[string]any

func (o object) text(name string) *string  { return fieldOf[string](o, name) }
func (o object) boolean(name string) *bool { return fieldOf[bool](o, name) }

func (o object) integer(name string) *int {
	if number := fieldOf[float64](o, name); number != nil {
		return new(int(*number))
	}
	return nil
}

func (o object) objects(name string) []object {
	items, _ := o[name].([]any)
	objects := make([]object, len(items))
	for i, item := range items {
		objects[i], _ = item.(map[string]any)
	}
	return objects
}

func fieldOf[T any](o object, name string) *T {
	if value, ok := o[name].(T); ok {
		return new(value)
	}
	return nil
}
