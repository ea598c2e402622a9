package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestBundleIsCurrent(t *testing.T) {
	files, err := bundle("..")
	if err != nil || len(files) != 3 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for _, file := range files {
		if committed, _ := os.ReadFile(file.Path); !bytes.Equal(committed, file.Contents) {
			t.Errorf("%s is stale; run go generate ./internal/web", filepath.Base(file.Path))
		}
	}
}
