package outlook

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/folderkit/folderkit/mailfolders"
)

// facts are the script's answers. Its header describes the lines.
type facts struct {
	accounts []string
	names    []string
	roles    []folder
	children []folder
	refused  []string // IDs of folders whose children are unknown
	totals   map[string]int
	unread   map[string]int
}

type folder struct {
	id, parent string
	name       string
	named      bool // an account's root is not
	role       mailfolders.Role
	childless  bool // false if that is unknown
}

var errChanged = errors.New("the folders changed while Outlook was being read; try again")

func newFacts() facts { return facts{totals: map[string]int{}, unread: map[string]int{}} }

// parse adds one run's output to f.
func (f *facts) parse(out string) error {
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if lines[len(lines)-1] != "end" {
		return fmt.Errorf("%w: Outlook's answer is cut short; try again", mailfolders.ErrBadListing)
	}
	var siblings []folder // of the last "ids" line
	for i := 0; i < len(lines)-1; i++ {
		line := lines[i]
		kind, fields := splitLine(line)
		ok := false
		switch kind {
		case "accounts":
			f.accounts, ok = appendTexts(f.accounts, fields)
		case "names":
			f.names, ok = appendTexts(f.names, fields)
		case "role":
			ok = f.addRole(fields)
		case "count", "total":
			ok = f.addCount(fields)
		case "refused":
			var id string
			id, ok = plainID(strings.Join(fields, ""))
			f.refused = append(f.refused, id)
		case "unread", "below":
			f.addProperty(kind, siblings, fields)
			ok = true
		case "ids":
			i++
			next, names := splitLine(lines[i])
			ok = next == "names" && len(fields) > 0
			if ok && len(names) != len(fields)-1 {
				return errChanged
			}
			before := len(f.children)
			ok = ok && f.addChildren(fields[0], fields[1:], names)
			siblings = f.children[before:]
		}
		if !ok {
			return fmt.Errorf("%w: Outlook answered %.80q", mailfolders.ErrBadListing, line)
		}
	}
	return nil
}

func splitLine(line string) (kind string, fields []string) {
	kind, rest, _ := strings.Cut(line, " ")
	return kind, strings.Fields(rest)
}

func (f *facts) addRole(fields []string) bool {
	if len(fields) != 3 {
		return false
	}
	r, ok := newFolder(fields[1], fields[2])
	r.role = mailfolders.Role(fields[0])
	f.roles = append(f.roles, r)
	return ok
}

func (f *facts) addChildren(parent string, ids, names []string) bool {
	parentID, ok := plainID(parent)
	if !ok && parent != "top" {
		return false
	}
	for i, id := range ids {
		child, ok := newFolder(id, names[i])
		if !ok {
			return false
		}
		child.parent = parentID
		f.children = append(f.children, child)
	}
	return true
}

// addProperty takes in one number for each of the siblings. If there are more or
// fewer, nothing shows whose they are.
func (f *facts) addProperty(kind string, siblings []folder, fields []string) {
	if len(fields) != len(siblings) {
		return
	}
	for i, field := range fields {
		n, known := number(field)
		switch {
		case !known:
		case kind == "unread":
			f.unread[siblings[i].id] = n
		case kind == "below":
			siblings[i].childless = n == 0
		}
	}
}

// addCount passes over a count that is not a number: Outlook gives "missing
// value" for one that it does not know.
func (f *facts) addCount(fields []string) bool {
	if len(fields) < 2 {
		return false
	}
	id, ok := plainID(fields[0])
	if total, known := number(fields[1]); known {
		f.totals[id] = total
	}
	if unread, known := number(fields[len(fields)-1]); known && len(fields) == 3 {
		f.unread[id] = unread
	}
	return ok
}

func newFolder(id, name string) (folder, bool) {
	id, isID := plainID(id)
	text, named, ok := decodeText(name)
	return folder{id: id, name: text, named: named}, ok && isID
}

// plainID spells an ID in digits alone, since it goes back to the script as an
// argument.
func plainID(field string) (string, bool) {
	n, ok := number(field)
	if !ok {
		return "", false
	}
	return strconv.Itoa(n), true
}

// number reads a whole number. AppleScript writes a large one as a real, with
// the decimal mark of the Mac's region.
func number(s string) (int, bool) {
	n, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return int(n), err == nil && n >= 0 && n <= math.MaxInt32 && n == math.Trunc(n)
}

func appendTexts(texts, fields []string) ([]string, bool) {
	for _, field := range fields {
		text, present, ok := decodeText(field)
		if !ok {
			return nil, false
		}
		if present {
			texts = append(texts, text)
		}
	}
	return texts, true
}

func decodeText(field string) (text string, present, ok bool) {
	points, isText := strings.CutPrefix(field, "t")
	if !isText || points == "" {
		return "", isText, isText || field == "-"
	}
	var b []byte
	for point := range strings.SplitSeq(points, ",") {
		n, ok := number(point)
		if !ok {
			return "", false, false
		}
		b = utf8.AppendRune(b, rune(n))
	}
	return string(b), true, true
}
