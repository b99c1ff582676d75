package mailconfig

import (
	"slices"
	"strings"
)

// providers are the IMAP servers of the well-known mail domains. This is a table
// and not a look-up in DNS, so that no answer from the network can choose where
// a password goes.
var providers = []struct {
	server  string
	domains []string
}{
	{"imap.gmail.com", []string{"gmail.com", "googlemail.com"}},
	{"imap.mail.me.com", []string{"icloud.com", "me.com", "mac.com"}},
	{"imap.fastmail.com", []string{"fastmail.com", "fastmail.fm"}},
	{"imap.mail.yahoo.com", []string{"yahoo.com", "yahoo.co.uk", "yahoo.de", "ymail.com"}},
	{"imap.aol.com", []string{"aol.com"}},
	{"imap.gmx.net", []string{"gmx.net", "gmx.de", "gmx.at", "gmx.ch"}},
	{"imap.web.de", []string{"web.de"}},
	{"secureimap.t-online.de", []string{"t-online.de"}},
	{"imap.mailbox.org", []string{"mailbox.org"}},
	{"posteo.de", []string{"posteo.de", "posteo.net"}},
	{"imap.orange.fr", []string{"orange.fr"}},
	{"imap.free.fr", []string{"free.fr"}},
	{"imap.qq.com", []string{"qq.com"}},
	{"imap.163.com", []string{"163.com"}},
	{"imap.126.com", []string{"126.com"}},
}

// microsoftDomains accept no password over IMAP.
var microsoftDomains = []string{"outlook.com", "hotmail.com", "live.com", "msn.com"}

// server returns the account's server, or else that of its address's provider.
func (t *table) server(address string) string {
	_, given := t.find("server")
	_, domain, _ := strings.Cut(strings.ToLower(address), "@")
	if !given {
		for _, p := range providers {
			if slices.Contains(p.domains, domain) {
				return p.server
			}
		}
		if slices.Contains(microsoftDomains, domain) {
			t.mistake("kind", `Outlook.com accepts no password over IMAP; use kind = "graph" with tenant = "consumers", as docs/microsoft-365.md shows`)
			return ""
		}
	}
	return t.required("server", "imap.example.com:993")
}
