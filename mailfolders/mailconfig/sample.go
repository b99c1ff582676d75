package mailconfig

import "fmt"

// sample returns a mail.toml to paste. It takes the password from this system's
// keychain, because desktop clients pass on no environment variables.
func sample(goos string) string {
	store := `secret-tool store --label=folderkit mail you@example.com`
	fetch := `["secret-tool", "lookup", "mail", "you@example.com"]`
	switch goos {
	case "darwin":
		store = `security add-generic-password -s folderkit -a you@example.com -w`
		fetch = `["security", "find-generic-password", "-s", "folderkit", "-a", "you@example.com", "-w"]`
	case "windows":
		// No program of Windows prints a password from Credential Manager.
		// Export-Clixml encrypts one for this user on this machine.
		store = `powershell -Command "Get-Credential you@example.com | Export-Clixml ~/mail-password.xml"`
		fetch = `["powershell", "-NoProfile", "-Command", "(Import-Clixml ~/mail-password.xml).GetNetworkCredential().Password"]`
	}
	return fmt.Sprintf(`# First store the password, which this command asks for:
#   %s
[[account]]
kind = "imap"
address = "you@example.com"
password_command = %s
server = "imap.example.com:993"  # leave this out for Gmail, iCloud, Yahoo and other well-known providers

# Other kinds are "thunderbird", "graph" (Microsoft 365), "outlook" (Outlook for Mac) and:
# [[account]]
# kind = "maildir"
# address = "you@home.example"
# path = "~/Maildir"`, store, fetch)
}
