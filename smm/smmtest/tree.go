package smmtest

import (
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A Tree is what lies below a folder, by relative path with "/" between names: each
// file's contents, "-> target" for a link, and "" for an empty folder, whose path
// ends in "/".
type Tree map[string]string

// Tree returns what lies below dir.
func (m *Mem) Tree(dir string) Tree {
	m.mu.Lock()
	defer m.mu.Unlock()
	tree := Tree{}
	if n, err := m.folder(Path(dir)); err == nil {
		n.collect("", tree)
	}
	return tree
}

func (n *node) collect(prefix string, tree Tree) {
	for name, child := range n.children {
		switch name = prefix + name; {
		case child.kind == smm.Link:
			tree[name] = linkMark + filepath.ToSlash(child.data)
		case child.kind == smm.File:
			tree[name] = child.data
		case len(child.children) == 0:
			tree[name+"/"] = ""
		default:
			child.collect(name+"/", tree)
		}
	}
}

const linkMark = "-> "

// WriteTree makes what tree describes below dir, in the order of its paths.
func (m *Mem) WriteTree(dir string, tree Tree) {
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		at := path.Join(filepath.ToSlash(dir), name)
		if target, ok := strings.CutPrefix(tree[name], linkMark); ok {
			m.Symlink(target, at)
		} else if strings.HasSuffix(name, "/") {
			m.MkdirAll(at)
		} else {
			m.WriteFile(at, tree[name])
		}
	}
}

// Write makes what the tree describes below a real folder.
func (t Tree) Write(dir string) error {
	for name, contents := range t {
		at := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(at), 0o777)
		switch target, link := strings.CutPrefix(contents, linkMark); {
		case err != nil:
		case link:
			err = os.Symlink(filepath.FromSlash(target), at)
		case strings.HasSuffix(name, "/"):
			err = os.MkdirAll(at, 0o777)
		default:
			err = os.WriteFile(at, []byte(contents), 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ReadTree returns what lies below dir in any filesystem.
func ReadTree(fsys smm.FS, dir string) (Tree, error) {
	tree := Tree{}
	return tree, tree.read(fsys, dir, "")
}

func (t Tree) read(fsys smm.FS, dir, prefix string) error {
	entries, err := fsys.ReadDir(dir)
	if len(entries) == 0 && prefix != "" {
		t[prefix] = ""
	}
	for _, e := range entries {
		if err != nil {
			break
		}
		switch at := disk.Join(dir, e.Name); e.Kind {
		case smm.Folder:
			err = t.read(fsys, at, prefix+e.Name+"/")
		case smm.File:
			var data []byte
			data, err = fsys.ReadFile(at, math.MaxInt)
			t[prefix+e.Name] = string(data)
		default:
			var target string
			target, err = fsys.Readlink(at)
			t[prefix+e.Name] = linkMark + filepath.ToSlash(target)
		}
	}
	return err
}
