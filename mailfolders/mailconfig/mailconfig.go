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
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/textfile"
	"github.com/folderkit/folderkit/mailfolders/outlook"
	"github.com/folderkit/folderkit/mailfolders/thunderbird"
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
// the user's config folder. If that is not there, the accounts are those of
// Outlook for Mac and of Thunderbird, where the person has them.
func Load(path string) (*Config, error) {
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

	text, err := textfile.Read(path, maxSize)
	if errors.Is(err, fs.ErrNotExist) && !named {
		if programs := mailPrograms(); programs != nil {
			return &Config{Lister: mailfolders.NewLister(programs...)}, nil
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no %s. Save this there, with your own details:\n\n%s", path, sample(runtime.GOOS))
	case err != nil:
		return nil, err
	}
	return parse(path, text)
}

// mailPrograms returns the programs on this machine that know their own accounts.
func mailPrograms() []mailfolders.Source {
	var programs []mailfolders.Source
	if outlook.Installed() {
		programs = append(programs, outlook.New())
	}
	if thunderbird.HasProfile() {
		programs = append(programs, thunderbird.New(""))
	}
	return programs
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
