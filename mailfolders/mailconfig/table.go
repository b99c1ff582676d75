package mailconfig

import (
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A table is the top of the file or one [[account]]. The decoder's structs
// cannot say where a value stood, so the syntax tree is read instead.
type table struct {
	file     *file
	offset   int
	settings []setting
}

type setting struct {
	key    string // in lower case
	offset int
	text   string
	list   []string
	shape  shape
}

type shape int

const (
	otherShape shape = iota
	textShape
	listShape
)

func keyOf(node *unstable.Node) (key string, offset int) {
	var parts []string
	for it := node.Key(); it.Next(); {
		if parts == nil {
			offset = int(it.Node().Raw.Offset)
		}
		parts = append(parts, string(it.Node().Data))
	}
	return strings.ToLower(strings.Join(parts, ".")), offset
}

func (t *table) add(pair *unstable.Node) {
	var s setting
	s.key, s.offset = keyOf(pair)
	switch value := pair.Value(); value.Kind {
	case unstable.String:
		s.shape, s.text = textShape, string(value.Data)
	case unstable.Array:
		s.shape = listShape
		for items := value.Children(); items.Next(); {
			if items.Node().Kind != unstable.String {
				s.shape = otherShape
			}
			s.list = append(s.list, string(items.Node().Data))
		}
	}
	t.settings = append(t.settings, s)
}

func (t *table) find(key string) (setting, bool) {
	i := slices.IndexFunc(t.settings, func(s setting) bool { return s.key == key })
	if i < 0 {
		return setting{offset: t.offset}, false
	}
	return t.settings[i], true
}

// mistake points at the key or, if it is absent, at the table's heading.
func (t *table) mistake(key, format string, args ...any) {
	s, _ := t.find(key)
	t.file.mistake(s.offset, format, args...)
}

// allow reports every key but these, and any of them that is there twice.
func (t *table) allow(where string, keys ...string) {
	seen := make(map[string]bool)
	for _, s := range t.settings {
		switch {
		case s.key == "password" || s.key == "token":
			t.file.mistake(s.offset, "a %s does not belong in this file; use password_command, password_env or token_command", s.key)
		case s.key == "timeout" && !slices.Contains(keys, s.key):
			t.file.mistake(s.offset, "timeout is for all accounts; move it above the first [[account]]")
		case s.key == "kind" && !slices.Contains(keys, s.key):
			t.file.mistake(s.offset, "put a line [[account]] above the account's settings")
			return
		case !slices.Contains(keys, s.key):
			t.file.mistake(s.offset, "unknown key %q; %s takes %s", s.key, where, strings.Join(keys, ", "))
		case seen[s.key]:
			t.file.mistake(s.offset, "%s is set twice; keep one", s.key)
		}
		seen[s.key] = true
	}
}

// optional returns the key's text, without the spaces that pasting leaves around it.
func (t *table) optional(key string) string {
	s, present := t.find(key)
	text := strings.TrimSpace(s.text)
	switch {
	case !present:
	case s.shape != textShape:
		t.mistake(key, "%s must be text in quotes", key)
	case strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }):
		t.mistake(key, "%s holds a control character; %s", key, backslashAdvice)
	default:
		return text
	}
	return ""
}

func (t *table) required(key, example string) string {
	if s, present := t.find(key); !present || s.shape == textShape && strings.TrimSpace(s.text) == "" {
		t.mistake(key, "this account needs %s, such as %[1]s = %q", key, example)
		return ""
	}
	return t.optional(key)
}

func (t *table) duration(key string) time.Duration {
	s, present := t.find(key)
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(s.text, " ", "")))
	if present && (err != nil || d <= 0) {
		t.mistake(key, `%s must be a time with its unit, in quotes, such as "45s" or "2m"`, key)
	}
	return d
}
