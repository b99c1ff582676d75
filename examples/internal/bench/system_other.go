//go:build !linux

package main

import (
	"errors"
	"fmt"
	"runtime"
)

func syncDisk(string) error { return nil }

func renameNoReplace(_, _ string) error { return errors.ErrUnsupported }

func peakMemory(int) memory { return 0 }

func describeSystem(string) string {
	return fmt.Sprintf("%d cores of %s, %s, with no sync before a run", runtime.NumCPU(), runtime.GOARCH, runtime.GOOS)
}
