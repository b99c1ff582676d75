package osfs

import "testing"

// WithoutOpenat2 makes the package work as on an old kernel, until the test ends.
func WithoutOpenat2(t *testing.T) {
	was := hasOpenat2
	hasOpenat2 = func() bool { return false }
	t.Cleanup(func() { hasOpenat2 = was })
}
