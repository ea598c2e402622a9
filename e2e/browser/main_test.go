// Package browser tests the pages in headless Chromium.
package browser

import (
	"testing"

	"codebreaker/e2e/harness"
)

func TestMain(m *testing.M) {
	defer stopChromium()
	harness.RunTests(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
