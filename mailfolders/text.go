package mailfolders

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String returns the row as one line, whatever its names hold:
//
//	People/Julia Ward (nick@work.example) [role] - 127 emails, 5 unread
func (r Row) String() string { return string(r.appendTo(nil)) }

func (r Row) appendTo(b []byte) []byte {
	for i, name := range r.Path {
		if i > 0 {
			b = append(b, '/')
		}
		b = append(b, printable(name)...)
	}
	b = append(b, " ("...)
	b = append(b, printable(r.Account)...)
	b = append(b, ')')
	if r.Role != "" {
		b = append(b, " ["...)
		b = append(b, r.Role...)
		b = append(b, ']')
	}
	if c := r.Counts; c != nil {
		b = strconv.AppendInt(append(b, " - "...), int64(c.Total), 10)
		b = append(b, " emails"...)
		if c.Unread > 0 {
			b = strconv.AppendInt(append(b, ", "...), int64(c.Unread), 10)
			b = append(b, " unread"...)
		}
	}
	return b
}

// Text returns the result for display: a heading, a line for each folder, then
// the problems. It is safe for a terminal and has no final newline.
func (r Result) Text() string {
	var b strings.Builder
	if len(r.Rows) == 0 {
		b.WriteString("No folders found.")
	} else {
		b.WriteString("Found " + strconv.Itoa(len(r.Rows)) + " folders:\n")
	}
	var line []byte
	b.Grow(len(r.Rows) * typicalLine)
	for _, row := range r.Rows {
		line = row.appendTo(append(line[:0], '\n'))
		b.Write(line)
	}
	if len(r.KnownAccounts) > 0 {
		b.WriteString("\n\nKnown accounts: " + printable(strings.Join(r.KnownAccounts, ", ")))
	}
	writeProblems(&b, r.Problems)
	return b.String()
}

const typicalLine = 64 // bytes

// Text returns the names for display, in the manner of [Result.Text].
func (r NamesResult) Text() string {
	var b strings.Builder
	if len(r.Names) == 0 {
		b.WriteString("No mail folders found.")
	} else {
		b.WriteString("Found " + strconv.Itoa(len(r.Names)) + " mail folders:\n")
	}
	for _, name := range r.Names {
		b.WriteByte('\n')
		b.WriteString(printable(name))
	}
	writeProblems(&b, r.Problems)
	return b.String()
}

func writeProblems(b *strings.Builder, problems []Problem) {
	writeSection(b, "Accounts that could not be read:", problems, false)
	writeSection(b, "Accounts that could be read only in part:", problems, true)
}

func writeSection(b *strings.Builder, heading string, problems []Problem, partial bool) {
	heading = "\n\n" + heading
	for _, p := range problems {
		if p.Partial == partial {
			b.WriteString(heading + "\n" + p.Error())
			heading = ""
		}
	}
}

// printable spells out, as Go would, whatever could end a line, drive a
// terminal or reorder the text around it. Names come from servers and from
// people who share a mailbox.
func printable(s string) string {
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		char := s[:size]
		if unprintable(r) {
			quoted := strconv.Quote(char)
			char = quoted[1 : len(quoted)-1]
		}
		b.WriteString(char)
		s = s[size:]
	}
	return b.String()
}

func unprintable(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}
