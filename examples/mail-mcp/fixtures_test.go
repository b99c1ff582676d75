package main_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/mailfolders/outlook/outlooktest"
)

// standinDir holds the stand-ins for osascript and defaults.
var standinDir string

func TestMain(m *testing.M) {
	outlooktest.Main(func(dir string) {
		standinDir = dir
		mcptest.Main(m)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	return path
}

// A box is a Maildir++ directory, such as ".A.B", and its messages.
type box struct {
	dir           string
	total, unread int
}

// maildirAccount makes a Maildir and returns its entry for mail.toml.
func maildirAccount(t *testing.T, address string, boxes ...box) string {
	top := t.TempDir()
	for _, b := range boxes {
		for _, sub := range []string{"cur", "new", "tmp"} {
			must(t, os.MkdirAll(filepath.Join(top, b.dir, sub), 0o700))
		}
		for i := range b.total {
			name := fmt.Sprintf("cur/%d.host!2,S", i)
			if i < b.unread {
				name = fmt.Sprintf("new/%d.host", i)
			}
			write(t, filepath.Join(top, b.dir, name), "")
		}
	}
	return fmt.Sprintf("[[account]]\nkind = 'maildir'\naddress = %q\npath = %q\n", address, top)
}

const (
	outlookAccount = "[[account]]\nkind = 'outlook'\n"
	lostAccount    = "[[account]]\nkind = 'maildir'\naddress = 'lost@work.com'\npath = 'nowhere'\n"
)

// outlookStandin returns the environment of a Mac whose Outlook is in this
// state, which package outlooktest describes.
func outlookStandin(t *testing.T, state string) []string {
	return []string{"OUTLOOK_STANDIN=" + write(t, filepath.Join(t.TempDir(), "outlook.json"), state), "PATH=" + standinDir}
}

func configFile(t *testing.T, accounts ...string) string {
	return write(t, filepath.Join(t.TempDir(), "mail.toml"), strings.Join(accounts, "\n"))
}

func start(t *testing.T, env []string, accounts ...string) *mcptest.Client {
	return mcptest.Start(t, mcptest.Options{Program: "mail-mcp", Args: []string{"-config", configFile(t, accounts...)}, Env: env})
}

// homeAt returns the environment of a person whose home is dir, on any system.
func homeAt(dir string) []string {
	var env []string
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"} {
		env = append(env, name+"="+dir)
	}
	return env
}
