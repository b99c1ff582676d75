// Mail-mcp is an MCP server with which an AI assistant can list a person's mail
// folders, on IMAP, Microsoft 365, Outlook for Mac or a Maildir.
//
// Usage:
//
//	mail-mcp [-config FILE] [-http ADDR]
//	mail-mcp list [-counts] [-deleted] [-account ADDRESS]
//	mail-mcp login [-browser | -device-code] ADDRESS
//
// See docs/mail.md for the accounts and docs/serving.md for the server's flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/folderkit/folderkit/examples/internal/serve"
	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/mailconfig"
	"github.com/folderkit/folderkit/mcpadapter"
)

const usage = `Usage: mail-mcp [flags]          serve MCP, on stdin and stdout
       mail-mcp list             print the folders, to check your set-up
       mail-mcp login ADDRESS    sign in to Microsoft 365

Lets an AI assistant list your mail folders. It opens no message and changes
nothing. The accounts are in mail.toml; "mail-mcp list" shows one to paste if
you have none. On macOS, no mail.toml means Outlook. An MCP client starts it:

  claude mcp add mail -- mail-mcp
`

// errReported ends the program with a failure that its output has already shown.
var errReported = errors.New("reported")

func main() {
	var config string
	flags := newFlags(usage, &config)
	program := serve.New("mail-mcp", flags)
	args := parse(flags, os.Args[1:])
	if program.PrintVersion(os.Stdout) {
		return
	}

	var err error
	switch ctx := context.Background(); {
	case len(args) == 0:
		err = runServer(ctx, program, config)
	case args[0] == "list":
		err = list(ctx, config, args[1:])
	case args[0] == "login":
		err = login(ctx, config, args[1:])
	case args[0] == "help":
		parse(flags, []string{"-h"})
	default:
		misused(flags, fmt.Sprintf("unknown command %q", args[0]))
	}
	if err != nil {
		if !errors.Is(err, errReported) {
			complain(err.Error())
		}
		os.Exit(1)
	}
}

func runServer(ctx context.Context, program *serve.Program, config string) error {
	c, err := load(config)
	if err != nil {
		return err
	}
	s := program.NewServer(mcpadapter.MailInstructions)
	mcpadapter.AddMailTools(s, c.Lister, mcpadapter.WithLogger(program.Logger()))
	return program.Serve(ctx, s)
}

// load reads the accounts, and has their problems name this program's commands.
func load(config string) (*mailconfig.Config, error) {
	c, err := mailconfig.Load(config)
	if err != nil {
		return nil, err
	}
	c.Lister.Advise = func(p mailfolders.Problem) string {
		if !errors.Is(p, mailfolders.ErrSignInNeeded) {
			return ""
		}
		advice := fmt.Sprintf("run `mail-mcp login %s` in a terminal", p.Account)
		if config != "" {
			advice += fmt.Sprintf(", with -config %q", config)
		}
		return advice
	}
	return c, nil
}

// newFlags returns a set with -config, which may stand before or after a command.
func newFlags(usage string, config *string) *flag.FlagSet {
	flags := flag.NewFlagSet("mail-mcp", flag.ExitOnError)
	flags.Func("config", "read the accounts from `file` (default: folderkit/mail.toml in the user's config folder)", func(path string) error {
		*config = path
		return nil
	})
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage, "\nFlags:\n")
		flags.PrintDefaults()
	}
	return flags
}

// parse returns the arguments after the flags. It exits on -h or a bad flag.
func parse(flags *flag.FlagSet, args []string) []string {
	_ = flags.Parse(args)
	return flags.Args()
}

func misused(flags *flag.FlagSet, problem string) {
	complain(problem + "\n")
	flags.Usage()
	os.Exit(2)
}

// complain keeps a file's or a server's words from driving the terminal.
func complain(message string) {
	fmt.Fprintln(os.Stderr, "mail-mcp:", strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, message))
}
