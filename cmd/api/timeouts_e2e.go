//go:build e2e

package main

import (
	"encoding/json"
	"os"
)

// The tests in e2e/ build the server with this file, so that their results do not depend on the machine's speed.
func init() {
	if err := json.Unmarshal([]byte(os.Getenv("E2E_TIMEOUTS")), &defaultTimeouts); err != nil {
		panic(err)
	}
}
