// Package mailconfig reads mail.toml and turns its accounts into sources, with
// their passwords and Microsoft sign-ins. The file is described in docs/mail.md.
//
// Loading contacts nothing and fetches no secret, so a missing credential shows
// later, as that account's problem. A mistake in the file is reported with its
// line and column, and without the value, which may be a misplaced password.
package mailconfig

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/outlook"
)

// maxSize has room for thousands of accounts.
const maxSize = 1 << 20

// A Config is the accounts of one file, ready to use.
type Config struct {
	// Lister lists them in the file's order.
	Lister *mailfolders.Lister

	graphAccounts []graphAccount
}

// Load reads the file at path or, if path is empty, mail.toml in folderkit in
// the user's config folder. On macOS, to have no such file means Outlook.
func Load(path string) (*Config, error) { return load(path, runtime.GOOS) }

func load(path, goos string) (*Config, error) {
	named := path != ""
	if !named {
		dir, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("finding mail.toml: %w; give its path", err)
		}
		path = filepath.Join(dir, "folderkit", "mail.toml")
	}
	// Desktop clients pass arguments with no shell to expand a "~".
	path, err := resolve(path, "")
	if err != nil {
		return nil, err
	}

	text, err := readText(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !named && goos == "darwin":
		return &Config{Lister: mailfolders.NewLister(outlook.New())}, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no %s. Save this there, with your own details:\n\n%s", path, sample(goos))
	case err != nil:
		return nil, err
	}
	return parse(path, text)
}

func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// Windows editors write a byte-order mark, and PowerShell writes UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxSize+1))
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is larger than 1 MiB; check that it is the mail.toml", path)
	}
	return text, err
}

// resolve expands "~" and makes a path absolute, from dir or, if that is empty,
// from the working folder.
func resolve(path, dir string) (string, error) {
	if startsAtHome(path) {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return filepath.Abs(path)
}

func startsAtHome(path string) bool {
	return path == "~" || len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1])
}
