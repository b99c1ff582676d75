package disk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// maxLinks is how many linked folders one path may pass through.
const maxLinks = 40

// A Place is where a path leads, once links to folders are followed.
type Place struct {
	Path  string // in the disk's spelling as far as it exists, then as typed
	Found string // the longest part of Path that exists, in the disk's spelling
	Kind  Kind   // what Found is; 0 if not even the library folder is there
}

// CheckNew is [CheckName] for the part of the place that is still to be made.
func (p Place) CheckNew() error {
	if rest, _ := Within(p.Found, p.Path); rest != "" && p.Found != "" {
		return CheckName(rest)
	}
	return nil
}

// Folder resolves a typed path, which must be absolute and lead to a folder. The
// result is the one spelling under which that folder is stored.
func (v *View) Folder(path string) (string, error) {
	abs, err := v.Abs("", path)
	if err != nil {
		return "", err
	}
	p, err := v.Locate(abs)
	switch {
	case err != nil:
		return "", err
	case p.Kind == File && Fold(p.Found) == Fold(p.Path):
		return "", &Error{Kind: ErrNotDirectory, Subject: path, Advice: "this is a file; give the folder that holds it"}
	case p.Kind == Link && Fold(p.Found) == Fold(p.Path):
		return "", &Error{Kind: ErrNotDirectory, Subject: path, Advice: "this is a link to a file or to nothing; give a folder"}
	case p.Kind != Folder || p.Found != p.Path:
		return "", &Error{Kind: ErrFolderNotFound, Subject: path, Advice: "check the spelling, and that its disk is mounted", Remedy: ListFolders}
	}
	return p.Path, nil
}

// Abs checks a typed path and makes it absolute and clean, without following it.
// A relative path is taken from base, or refused if base is "".
func (v *View) Abs(base, path string) (string, error) {
	if err := CheckPath(path); err != nil {
		return "", err
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	if IsHomePath(path) && !v.holds(base, "~") {
		dir, name := filepath.Split(filepath.Clean(path))
		if dir == "" {
			dir, name = name, ""
		}
		if !IsHomePath(dir) {
			return "", Invalid(path, `".." cannot leave "~"; give the full path`)
		}
		dir, err := v.fs.Resolve(filepath.Clean(dir))
		return Join(dir, name), err
	}
	if base == "" || filepath.VolumeName(path) != "" || strings.HasPrefix(filepath.ToSlash(path), "/") {
		return "", Invalid(path, "the path is not absolute; start it with a library folder, such as "+Quote(v.roots[0]))
	}
	if path = Join(base, filepath.Clean(path)); path[len(base)] == '.' || strings.HasPrefix(path[len(base):], separator+".") {
		path = filepath.Clean(path)
	}
	return path, CheckPath(path)
}

func (v *View) holds(dir, name string) bool {
	if dir == "" {
		return false
	}
	e, _ := v.Holder(dir, name)
	return e.Kind != 0
}

// Locate follows an absolute, clean path as far as it exists. Where no entry has
// a name and exactly one looks like it, that entry is meant: assistants retype
// names, with other Unicode normalisation, plain spaces and no invalid bytes.
func (v *View) Locate(path string) (Place, error) { return v.place(v.located, path, v.Find) }

// Peek is Locate without the search for look-alikes, which has to read the whole
// folder each time that a name is new.
func (v *View) Peek(path string) (Place, error) { return v.place(v.peeked, path, v.Holder) }

func (v *View) place(known map[string]Place, path string, find func(dir, name string) (Entry, error)) (Place, error) {
	if p, ok := known[path]; ok {
		return p, nil
	}
	p, err := v.walk(path, find)
	if err == nil {
		known[path] = p
	}
	return p, err
}

// Lookup is Locate for all but the last name, which is not followed if it is a
// link. The Kind is 0 if nothing is there.
func (v *View) Lookup(path string) (string, Kind, error) {
	dir, name := Split(path)
	parent, err := v.Locate(dir)
	if name == "" || errors.Is(err, ErrOutsideLibrary) {
		// The parent of a library folder is outside, though the folder is not.
		p, err := v.Locate(path)
		if p.Found != p.Path {
			p.Kind = 0
		}
		return p.Path, p.Kind, err
	}
	if err != nil {
		return "", 0, err
	}
	var e Entry
	if parent.Kind == Folder && parent.Found == parent.Path {
		if e, err = v.Find(parent.Path, name); e.Kind != 0 && (e.Name != name || parent.Path != dir) {
			return Join(parent.Path, e.Name), e.Kind, err
		}
	}
	if parent.Path != dir {
		path = Join(parent.Path, name)
	}
	if e.Kind == 0 && err == nil {
		err = checkPossible(name)
	}
	return path, e.Kind, err
}

// walk goes down from a library folder one name at a time, and starts again
// wherever a link leads.
func (v *View) walk(typed string, find func(dir, name string) (Entry, error)) (Place, error) {
	path := typed
restart:
	for range maxLinks {
		if err := v.ctx.Err(); err != nil {
			return Place{}, err
		}
		dir, rest, err := v.enter(path)
		if errors.Is(err, ErrOutsideLibrary) {
			return Place{}, v.outside(typed)
		} else if err != nil {
			return Place{}, err
		}
		if err := v.checkRoot(dir); errors.Is(err, fs.ErrNotExist) {
			return Place{Path: Join(dir, rest)}, nil
		} else if err != nil {
			return Place{}, Unreadable(dir, err)
		}
		for rest != "" {
			name, below, _ := strings.Cut(rest, separator)
			e, err := find(dir, name)
			switch {
			case err != nil:
				return Place{}, err
			case e.Kind == 0:
				return Place{Path: Join(dir, rest), Found: dir, Kind: Folder}, checkPossible(rest)
			case e.Kind.IsFile():
				return Place{Path: Join(dir, rest), Found: Join(dir, e.Name), Kind: e.Kind}, checkPossible(rest)
			case e.Kind == FolderLink:
				target, err := v.fs.Resolve(Join(dir, e.Name))
				if err != nil {
					return Place{}, err
				}
				path = Join(target, below)
				continue restart
			}
			dir, rest = Join(dir, e.Name), below
		}
		return Place{Path: dir, Found: dir, Kind: Folder}, nil
	}
	return Place{}, Invalid(typed, "the path passes through too many links; give the real folder")
}

func (v *View) checkRoot(root string) (err error) {
	if f := v.folder(root); !f.there {
		_, err = v.fs.Stat(root)
		f.there = err == nil
	}
	return err
}

// enter splits path into a library folder and the rest. The library folder may
// itself be reached through a link, or be retyped.
func (v *View) enter(path string) (root, rest string, err error) {
	root, ok := Root(v.roots, path)
	if !ok {
		// Why a path outside cannot be resolved is not ours to tell.
		if resolved, err := v.fs.Resolve(path); err == nil {
			path = resolved
		}
		root, ok = Root(v.roots, path)
	}
	if ok {
		rest, _ = Within(root, path)
		return root, rest, nil
	}
	for _, root := range v.roots {
		if rest, ok := Within(Retyped(root), Retyped(path)); ok {
			if _, err := v.fs.Stat(root); err == nil && Retyped(root) != root {
				return root, rest, nil
			}
		}
	}
	return "", "", ErrOutsideLibrary
}

func (v *View) outside(path string) error {
	roots := make([]string, len(v.roots))
	for i, r := range v.roots {
		roots[i] = Quote(r)
	}
	return &Error{Kind: ErrOutsideLibrary, Subject: path, Advice: "use a path that, once links are followed, is inside " + strings.Join(roots, " or ")}
}
