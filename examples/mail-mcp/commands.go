package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/mailconfig"
)

const listUsage = `Usage: mail-mcp list [flags]

Prints the folders as an assistant sees them. The exit status is 1 if an account
cannot be read in full, or if -account matches none.
`

func list(ctx context.Context, config string, args []string) error {
	var opts mailfolders.Options
	flags := newFlags(listUsage, &config)
	flags.BoolVar(&opts.IncludeCounts, "counts", false, "count the messages")
	flags.BoolVar(&opts.IncludeDeleted, "deleted", false, "show the folders under the trash folder too")
	flags.StringVar(&opts.Account, "account", "", "show only the account with this `address`")
	if len(parse(flags, args)) > 0 {
		misused(flags, "list takes only flags; to choose an account, use -account")
	}
	c, err := load(config)
	if err != nil {
		return err
	}
	result, err := c.Lister.List(ctx, opts)
	if err != nil {
		return err
	}
	if _, err := fmt.Println(result.Text()); err != nil {
		return err
	}
	if len(result.Problems) > 0 || len(result.KnownAccounts) > 0 {
		return errReported
	}
	return nil
}

const loginUsage = `Usage: mail-mcp login [flags] ADDRESS

Signs in to the Microsoft 365 account that has this address, and the kind
"graph", in mail.toml. It uses a browser if this machine has one.
`

func login(ctx context.Context, config string, args []string) error {
	flags := newFlags(loginUsage, &config)
	browser := flags.Bool("browser", false, "sign in through a browser on this machine")
	deviceCode := flags.Bool("device-code", false, "show a code to type on another device")
	// Flags may follow the address too.
	args = parse(flags, args)
	if len(args) == 0 || len(parse(flags, args[1:])) > 0 {
		misused(flags, "login takes one address")
	}
	address, method := args[0], mailconfig.BrowserIfAny
	switch {
	case *browser && *deviceCode:
		misused(flags, "choose -browser or -device-code")
	case *browser:
		method = mailconfig.Browser
	case *deviceCode:
		method = mailconfig.DeviceCode
	}

	c, err := load(config)
	if err != nil {
		return err
	}
	// An interrupt must not land between receiving the tokens and storing them.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	if err := c.SignIn(ctx, address, method, os.Stdout); err != nil {
		return err
	}
	fmt.Printf("Signed in for %s. Check it with: mail-mcp list\n", address)
	return nil
}
