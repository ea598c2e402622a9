package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is how large the heap may grow before it is collected, however little of it
// is live. By default Go collects at twice the live heap. A server with few games, or
// with its games in Redis, would then scan the parsed spec every few hundred requests.
const heapFloor = 32 << 20

// gcPercent is the GOGC that gives a heap room up to heapFloor.
func gcPercent(liveBytes uint64) int {
	const (
		goDefault   = 100
		goHeapFloor = 4 << 20 // Go's smallest heap at the default GOGC; it grows with GOGC
	)
	percent := int(100*heapFloor/max(liveBytes, 1)) - 100
	return min(max(percent, goDefault), goDefault*heapFloor/goHeapFloor)
}

// keepHeapFloor sets GOGC now, and again after every collection.
func keepHeapFloor() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(live[0].Value.Uint64()))
	// This object is garbage at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { keepHeapFloor() }, struct{}{})
}
