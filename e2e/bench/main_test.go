// Package bench measures the built server from outside.
package bench

import (
	"testing"

	"codebreaker/e2e/harness"
)

func TestMain(m *testing.M) { harness.RunBenchmarks(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
