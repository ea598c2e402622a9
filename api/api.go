// Package api holds the OpenAPI description, the authority on the HTTP interface.
package api

import (
	_ "embed"
	"fmt"

	"github.com/getkin/kin-openapi/openapi3"
)

// YAML is the spec as it is written.
//
//go:embed openapi.yaml
var YAML []byte

// Load parses the spec. The caller owns the result.
func Load() (*openapi3.T, error) {
	spec, err := openapi3.NewLoader().LoadFromData(YAML)
	if err != nil {
		return nil, fmt.Errorf("load the API description: %w", err)
	}
	return spec, nil
}
