package disk

import (
	"fmt"
	"iter"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxName is the longest new name, in bytes, that every common disk takes.
	MaxName = 255

	maxPath = 4096

	separator = string(filepath.Separator)
)

// Within reports whether path is dir or lies below it, and returns the rest:
// "" for dir itself. Both are clean and absolute. It compares whole names, so
// "/tv/Show 2" is not within "/tv/Show".
func Within(dir, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir)
	if ok && rest != "" && !strings.HasSuffix(dir, separator) {
		rest, ok = strings.CutPrefix(rest, separator)
	}
	if !ok {
		return "", false
	}
	return rest, true
}

// Relative returns a path below dir as the names that lead there from dir, with "/"
// between them. Any other path, dir itself included, is returned as it is.
func Relative(dir, path string) string {
	if rest, ok := Within(dir, path); ok && dir != "" && rest != "" {
		return filepath.ToSlash(rest)
	}
	return path
}

// Moved returns where path is once from, which may be a folder above it, has become to.
func Moved(from, to, path string) string {
	if rest, ok := Within(from, path); ok {
		return Join(to, rest)
	}
	return path
}

// Root returns the outermost of a library's folders that holds a resolved path, or is it.
func Root(roots []string, path string) (root string, ok bool) {
	for _, r := range roots {
		if _, in := Within(r, path); in && (!ok || len(r) < len(root)) {
			root, ok = r, true
		}
	}
	return root, ok
}

// Fold returns a key that is equal for any two names or paths that some disk
// takes for the same: it ignores letter case and Unicode normalisation.
func Fold(name string) string {
	if isASCII(name) {
		return strings.ToLower(name)
	}
	// Upper case first, as exFAT and NTFS compare; then the full folding of APFS.
	return norm.NFD.String(cases.Fold().String(strings.ToUpper(norm.NFD.String(name))))
}

// LooksLike reports whether an assistant that read one name might type the other:
// they differ only in Unicode normalisation, look-alike spaces and invalid bytes.
func LooksLike(a, b string) bool { return Retyped(a) == Retyped(b) }

// Retyped returns a key that is equal for a name and what an assistant makes of
// it after reading it: composed, with plain spaces and no invalid bytes.
func Retyped(name string) string {
	if isASCII(name) {
		return name
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, name))
}

// Printed returns name as JSON shows it: each invalid byte is U+FFFD.
func Printed(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Split is [filepath.Dir] and [filepath.Base] for a path that is clean and
// absolute, without the cost of cleaning it again.
func Split(path string) (dir, name string) {
	dir, name = filepath.Split(path)
	if len(dir) > len(filepath.VolumeName(dir))+1 {
		dir = dir[:len(dir)-1]
	}
	return dir, name
}

// Join is [filepath.Join] for a clean folder and a clean relative path, without the
// cost of cleaning them again.
func Join(dir, name string) string {
	if name == "" || strings.HasSuffix(dir, separator) {
		return dir + name
	}
	return dir + separator + name
}

// CheckPath refuses a typed path that no disk could hold.
func CheckPath(path string) error {
	switch {
	case path == "":
		return Invalid(path, "the path is empty; give a path inside the library")
	case strings.ContainsRune(path, 0):
		return Invalid(path, "a path cannot hold a NUL character; remove it")
	case len(path) > maxPath:
		return Invalid(path, fmt.Sprintf("the path is longer than %d bytes; use a shorter one", maxPath))
	}
	return nil
}

// CheckName refuses a new name, or a relative path of new names, that could not be made
// or that other programs could not open. That is one over [MaxName] or, on Windows, a
// device's name, one that ends in a dot or a space, or one with a control character or
// any of < > : " | ? *.
func CheckName(names string) error {
	if err := checkPossible(names); err != nil {
		return err
	}
	for name := range strings.SplitSeq(names, separator) {
		if onWindows && strings.TrimRight(name, ". ") != name {
			return Invalid(name, "on Windows a new name cannot end in a dot or a space; take that off")
		}
	}
	if !filepath.IsLocal(names) {
		return Invalid(names, "this system does not allow that name; choose another")
	}
	return nil
}

const onWindows = filepath.Separator == '\\'

// checkPossible refuses names that no file can have. It allows those that another system
// can leave on a Windows disk, such as "S.W.A.T.", so that undo can give them back.
func checkPossible(names string) error {
	for name := range strings.SplitSeq(names, separator) {
		if len(name) > MaxName {
			return Invalid(name, fmt.Sprintf("a name holds at most %d bytes, and this has %d; shorten it", MaxName, len(name)))
		}
	}
	if onWindows && strings.ContainsFunc(names, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*`, r) }) {
		return Invalid(names, `this system does not allow that name; leave out tabs, line ends and < > : " | ? *`)
	}
	return nil
}

// Ancestors yields the folders above a clean, absolute path, nearest first.
func Ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir, name := Split(path); name != "" && yield(dir); {
			dir, name = Split(dir)
		}
	}
}

// IsHomePath reports whether a path starts with the "~" that stands for the home folder.
func IsHomePath(path string) bool {
	return path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")
}
