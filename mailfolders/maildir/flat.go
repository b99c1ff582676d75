package maildir

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// In a flat layout every folder is a directory at the top, and "People.Julia" is
// Julia under People. Nothing marks such a layout, and a dot may also be a part
// of a name, so each dot is judged by the other folders.

// splitAt reads each top-level name as a path with this separator.
func splitAt(folders []folder, separator string) {
	for i, f := range folders {
		path := strings.Split(f.Path[0], separator)
		if f.form == plain && !slices.Contains(path, "") {
			folders[i].Path = path
		}
	}
}

// unflatten splits the names of a flat layout at the separator or, if none is
// given, at the dots that separate. It returns an error, to be shown beside the
// folders, if it had to guess.
func unflatten(folders []folder, separator string) (doubt error) {
	isFlat := !slices.ContainsFunc(folders, func(f folder) bool { return f.form == nested || f.form == dotted })
	switch {
	case isFlat && allUnderInbox(folders, ".") && (separator == "" || separator == "."):
		// These are the names of a server such as Courier, which allows no dot in one.
		splitAt(folders, ".")
		dropInboxPrefix(folders)
	case separator != "":
		splitAt(folders, separator)
	case isFlat: // In a layout that has another way to nest, dots belong to names.
		return splitByEvidence(folders)
	}
	return nil
}

func splitByEvidence(folders []folder) (doubt error) {
	names := make(map[string]bool, len(folders))
	for _, f := range folders {
		names[f.Path[0]] = true
	}
	knownFlat := slices.ContainsFunc(folders, func(f folder) bool {
		path, _ := splitDots(f.Path[0], names, false)
		return len(path) > 1
	})
	for i, f := range folders {
		path, sure := splitDots(f.Path[0], names, knownFlat)
		if !sure && doubt == nil {
			doubt = fmt.Errorf(`%q may be one folder or several inside each other, and is shown as %q; `+
				`set the account's separator to "." if every dot nests, or to "/" if none does`, f.Path[0], strings.Join(path, "/"))
		}
		folders[i].Path = path
	}
	return doubt
}

// splitDots cuts name after each parent that it holds. It cuts at a dot about
// which nothing is known only if splitUnknown is set.
func splitDots(name string, folders map[string]bool, splitUnknown bool) (path []string, sure bool) {
	start, sure := 0, true
	for dot := range len(name) {
		if name[dot] != '.' {
			continue
		}
		switch before, after := name[start:dot], name[dot+1:]; {
		case before == "", after == "":
			continue
		case folders[name[:dot]], start == 0 && isUsualParent(before):
		case belongsToName(before, after):
			continue
		case splitUnknown:
			sure = false
		default:
			sure = false
			continue
		}
		path = append(path, name[start:dot])
		start = dot + 1
	}
	return append(path, name[start:]), sure
}

// isUsualParent knows the parents that are often not synced themselves.
func isUsualParent(name string) bool {
	return name == "[Gmail]" || name == "[Google Mail]" || mailfolders.RoleByName(name) != ""
}

var (
	versionStart = regexp.MustCompile(`(?i)(^|[ .])v?\d{1,2}$`)
	domainEnd    = regexp.MustCompile(`^(com|org|net|edu|gov)($|\.)`)
)

// belongsToName reports whether the dot between two texts is plainly no separator.
func belongsToName(before, after string) bool {
	switch {
	case after[0] == ' ': // "Dr. Who"
		return true
	case after[0] >= '0' && after[0] <= '9': // "v1.2 notes", but not "2019.01"
		return versionStart.MatchString(before)
	}
	return strings.Contains(before, "@") || domainEnd.MatchString(after)
}

// allUnderInbox reports whether there are folders beside the inbox, and the name
// of each starts with the inbox's and the separator.
func allUnderInbox(folders []folder, separator string) bool {
	found := false
	for _, f := range folders {
		name := strings.Join(f.Path, "/")
		if name != inboxName && !strings.HasPrefix(name, inboxName+separator) {
			return false
		}
		found = found || name != inboxName
	}
	return found
}

// hasServersPrefix recognises a copy of a server that keeps every folder under
// the inbox, by the special folders that are there too.
func hasServersPrefix(folders []folder) bool {
	isSpecial := func(f folder) bool { return len(f.Path) == 2 && mailfolders.RoleByName(f.Path[1]) != "" }
	isOwnLayout := func(f folder) bool { return f.form == top || f.form == dotted }
	return allUnderInbox(folders, "/") && slices.ContainsFunc(folders, isSpecial) && !slices.ContainsFunc(folders, isOwnLayout)
}

func dropInboxPrefix(folders []folder) {
	for i, f := range folders {
		if len(f.Path) > 1 {
			folders[i].Path = f.Path[1:]
		}
	}
}
