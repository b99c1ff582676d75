// Package outlook lists the folders of legacy Microsoft Outlook for Mac: its
// Exchange, IMAP and POP accounts, and the mailboxes that others have delegated
// or shared.
//
// It runs one fixed, embedded AppleScript through osascript. Values reach the
// script only as arguments, and the script only reports facts; the walk through
// the folders is done here. Outlook is started if it is not running, and macOS
// asks the person once for permission.
//
// New Outlook shows AppleScript no accounts. It gives [ErrNewOutlook]; list its
// accounts with the graph or imap package instead.
//
// The script has been tested only against a stand-in. On a Mac, this tries it
// on the real Outlook:
//
//	FOLDERKIT_LIVE_OUTLOOK=1 go test -run Live -v ./mailfolders/outlook
package outlook

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// A Source is a [mailfolders.MultiSource] for the Outlook on this Mac.
type Source struct{}

var _ mailfolders.MultiSource = (*Source)(nil)

// New returns the source. Outlook is not contacted until something is asked.
func New() *Source { return &Source{} }

// Installed reports whether this is a Mac with Outlook in one of its
// Applications folders. It does not start Outlook.
func Installed() bool {
	if runtime.GOOS != "darwin" {
		return false
	}
	home, _ := os.UserHomeDir() // Without one, the system's folder is tried twice.
	return slices.ContainsFunc([]string{"", home}, func(top string) bool {
		_, err := os.Stat(top + "/Applications/Microsoft Outlook.app")
		return err == nil
	})
}

// Name returns "Outlook".
func (*Source) Name() string { return "Outlook" }

// Accounts returns each account's address or, if it has none, its name.
func (*Source) Accounts(ctx context.Context) ([]string, error) {
	f, err := survey(ctx, "accounts")
	if err != nil {
		return nil, err
	}
	var accounts []string
	for _, address := range f.accounts {
		// The script matches addresses without regard to case, and reports
		// accounts that share one together.
		if !slices.ContainsFunc(accounts, func(a string) bool { return strings.EqualFold(a, address) }) {
			accounts = append(accounts, address)
		}
	}
	if len(accounts) == 0 {
		return nil, errNoAccounts
	}
	return accounts, nil
}

// FolderNames returns the name of every folder, those "On My Computer" too.
func (*Source) FolderNames(ctx context.Context) ([]string, error) {
	f, err := survey(ctx, "names")
	if err != nil {
		return nil, err
	}
	if len(f.names) == 0 {
		return nil, errNoAccounts
	}
	return f.names, nil
}

// Folders reports the folders of q.Account, in Outlook's order.
func (*Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	// The prefix keeps osascript from taking the address for an option.
	top, err := ask(ctx, "account", "="+q.Account)
	if err != nil {
		return mailfolders.Listing{}, err
	}
	if len(top.children) == 0 && len(top.roles) == 0 {
		return mailfolders.Listing{}, fmt.Errorf("%w for %s; check in Outlook that the account is connected", ErrNoFolders, q.Account)
	}
	return walk(ctx, top, q)
}
