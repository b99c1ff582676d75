package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"
)

// Overlap is how many folders are read at once. It is sized for a network share,
// where every call waits for a round trip, rather than for the processor.
const Overlap = 16

// maxProbes is how many names are asked for one by one before reading their
// whole folder becomes the cheaper way.
const maxProbes = 3

// A View is one look at the library, for one piece of work. It reads each folder
// at most once and remembers it, so it does not see later changes. Its methods
// take resolved paths unless they say otherwise. It is not safe for concurrent use.
type View struct {
	ctx     context.Context
	fs      FS
	roots   []string
	folders map[string]*folderView
	located map[string]Place
	peeked  map[string]Place
}

type folderView struct {
	there       bool // known only of a library folder
	probed      map[string]Entry
	read        bool
	entries     []Entry
	exact       map[string]Kind
	retyped     map[string][]Entry // only names that retyping changes
	folded      map[string][]Entry
	ignoresCase *bool
}

// NewView starts a look at a filesystem, which ends with an error once ctx is done.
func NewView(ctx context.Context, fsys FS) *View {
	return &View{ctx: ctx, fs: fsys, roots: fsys.Roots(), folders: map[string]*folderView{}, located: map[string]Place{}, peeked: map[string]Place{}}
}

func (v *View) folder(dir string) *folderView {
	f := v.folders[dir]
	if f == nil {
		f = &folderView{}
		v.folders[dir] = f
	}
	return f
}

func (f *folderView) load(ctx context.Context, fsys FS, dir string) error {
	if f.read {
		return nil
	}
	entries, err := ReadDir(ctx, fsys, dir)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return Unreadable(dir, err)
	}
	f.read, f.entries = true, entries
	return nil
}

// kindOf returns the kind of the entry with exactly this name. Most folders are only
// ever gone through, so the index waits until it is asked for.
func (f *folderView) kindOf(name string) (Kind, bool) {
	if f.exact == nil {
		f.exact = make(map[string]Kind, len(f.entries))
		for _, e := range f.entries {
			f.exact[e.Name] = e.Kind
		}
	}
	kind, ok := f.exact[name]
	return kind, ok
}

// Entries returns what a folder holds, in no order. The slice is the view's.
func (v *View) Entries(dir string) ([]Entry, error) {
	f := v.folder(dir)
	err := f.load(v.ctx, v.fs, dir)
	return f.entries, err
}

// Preload reads several folders side by side. A folder that cannot be read gives
// its error when it is used.
func (v *View) Preload(dirs []string) {
	pending := map[string]*folderView{}
	for _, dir := range dirs {
		if f := v.folder(dir); !f.read {
			pending[dir] = f
		}
	}
	if len(pending) < Overlap/2 {
		for _, dir := range dirs {
			_, _ = v.Entries(dir)
		}
		return
	}
	var g errgroup.Group
	g.SetLimit(Overlap)
	for dir, f := range pending {
		g.Go(func() error { return f.load(v.ctx, v.fs, dir) })
	}
	_ = g.Wait()
}

// Holder returns the entry that the disk takes name for: the one so named or,
// where case or normalisation is ignored, the one with another spelling. Its
// Kind is 0 if the name is free.
func (v *View) Holder(dir, name string) (Entry, error) {
	f := v.folder(dir)
	if e, ok := f.probed[name]; ok {
		return e, nil
	}
	if !f.read && len(f.probed) < maxProbes {
		if e, sure := v.probe(dir, name); sure {
			if f.probed == nil {
				f.probed = map[string]Entry{}
			}
			f.probed[name] = e
			return e, nil
		}
	}
	if err := f.load(v.ctx, v.fs, dir); err != nil {
		// A folder on the way, such as /home, may let us through but not look.
		if info, statErr := v.fs.Stat(Join(dir, name)); statErr == nil && errors.Is(err, fs.ErrPermission) {
			return Entry{Name: name, Kind: info.Kind}, nil
		}
		return Entry{}, err
	}
	if kind, ok := f.kindOf(name); ok {
		return Entry{Name: name, Kind: kind}, nil
	}
	if f.folded == nil {
		f.folded = make(map[string][]Entry, len(f.entries))
		for i, e := range f.entries {
			key := Fold(e.Name)
			if twins := f.folded[key]; twins != nil {
				f.folded[key] = append(twins, e)
			} else {
				f.folded[key] = f.entries[i : i+1 : i+1]
			}
		}
	}
	twins := f.folded[Fold(name)]
	if len(twins) == 0 {
		return Entry{}, nil
	}
	if _, err := v.fs.Stat(Join(dir, name)); err != nil {
		return Entry{}, ignoreMissing(err)
	}
	for _, e := range twins {
		if norm.NFC.String(e.Name) == norm.NFC.String(name) {
			return e, nil
		}
	}
	return twins[0], nil
}

// probe answers for one name without reading a folder that may be huge. A name
// that is there is known to be spelled so only if its other spellings are not.
func (v *View) probe(dir, name string) (e Entry, sure bool) {
	info, err := v.fs.Stat(Join(dir, name))
	if err != nil {
		return Entry{}, errors.Is(err, fs.ErrNotExist)
	}
	for _, other := range OtherSpellings(name) {
		if _, err := v.fs.Stat(Join(dir, other)); !errors.Is(err, fs.ErrNotExist) {
			return Entry{}, false
		}
	}
	// A Windows share may read "1999." as "1999", and no probe shows that.
	return Entry{Name: name, Kind: info.Kind}, strings.TrimRight(name, ". ") == name
}

// Find is Holder for a name that an assistant may have retyped.
func (v *View) Find(dir, name string) (Entry, error) {
	e, err := v.Holder(dir, name)
	if e.Kind != 0 || err != nil || isASCII(name) && !strings.Contains(name, " ") {
		return e, err
	}
	f := v.folder(dir)
	if err := f.load(v.ctx, v.fs, dir); err != nil {
		return Entry{}, err
	}
	if f.retyped == nil {
		f.retyped = map[string][]Entry{}
		for _, e := range f.entries {
			if key := Retyped(e.Name); key != e.Name {
				f.retyped[key] = append(f.retyped[key], e)
			}
		}
	}
	key := Retyped(name)
	matches := f.retyped[key]
	if kind, ok := f.kindOf(key); ok {
		matches = append([]Entry{{Name: key, Kind: kind}}, matches...)
	}
	switch len(matches) {
	case 0:
		return Entry{}, nil
	case 1:
		return matches[0], nil
	}
	return Entry{}, Invalid(Join(dir, name), fmt.Sprintf("%d names look like this one, such as %+q and %+q; give the exact name, or rename one of them by hand",
		len(matches), matches[0].Name, matches[1].Name))
}

// IgnoresCase reports whether two names in dir that differ only in letter case
// are one name. When no name on the way to dir can show it, the answer is no.
func (v *View) IgnoresCase(dir string) bool {
	f := v.folder(dir)
	if f.ignoresCase == nil {
		f.ignoresCase = new(v.tryCase(dir))
	}
	return *f.ignoresCase
}

func (v *View) tryCase(dir string) bool {
	entries, _ := v.Entries(dir)
	for _, e := range entries {
		other := swapCase(e.Name)
		if other == e.Name {
			continue
		}
		if _, both := v.folder(dir).kindOf(other); both {
			return false
		}
		_, err := v.fs.Stat(Join(dir, other))
		return err == nil
	}
	root, ok := Root(v.roots, dir)
	return ok && root != dir && v.IgnoresCase(filepath.Dir(dir))
}

// OtherSpellings returns a few names that a disk which ignores letter case or Unicode
// normalisation takes for name. If none of them exists, name is spelled as the disk has it.
func OtherSpellings(name string) []string {
	others := []string{swapCase(name), norm.NFC.String(name), norm.NFD.String(name)}
	return slices.DeleteFunc(others, func(other string) bool { return other == name })
}

// swapCase changes the case of the first letter that has a plain other case.
func swapCase(name string) string {
	for i, r := range name {
		lower, upper := unicode.ToLower(r), unicode.ToUpper(r)
		if lower == upper || unicode.ToLower(upper) != lower || unicode.ToUpper(lower) != upper {
			continue
		}
		return name[:i] + string(lower+upper-r) + name[i+len(string(r)):]
	}
	return name
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// FS returns the filesystem that the view looks at.
func (v *View) FS() FS { return v.fs }
