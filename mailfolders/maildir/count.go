package maildir

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// batch is how many names are held at once, however large the folder.
const batch = 2048

// count adds up the messages in dirs. It returns nil if any cannot be read,
// since a part would pass for the whole.
func count(ctx context.Context, dirs []string) *mailfolders.Counts {
	var c mailfolders.Counts
	for _, dir := range dirs {
		if countInto(ctx, &c, dir) != nil {
			return nil
		}
	}
	return &c
}

func countInto(ctx context.Context, c *mailfolders.Counts, dir string) error {
	// The final separator makes the open fail, not block, on a link to a pipe.
	f, err := os.Open(dir + string(os.PathSeparator))
	if err != nil {
		return err
	}
	defer f.Close()
	for ctx.Err() == nil {
		names, err := f.Readdirnames(batch)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, name := range names {
			if name[0] == '.' {
				continue
			}
			c.Total++
			if !seen(name) {
				c.Unread++
			}
		}
	}
	return ctx.Err()
}

// seen reports whether a message's file name has the S flag. Flags follow
// ":2," and end at a comma, so the size in ",S=123" is not one. Programs that
// must avoid a colon write ";" or "!".
func seen(name string) bool {
	for i := len(name) - len(":2,"); i >= 0; i-- {
		if name[i+1] == '2' && name[i+2] == ',' && strings.IndexByte(":;!", name[i]) >= 0 {
			flags, _, _ := strings.Cut(name[i+3:], ",")
			return strings.Contains(flags, "S")
		}
	}
	return false
}
