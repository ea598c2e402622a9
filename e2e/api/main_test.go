// Package api tests the built server over HTTP, on real files and real Redis.
package api

import (
	"testing"

	"codebreaker/e2e/harness"
)

func TestMain(m *testing.M) { harness.RunTests(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
