// Package textfile reads a file of settings as people's editors save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the file's text, and refuses more than limit bytes, which is a
// whole number of MiB.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var text bytes.Buffer
	if info, err := f.Stat(); err == nil {
		text.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
	}
	// Windows editors write a byte-order mark, and PowerShell writes UTF-16.
	size, err := text.ReadFrom(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), limit+1))
	if size > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB; check that it is the right file", path, limit>>20)
	}
	return text.Bytes(), err
}
