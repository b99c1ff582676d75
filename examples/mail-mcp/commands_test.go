package main_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestCommandLine(t *testing.T) {
	account := maildirAccount(t, "a@x", box{"", 2, 1}, box{dir: ".Trash.Old"}, box{dir: ".&ABs-[2J"})
	good, partly, broken := configFile(t, account), configFile(t, account, lostAccount), configFile(t, lostAccount)
	missing := filepath.Join(t.TempDir(), "mail.toml")
	for _, tt := range []struct {
		name           string
		args           []string
		status         int
		stdout, stderr string
	}{
		{"list", []string{"list", "-config", good}, 0, "Found 3 folders:\n\nInbox (a@x) [inbox]\nTrash (a@x) [trash]\n\\x1b[2J (a@x)\n", ""},
		{"-config before the command", []string{"-config", good, "list", "-counts"}, 0, "2 emails, 1 unread", ""},
		{"list -deleted", []string{"list", "-config", good, "-deleted"}, 0, "Trash/Old", ""},
		{"list -account", []string{"list", "-config", partly, "-account", "a@x"}, 0, "Found 3", ""},
		{"no such account", []string{"list", "-config", good, "-account", "b@x"}, 1, "Known accounts: a@x", ""},
		{"one account fails", []string{"list", "-config", partly}, 1, "could not be read:\nlost@work.com: ", ""},
		{"all fail", []string{"list", "-config", broken}, 1, "", "no mail account could be read"},
		{"no config", []string{"-config", missing}, 1, "", "[[account]]\nkind ="},
		{"a mistake", []string{"-config", configFile(t, account+`"\u001b[2J" = 1`)}, 1, "", "mail.toml:5:1: unknown key"},
		{"not signed in", []string{"list", "-config", configFile(t, "[[account]]\nkind = 'graph'\naddress = 'g'\nclient_id = 'id'")}, 1, "", "a new sign-in is needed; in a terminal, run: mail-mcp login g -config "},
		{"login to another kind", []string{"login", "a@x", "-config", good}, 1, "", `kind "graph"`},
		{"login without an address", []string{"login"}, 2, "", "login takes one address"},
		{"login in two ways", []string{"login", "-browser", "a@x", "-device-code"}, 2, "", "choose"},
		{"list with an argument", []string{"list", "a@x"}, 2, "", "use -account"},
		{"unknown command", []string{"lsit"}, 2, "", `unknown command "lsit"`},
		{"unknown flag", []string{"-nope"}, 2, "", "Usage: mail-mcp"},
		{"-h", []string{"-h"}, 0, "", "-http"},
		{"list -h", []string{"list", "-h"}, 0, "", "-counts"},
		{"-version", []string{"-version"}, 0, "mail-mcp", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), mcptest.Build(t, "mail-mcp"), tt.args...)
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			cmd.Env = slices.Concat(os.Environ(), homeAt(t.TempDir()), []string{"GORACE=atexit_sleep_ms=0"})
			if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
				must(t, err)
			}
			if got := cmd.ProcessState.ExitCode(); got != tt.status {
				t.Errorf("exit status %d, want %d", got, tt.status)
			}
			for _, s := range []struct{ name, got, want string }{{"stdout", stdout.String(), tt.stdout}, {"stderr", stderr.String(), tt.stderr}} {
				if !strings.Contains(s.got, s.want) || s.want == "" && s.got != "" || strings.Contains(s.got, "\x1b") {
					t.Errorf("%s is %q, want %q and no escape character", s.name, s.got, s.want)
				}
			}
		})
	}
}
