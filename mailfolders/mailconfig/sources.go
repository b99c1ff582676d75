package mailconfig

import (
	"context"
	"crypto/x509"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/imap"
	"github.com/folderkit/folderkit/mailfolders/mailconfig/internal/secret"
	"github.com/folderkit/folderkit/mailfolders/maildir"
	"github.com/folderkit/folderkit/mailfolders/outlook"
	"github.com/folderkit/folderkit/mailfolders/thunderbird"
)

// newSource returns the account's source, or nil after reporting its mistakes.
func (c *Config) newSource(t *table) mailfolders.Source {
	var source mailfolders.Source
	before := len(t.file.mistakes)
	s, _ := t.find("kind")
	switch strings.ToLower(strings.TrimSpace(s.text)) {
	case "imap":
		source = newIMAP(t)
	case "graph":
		source = c.newGraph(t)
	case "maildir":
		source = newMaildir(t)
	case "thunderbird":
		source = newThunderbird(t)
	case "outlook":
		t.allow("Outlook, which finds its own accounts,", "kind")
		source = outlook.New()
	default:
		t.mistake("kind", `this account needs kind = "imap", "graph" (Microsoft 365), "maildir", "thunderbird" or "outlook" (Outlook for Mac)`)
	}
	if len(t.file.mistakes) > before {
		return nil
	}
	return source
}

func newMaildir(t *table) mailfolders.Source {
	t.allow("a maildir account", "kind", "address", "path", "separator")
	source := maildir.New(t.address(), t.path("path", t.required("path", "~/Maildir")))
	source.Separator = t.optional("separator")
	return source
}

func newThunderbird(t *table) mailfolders.Source {
	t.allow("Thunderbird, which finds its own accounts,", "kind", "path")
	dir := t.optional("path")
	if dir != "" {
		dir = t.path("path", dir)
	}
	return thunderbird.New(dir)
}

func newIMAP(t *table) mailfolders.Source {
	t.allow("an imap account", "kind", "address", "server", "username",
		"password_env", "password_command", "token_command", "tls", "ca_file")
	c := imap.Config{
		Address:  t.address(),
		Username: t.optional("username"),
		Security: imap.Security(strings.ToLower(t.optional("tls"))),
		RootCAs:  t.certificates("ca_file"),
	}
	c.Server = t.server(c.Address)
	if !slices.Contains([]imap.Security{"", imap.ImplicitTLS, imap.StartTLS, imap.NoTLS}, c.Security) {
		t.mistake("tls", `tls must be "implicit" (also called SSL), "starttls" or, for a server on this machine, "none"`)
		return nil
	}

	given := ""
	for _, s := range t.settings {
		switch s.key {
		case "password_env":
			c.Password = t.variable(s.key)
		case "password_command":
			c.Password = t.command(s.key)
		case "token_command":
			c.Token = t.command(s.key)
		default:
			continue
		}
		if given != "" {
			t.mistake(s.key, "the account has both %s and %s; keep one", given, s.key)
			return nil
		}
		given = s.key
	}

	if given == "" {
		c.Password = noPassword
	}

	if c.Address == "" || c.Server == "" {
		return nil
	}
	source, err := imap.New(c)
	if err != nil {
		t.mistake("server", "%v", err)
		return nil
	}
	return source
}

func noPassword(context.Context) (string, error) {
	return "", errors.New("the account has no password; add password_command, password_env or token_command to mail.toml")
}

func (t *table) address() string { return t.required("address", "you@example.com") }

// path resolves the key's value from the file's folder: a desktop client starts
// its servers in any folder.
func (t *table) path(key, value string) string {
	path, err := resolve(value, filepath.Dir(t.file.path))
	if err != nil {
		t.mistake(key, "%s: %v; write the path in full", key, err)
	}
	return path
}

func (t *table) certificates(key string) *x509.CertPool {
	name := t.optional(key)
	if name == "" {
		return nil
	}
	pool := x509.NewCertPool()
	if pem, err := os.ReadFile(t.path(key, name)); err != nil {
		t.mistake(key, "%s: %v; check the path", key, err)
	} else if !pool.AppendCertsFromPEM(pem) {
		t.mistake(key, "%s must be a PEM file, with a line -----BEGIN CERTIFICATE-----", key)
	}
	return pool
}

// variable refuses what is not a variable's name. It is likely the password
// itself, and a later error would show it.
func (t *table) variable(key string) secret.Func {
	name := t.required(key, "MAIL_PASSWORD")
	if strings.ContainsFunc(strings.ToUpper(name), func(r rune) bool {
		return r != '_' && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	}) {
		t.mistake(key, `%s must be the bare name of an environment variable, such as "MAIL_PASSWORD"`, key)
	}
	return secret.Env(name)
}

func (t *table) command(key string) secret.Func {
	s, _ := t.find(key)
	if s.shape != listShape || len(s.list) == 0 || s.list[0] == "" {
		t.mistake(key, `%s must be a program and its arguments, such as ["pass", "show", "mail"]`, key)
		return nil
	}
	for i, word := range s.list {
		// There is no shell to do this.
		if startsAtHome(word) || i == 0 && filepath.Base(word) != word {
			s.list[i] = t.path(key, word)
		}
	}
	return secret.Command(s.list)
}
