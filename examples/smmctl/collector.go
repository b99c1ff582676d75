package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory, but the collector counts it.
var ballast []byte //nolint:unused // it only has to be reachable

// Go collects garbage each time that the heap has doubled, which is too often for a
// preview and too seldom for a task of 100,000 episodes. This lets the heap grow by
// 32 MiB and half of itself.
func init() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // so that making the ballast starts no collection
		ballast = make([]byte, 64<<20)
		debug.SetGCPercent(50)
	}
}
