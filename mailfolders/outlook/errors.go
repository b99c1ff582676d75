package outlook

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// Reasons why Outlook cannot be read, to test with [errors.Is]. The errors that
// wrap them say what to do. A time-out is [mailfolders.ErrTimeout].
var (
	ErrPermission   = errors.New("permission to control Outlook was denied")
	ErrNotInstalled = errors.New("cannot find Microsoft Outlook for Mac")
	ErrNotRunning   = errors.New("the Outlook app is not running")
	ErrNewOutlook   = errors.New("this is New Outlook, which shows AppleScript no folders")
	ErrNoFolders    = errors.New("no mail folders found in Outlook")
)

const bundleID = "com.microsoft.Outlook"

const otherSources = `list the account with the "graph" source (Microsoft 365) or the "imap" source`

var (
	// Legacy Outlook no longer syncs with Microsoft's own servers.
	errNewOutlook = fmt.Errorf(`%w; list a Microsoft 365 or Outlook.com account with the "graph" source. `+
		`For any other account, use the "imap" source or switch to Legacy Outlook`, ErrNewOutlook)
	errNoAccounts = fmt.Errorf("%w; make sure that it is running and has an Exchange, IMAP or POP account. "+
		"New Outlook shows AppleScript none: with it, %s", ErrNoFolders, otherSources)
	errTimeout = fmt.Errorf("%w waiting for Outlook; answer any dialog that it or macOS is showing, "+
		"then try again, without counts or with more time", mailfolders.ErrTimeout)
)

// explain turns a failed run of osascript into advice.
func explain(err error) error {
	exit, ran := errors.AsType[*exec.ExitError](err)
	if !ran {
		return fmt.Errorf("%w: osascript, a part of macOS, did not start (%w); on other systems, %s", ErrNotInstalled, err, otherSources)
	}
	// The wording depends on the Mac's language. The final number and the
	// bundle ID do not.
	message := strings.TrimSpace(string(exit.Stderr))
	switch code := message[strings.LastIndexByte(message, '(')+1:]; {
	case code == "-1743)":
		return fmt.Errorf("%w; in System Settings > Privacy & Security > Automation, "+
			"turn on Microsoft Outlook under the app that runs this program", ErrPermission)
	case code == "-600)", code == "-609)":
		return fmt.Errorf("%w; open it and try again", ErrNotRunning)
	case code == "-1712)":
		return errTimeout
	case code == "-10814)", code == "-1728)" && strings.Contains(message, bundleID):
		return fmt.Errorf("%w; install it, or %s (%s)", ErrNotInstalled, otherSources, message)
	case code == "-1728)":
		return fmt.Errorf("a folder or account was not found in Outlook (%s); if it has just been removed, try again. "+
			"New Outlook answers like this too: with it, %s", message, otherSources)
	case code == "-2740)", code == "-2741)":
		return fmt.Errorf("the script does not compile with this version of Outlook (%s); please report that, and %s", message, otherSources)
	}
	return fmt.Errorf("asking Outlook failed (%w): %s; restart Outlook and try again", err, message)
}
