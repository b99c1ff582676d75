package imap

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/imaplayout"
)

// capabilities are what a server advertises, in capitals.
type capabilities map[string]bool

// capabilitiesIn returns those that a line announces, or nil.
func capabilitiesIn(r response) capabilities {
	names := r.rest
	if code, arguments := r.code(); code == "CAPABILITY" {
		names = arguments
	} else if r.kind != "CAPABILITY" {
		return nil
	}
	caps := capabilities{}
	for name := range strings.FieldsSeq(strings.ToUpper(names)) {
		caps[name] = true
	}
	if caps["IMAP4REV2"] {
		caps["NAMESPACE"], caps["LIST-STATUS"], caps["SASL-IR"] = true, true, true
	}
	return caps
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoted(s string) string { return `"` + escaper.Replace(s) + `"` }

// endsLine reports whether s, even in quotes, would end a command.
func endsLine(s string) bool { return strings.ContainsAny(s, "\r\n\x00") }

// cutQuoted reads the quoted string at the start of s. A backslash that escapes
// nothing stands for itself.
func cutQuoted(s string) (text, rest string, ok bool) {
	if !strings.HasPrefix(s, `"`) {
		return "", s, false
	}
	var unescaped []byte
	start := 1
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == '"':
			return string(unescaped) + s[start:i], s[i+1:], true
		case s[i] == '\\' && i+1 < len(s) && (s[i+1] == '\\' || s[i+1] == '"'):
			unescaped = append(unescaped, s[start:i]...)
			i++
			start = i
		}
	}
	return "", s, false
}

// cutDelimiter reads a hierarchy delimiter, which is empty for NIL.
func cutDelimiter(s string) (delimiter, rest string, ok bool) {
	if len(s) >= 3 && strings.EqualFold(s[:3], "NIL") {
		return "", s[3:], true
	}
	if strings.HasPrefix(s, `"\" `) { // a backslash that should have been escaped
		return `\`, s[3:], true
	}
	return cutQuoted(s)
}

// wholeName reads a mailbox's name that is all of s. Some servers leave out the
// quotes around one that holds spaces or tabs.
func wholeName(s string) (name string, ok bool) {
	name, rest, isQuoted := cutQuoted(s)
	if !isQuoted {
		name, rest = s, ""
	}
	if strings.EqualFold(name, imaplayout.Inbox) {
		name = imaplayout.Inbox
	}
	return name, rest == "" && (isQuoted || s != "" && !strings.Contains(s, `"`))
}

// extendedData is what RFC 5258 lets follow a mailbox's name.
var extendedData = regexp.MustCompile(`(?is) \(("[a-z0-9._-]+"|CHILDINFO|OLDNAME) .*\)$`)

// parseList reads `(FLAGS) DELIMITER NAME`.
func parseList(s string) (m imaplayout.Mailbox, ok bool) {
	flags, s, closed := strings.Cut(s, ")")
	flags, opened := strings.CutPrefix(flags, "(")
	m.Delimiter, s, ok = cutDelimiter(strings.TrimLeft(s, " "))
	if !opened || !closed || !ok {
		return imaplayout.Mailbox{}, false
	}
	s = strings.Trim(s, " ")
	if strings.HasSuffix(s, ")") {
		s = extendedData.ReplaceAllString(s, "")
	}
	m.Name, ok = wholeName(s)
	// The flags count even if the server does not advertise them.
	for flag := range strings.FieldsSeq(strings.ToLower(flags)) {
		switch flag {
		case `\noselect`, `\nonexistent`:
			m.Container = true
		case `\all`:
			m.AllMail = true
		case `\sent`, `\drafts`, `\trash`, `\junk`, `\archive`:
			m.Role = mailfolders.Role(flag[1:])
		}
	}
	if m.Name == imaplayout.Inbox {
		m.Role = mailfolders.Inbox
	}
	return m, ok
}

// parseStatus reads `NAME (MESSAGES 3 UNSEEN 1)`. It needs both numbers.
func parseStatus(s string) (name string, counts *mailfolders.Counts, ok bool) {
	open := strings.LastIndexByte(s, '(')
	if open < 0 {
		return "", nil, false
	}
	name, ok = wholeName(strings.Trim(s[:open], " "))
	counts = &mailfolders.Counts{Total: -1, Unread: -1}
	items := strings.Fields(strings.TrimRight(s[open+1:], ") "))
	for i := 1; i < len(items); i += 2 {
		n, err := strconv.Atoi(items[i])
		switch {
		case err != nil:
		case strings.EqualFold(items[i-1], "MESSAGES"):
			counts.Total = n
		case strings.EqualFold(items[i-1], "UNSEEN"):
			counts.Unread = n
		}
	}
	return name, counts, ok && counts.Total >= 0 && counts.Unread >= 0
}

// parseNamespaces reads three lists, each of which may be NIL: the person's own
// namespaces, other users', and shared ones. One is `(PREFIX DELIMITER ...)`.
func parseNamespaces(s string) (namespaces []imaplayout.Namespace, ok bool) {
	lists, depth := 0, 0
	for s != "" {
		switch {
		case s[0] == '"': // in an extension
			_, s, ok = cutQuoted(s)
			if !ok {
				return nil, false
			}
		case s[0] == '(' && depth == 1:
			prefix, rest, hasPrefix := cutQuoted(s[1:])
			delimiter, rest, hasDelimiter := cutDelimiter(strings.TrimLeft(rest, " "))
			if !hasPrefix || !hasDelimiter {
				return nil, false
			}
			namespaces = append(namespaces, imaplayout.Namespace{Prefix: prefix, Delimiter: delimiter, Personal: lists == 1})
			s, depth = rest, 2
		default:
			if depth == 0 && strings.IndexByte("(Nn", s[0]) >= 0 {
				lists++
			}
			depth += strings.Count(s[:1], "(") - strings.Count(s[:1], ")")
			s = s[1:]
		}
	}
	return namespaces, lists > 0 && depth == 0
}
