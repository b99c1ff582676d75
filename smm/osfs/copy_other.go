//go:build !linux

package osfs

import "os"

func clone(_, _ *os.File) bool { return false }

func copyInSystem(_, _ *os.File, _ int64) int64 { return 0 }

func writeBehind(_ *os.File, _, _ int64) {}
