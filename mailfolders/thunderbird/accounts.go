package thunderbird

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/mailfolders/internal/imaplayout"
	"github.com/folderkit/folderkit/mailfolders/internal/textfile"
)

const (
	prefsFile = "prefs.js"
	maxPrefs  = 64 << 20 // bytes
	// localFolders is in English whatever Thunderbird's language, so that a
	// caller can ask for it.
	localFolders = "Local Folders"
)

// An account is one of the profile's mail accounts.
type account struct {
	name string
	// kind is "imap", "pop3", "none" for local mail, or one that came later.
	kind string
	// dir holds the account's files now. recordedDir held them when Thunderbird
	// last noted it, and relativeDir leads there from the profile.
	dir, recordedDir, relativeDir string
	// namespaces are what an IMAP server named, with no delimiters.
	namespaces []imaplayout.Namespace
}

// prefs are the settings whose names start with "mail.", without that start.
type prefs map[string]string

func readAccounts(profile string) ([]account, error) {
	text, err := textfile.Read(filepath.Join(profile, prefsFile), maxPrefs)
	if err != nil {
		return nil, fmt.Errorf("cannot read Thunderbird's settings: %w", err)
	}
	p := parsePrefs(string(text))
	var accounts []account
	namesakes := map[string]int{}
	for key := range strings.SplitSeq(p["accountmanager.accounts"], ",") {
		a, hasMail := p.account(strings.TrimSpace(key), profile)
		if !hasMail {
			continue
		}
		// One address may be set up twice, as with POP and with IMAP.
		folded := strings.ToLower(a.name)
		namesakes[folded]++
		if n := namesakes[folded]; n > 1 {
			a.name = fmt.Sprintf("%s (%d)", a.name, n)
		}
		accounts = append(accounts, a)
	}
	if len(accounts) == 0 {
		return nil, fmt.Errorf("the Thunderbird profile %s has no mail account; add one in Thunderbird", profile)
	}
	return accounts, nil
}

func (p prefs) account(key, profile string) (a account, hasMail bool) {
	serverKey := p["account."+key+".server"]
	server := func(name string) string { return p["server."+serverKey+"."+name] }
	a = account{kind: server("type"), dir: server("directory"), recordedDir: server("directory")}
	switch {
	case a.kind == "", a.kind == "rss", a.kind == "nntp", a.kind == "im":
		return a, false
	case server("hidden") == "true": // Unified Folders
		return a, false
	case server("deferred_to_account") != "": // POP that delivers to another account's inbox
		return a, false
	}

	identity, _, _ := strings.Cut(p["account."+key+".identities"], ",")
	a.name = cmp.Or(p["identity."+identity+".useremail"], server("name"), server("hostname"), key)
	if a.kind == "none" && serverKey == cmp.Or(p["accountmanager.localfoldersserver"], serverKey) {
		a.name = localFolders
	}
	if relative, ok := strings.CutPrefix(server("directory-rel"), "[ProfD]"); ok {
		a.dir, a.relativeDir = filepath.Join(profile, relative), relative
	}
	for _, list := range []string{"personal", "other_users", "public"} {
		// Each is a list such as "INBOX.","#mh/".
		for prefix := range strings.SplitSeq(server("namespace."+list), ",") {
			if prefix != "" {
				a.namespaces = append(a.namespaces, imaplayout.Namespace{Prefix: strings.Trim(prefix, `"`), Personal: list == "personal"})
			}
		}
	}
	return a, true
}

// parsePrefs reads lines such as: user_pref("mail.server.server1.port", 993);
func parsePrefs(text string) prefs {
	p := prefs{}
	for line := range strings.Lines(text) {
		line, isMail := strings.CutPrefix(strings.TrimSpace(line), `user_pref("mail.`)
		if !isMail {
			continue
		}
		name, value, _ := strings.Cut(line, `",`)
		value = strings.TrimSpace(strings.TrimSuffix(value, ");"))
		// Thunderbird's few escapes are all Go's too.
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		p[name] = value
	}
	return p
}
