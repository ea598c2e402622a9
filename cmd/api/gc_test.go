package main

import "testing"

func TestSmallHeapsGetRoomUpToTheFloor(t *testing.T) {
	for liveMiB, want := range map[uint64]int{0: 800, 2: 800, 4: 700, 8: 300, 16: 100, 24: 100, 500: 100} {
		if got := gcPercent(liveMiB << 20); got != want {
			t.Errorf("%d MiB live: GOGC is %d, want %d", liveMiB, got, want)
		}
	}
}
