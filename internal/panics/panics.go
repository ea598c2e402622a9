// Package panics turns a recovered panic into an error that is safe to log.
package panics

import (
	"fmt"
	"regexp"
	"runtime/debug"
)

// arguments matches what Go prints of a call's arguments, which can be the bytes of an id or a key.
var arguments = regexp.MustCompile(`(?m)\([^()]*\)$`)

// Error describes a panic's value and its stack. Call it from the deferred function that has recovered.
func Error(value any) error {
	return fmt.Errorf("panic: %v\n%s", value, arguments.ReplaceAll(debug.Stack(), nil))
}
