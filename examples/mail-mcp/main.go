// Mail-mcp is an MCP server with which an AI assistant can list a person's mail
// folders, in Thunderbird, Outlook for Mac, Microsoft 365, a Maildir or on any
// IMAP server.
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

	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/examples/internal/shell"
	"github.com/folderkit/folderkit/examples/internal/version"
	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/mailconfig"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
)

const usage = `Usage: mail-mcp [flags]          serve MCP, on stdin and stdout
       mail-mcp list             print the folders, to check your set-up
       mail-mcp login ADDRESS    sign in to Microsoft 365

Lets an AI assistant list your mail folders. It opens no message and changes
nothing. It finds the accounts of Thunderbird and Outlook for Mac by itself.
Others go in mail.toml; "mail-mcp list" shows one to paste if you have neither.
An MCP client starts it:

  claude mcp add mail -- mail-mcp
`

// errReported ends the program with a failure that its output has already shown.
var errReported = errors.New("reported")

func main() {
	var config string
	flags := newFlags(usage, &config)
	transport, printVersion := mcpserve.AddFlags(flags), version.Flag(flags)
	args := parse(flags, os.Args[1:])
	if *printVersion {
		fmt.Println("mail-mcp", version.String())
		return
	}

	var err error
	switch ctx := context.Background(); {
	case len(args) == 0:
		err = runServer(ctx, transport, config)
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

func runServer(ctx context.Context, transport *mcpserve.Flags, config string) error {
	c, err := load(config)
	if err != nil {
		return err
	}
	s := server.NewMCPServer("mail-mcp", version.String(), server.WithInstructions(mcpadapter.MailInstructions), server.WithToolCapabilities(false))
	mcpadapter.AddMailTools(s, c.Lister, mcpadapter.WithLogger(transport.Logger()))
	return transport.Serve(ctx, s)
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
		command := "mail-mcp login " + shell.Quote(p.Account)
		if config != "" {
			command += " -config " + shell.Quote(config)
		}
		return "in a terminal, run: " + command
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
