// Package jsonbody reads the body of a request and checks it against the spec.
// Its errors tell the sender what is wrong and how to correct it.
package jsonbody

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"
)

const maxBodyKiB = 16

// ErrTooLarge refuses a body by its size.
var ErrTooLarge = fmt.Errorf("the body is over the limit of %d KiB", maxBodyKiB)

// InvalidError says why a body is not a JSON object.
type InvalidError string

func (e InvalidError) Error() string { return string(e) }

// Schema is what the spec demands of an operation's body.
type Schema struct{ spec *openapi3.Schema }

// SchemaOf returns the schema of an operation that takes a body.
func SchemaOf(operation *openapi3.Operation) Schema {
	return Schema{operation.RequestBody.Value.Content["application/json"].Schema.Value}
}

// Read takes the request's body as JSON whatever its Content-Type, so that
// plain curl -d works. It fails with ErrTooLarge, or as Decode does.
func (s Schema) Read(w http.ResponseWriter, request *http.Request) (Object, error) {
	data, err := readAll(w, request)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, ErrTooLarge
	}
	if err != nil {
		return nil, InvalidError("the body did not arrive in full; send it again")
	}
	return s.Decode(data)
}

func readAll(w http.ResponseWriter, request *http.Request) ([]byte, error) {
	const limit = maxBodyKiB << 10
	if size := request.ContentLength; 0 <= size && size <= limit {
		data := make([]byte, size) // io.ReadAll would take 512 bytes for a body of 20
		_, err := io.ReadFull(request.Body, data)
		return data, err
	}
	return io.ReadAll(http.MaxBytesReader(w, request.Body, limit))
}

// Decode parses into plain maps, not structs: that is what the validator takes, and it keeps field
// names case-sensitive and lets 5.0 be an integer. It fails with an InvalidError or a *rules.FieldError.
func (s Schema) Decode(data []byte) (Object, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var value any
	if len(bytes.TrimSpace(data)) > 0 {
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, s.explainSyntax(data, err)
		}
	}
	// The parser has put U+FFFD in place of any such bytes. This comes after it so that UTF-16 gets its own advice.
	if !utf8.Valid(data) {
		return nil, InvalidError("the body is not valid UTF-8; save or send it as UTF-8")
	}
	fields, isObject := value.(map[string]any)
	if !isObject && value != nil {
		return nil, InvalidError(fmt.Sprintf("the body is %s; it must be a JSON object, such as %s", kindOf(value), s.example()))
	}
	// With details on, an error's text repeats the schema and the value at any length.
	if err := s.spec.VisitJSON(fields, openapi3.DisableSchemaErrorDetails()); err != nil {
		return nil, explainSchema(fields, err)
	}
	return fields, nil
}
