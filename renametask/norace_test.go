//go:build !race

package renametask_test

const raceDetector = false
