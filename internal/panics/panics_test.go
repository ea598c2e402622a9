package panics

import (
	"strings"
	"testing"
)

//go:noinline
func failWith(id [4]byte) { panic(len(id)) }

func TestErrorHasTheStackButNoArguments(t *testing.T) {
	defer func() {
		text := Error(recover()).Error()
		if !strings.HasPrefix(text, "panic: 4\n") || !strings.Contains(text, "panics.failWith\n") || !strings.Contains(text, "panics_test.go:") || strings.Contains(text, "0xab,") {
			t.Error(text)
		}
	}()
	failWith([4]byte{0xab, 0xab, 0xab, 0xab})
}
