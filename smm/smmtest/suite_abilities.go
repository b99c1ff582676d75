package smmtest

import (
	"context"
	"errors"
	"io/fs"
	"maps"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

const (
	aside   = disk.TemporaryPrefix + "test"
	partial = aside + disk.PartialSuffix
)

// able returns the filesystem as an optional interface, or skips the subtest.
func able[T any](s suite) T {
	s.Helper()
	fsys, ok := s.fs.(T)
	if !ok {
		s.Skipf("the filesystem is not a %T", &fsys)
	}
	return fsys
}

// holdsAlso checks that the tree is as it began, with some more files.
func (s suite) holdsAlso(more Tree) {
	s.Helper()
	want := maps.Clone(s.tree)
	maps.Copy(want, more)
	s.holds(want)
}

func (s suite) identity() {
	id := s.stat("a.mkv").Identity()
	s.is("Rename", s.fs.Rename(s.at("a.mkv"), s.at("dir/a.mkv")), nil)
	moved := s.stat("dir/a.mkv")
	if !id.Same(moved) || id.Same(s.stat("b.mkv")) {
		s.Errorf("%+v is not told from b.mkv, or is not known again as %+v", id, moved)
	}
	moved.Size++
	if id.Number != 0 && !id.Same(moved) {
		s.Errorf("renaming changed the number or birth time of %+v: %+v", id, moved)
	}
}

func (s suite) access() {
	fsys := able[disk.AccessFS](s)
	s.is("Writable", fsys.Writable(s.at("dir")), nil)
	s.is("Writable of a missing folder", fsys.Writable(s.at("x")), fs.ErrNotExist)
	s.is("Writable outside", fsys.Writable(s.root+" 2"), smm.ErrOutsideLibrary)

	was := s.stat("dir").Access
	wanted := disk.Access{Mode: 0o770 | fs.ModeSetgid, Owner: 1501, Group: 1500}
	s.is("SetAccess outside", fsys.SetAccess(s.root+" 2", wanted), smm.ErrOutsideLibrary)
	s.is("SetAccess of a file", fsys.SetAccess(s.at("a.mkv"), wanted), smm.ErrNotDirectory)
	s.is("SetAccess, whether or not it is allowed", fsys.SetAccess(s.at("dir"), wanted), nil)
	s.is("Mkdir", s.fs.Mkdir(s.at("dir/new")), nil)
	if parent, child := s.stat("dir").Access, s.stat("dir/new").Access; child != parent {
		s.Errorf("a new folder has %+v, and its parent %+v", child, parent)
	}
	s.is("SetAccess again", fsys.SetAccess(s.at("dir"), was), nil)
	if got := s.stat("dir").Access; got != was {
		s.Errorf("the folder has %+v, want %+v", got, was)
	}
}

func (s suite) locks() {
	fsys := able[disk.LockFS](s)
	s.is("Mkdir", s.fs.Mkdir(s.at("dir/sub")), nil)
	try := func(name string, want error) (unlock func()) {
		s.Helper()
		unlock, err := disk.TryLock(fsys, s.at(name))
		s.is("locking "+s.at(name), err, want)
		if err != nil {
			return func() {}
		}
		return unlock
	}
	unlock := try("dir", nil)
	for _, related := range []string{"dir", "dir/sub", "dir/missing", ""} {
		try(related, disk.ErrLocked)()
	}
	try("empty", nil)()
	try("missing", nil)()
	s.is("Rename of a locked folder", s.fs.Rename(s.at("dir"), s.at("moved")), nil)
	unlock()
	try("", nil)()

	names := []string{s.at("empty"), s.at("EMPTY"), s.at("empty")}
	if unlock, err := fsys.TryLock(names, names); err != nil {
		s.Errorf("locking one folder under several names: %v", err)
	} else {
		try("empty/missing", disk.ErrLocked)()
		unlock()
	}

	above, _ := disk.Split(s.root)
	s.is("an exclusive lock above the root", second(fsys.TryLock([]string{above}, nil)), smm.ErrOutsideLibrary)
	s.is("a shared lock beside the root", second(fsys.TryLock(nil, []string{s.root + " 2"})), smm.ErrOutsideLibrary)
}

func (s suite) volume() {
	fsys := able[disk.VolumeFS](s)
	s.is("Volume outside", second(fsys.Volume(s.root+" 2")), smm.ErrOutsideLibrary)
	top, err := fsys.Volume(s.at("dir"))
	s.is("Volume", err, nil)
	if got, err := disk.VolumeOf(fsys, s.at("dir/to be/made")); got != top || err != nil {
		s.Errorf("a folder that is still to be made is on %+v, %v; want %+v", got, err, top)
	}
}

func (s suite) hardLinks() {
	fsys := able[disk.LinkFS](s)
	err := fsys.HardLink(s.at("a.mkv"), s.at("dir/a.mkv"))
	if errors.Is(err, disk.ErrNoHardLinks) {
		s.holds(s.tree)
		return
	}
	s.is("HardLink", err, nil)
	s.is("onto a taken name", fsys.HardLink(s.at("a.mkv"), s.at("b.mkv")), smm.ErrDestinationExists)
	s.is("of a missing file", fsys.HardLink(s.at("x"), s.at("y")), fs.ErrNotExist)
	s.is("to the outside", fsys.HardLink(s.at("a.mkv"), s.root+" 2"), smm.ErrOutsideLibrary)
	s.is("from the outside", fsys.HardLink(s.root+" 2", s.at("y")), smm.ErrOutsideLibrary)
	s.holdsAlso(Tree{"dir/a.mkv": "a"})

	spare := disk.Spare{Path: s.at("dir/a.mkv"), Temporary: s.at("dir/" + aside), Original: s.at("a.mkv"), Linked: true}
	s.is("removing the link", disk.RemoveSpare(fsys, spare), nil)
	s.is("removing it again", disk.RemoveSpare(fsys, spare), nil)
	s.holds(s.tree)
}

func (s suite) copies() {
	fsys := able[disk.CopyFS](s)
	from, to := s.at("dir/c.mkv"), s.at(partial)
	if room, err := fsys.Room(s.root); room < 3 || err != nil {
		s.Errorf("Room = %d, %v", room, err)
	}
	cancelled, cancel := context.WithCancel(s.Context())
	cancel()
	s.is("a cancelled copy", fsys.Copy(cancelled, from, to, nil), context.Canceled)
	s.is("to a name that is not partial", fsys.Copy(s.Context(), from, s.at("x"), nil), fs.ErrInvalid)
	s.is("of a missing file", fsys.Copy(s.Context(), s.at("x"), to, nil), fs.ErrNotExist)
	s.is("from the outside", fsys.Copy(s.Context(), s.root+" 2", to, nil), smm.ErrOutsideLibrary)
	s.is("to the outside", fsys.Copy(s.Context(), from, s.at("../"+partial), nil), smm.ErrOutsideLibrary)
	s.is("Rename to a partial name", fsys.Rename(from, to), fs.ErrInvalid)
	s.holds(s.tree)

	var written int64
	s.is("Copy", fsys.Copy(s.Context(), from, to, func(n int64) { written = n }), nil)
	s.is("onto a taken name", fsys.Copy(s.Context(), s.at("a.mkv"), to, nil), smm.ErrDestinationExists)
	s.holdsAlso(Tree{partial: "ccc"})
	source, made := s.stat("dir/c.mkv"), s.stat(partial)
	if written != 3 || !made.ModTime.Equal(source.ModTime) || made.Access != source.Access {
		s.Errorf("after reporting %d bytes the copy is %+v, and its source %+v", written, made, source)
	}
}

func (s suite) spares() {
	fsys := able[disk.CopyFS](s)
	s.is("Copy", fsys.Copy(s.Context(), s.at("a.mkv"), s.at(partial), nil), nil)
	s.is("naming the copy", fsys.Rename(s.at(partial), s.at("copy.mkv")), nil)
	good := disk.Spare{
		Path: s.at("copy.mkv"), Temporary: s.at(aside), Original: s.at("a.mkv"),
		Copied: s.stat("copy.mkv").Identity(), CopiedFrom: s.stat("a.mkv").Identity(),
	}
	for _, test := range []struct {
		name   string
		change func(*disk.Spare)
		want   error
	}{
		{"the original has gone", func(bad *disk.Spare) { bad.Original = s.at("x") }, disk.ErrLastCopy},
		{"it is its own original", func(bad *disk.Spare) { bad.Original, bad.CopiedFrom = bad.Path, bad.Copied }, disk.ErrLastCopy},
		{"the original has changed", func(bad *disk.Spare) { bad.CopiedFrom.ModTime++ }, disk.ErrFileChanged},
		{"the copy has changed", func(bad *disk.Spare) { bad.Copied.ModTime++ }, disk.ErrFileChanged},
		{"it is no link to that file", func(bad *disk.Spare) { bad.Linked, bad.Original = true, s.at("b.mkv") }, disk.ErrFileChanged},
		{"the other name is not temporary", func(bad *disk.Spare) { bad.Temporary = s.at("x") }, fs.ErrInvalid},
	} {
		bad := good
		test.change(&bad)
		s.is(test.name, disk.RemoveSpare(fsys, bad), test.want)
		// The filesystem must not count on having been asked through that function.
		s.is("setting it aside", fsys.Rename(bad.Path, bad.Temporary), nil)
		s.is(test.name+", asked directly", fsys.RemoveSpare(bad), test.want)
		s.is("putting it back", fsys.Rename(bad.Temporary, bad.Path), nil)
	}
	s.holdsAlso(Tree{"copy.mkv": "a"})
	s.is("removing the copy", disk.RemoveSpare(fsys, good), nil)
	s.holds(s.tree)
}

func (s suite) leftovers() {
	fsys := able[disk.RemoveFS](s)
	s.is("RemovePartial of a video", fsys.RemovePartial(s.at("a.mkv")), fs.ErrInvalid)
	s.is("RemovePartial of a parked file", fsys.RemovePartial(s.at(".folderkit-1")), fs.ErrInvalid)
	s.is("RemovePartial of nothing", fsys.RemovePartial(s.at(partial)), fs.ErrNotExist)
	itself := disk.Spare{Temporary: s.at(".folderkit-1"), Original: s.at(".folderkit-1"), Linked: true}
	s.is("RemoveSpare of a file as its own original", fsys.RemoveSpare(itself), fs.ErrInvalid)
	for _, r := range []smm.Rename{
		{From: "a.mkv", To: "b.mkv"}, {From: "gone", To: "void"}, {From: "void", To: "void"}, {From: "VOID", To: "void"},
		{From: "dir", To: "void"}, {From: "a.mkv", To: "dir"}, {From: "a.mkv", To: "free"},
	} {
		s.is("RemovePlaceholder for "+r.From+" to "+r.To, fsys.RemovePlaceholder(s.at(r.From), s.at(r.To)), nil)
	}
	if copier, ok := fsys.(disk.CopyFS); ok {
		s.is("Copy", copier.Copy(s.Context(), s.at("a.mkv"), s.at(partial), nil), nil)
		s.is("RemovePartial", fsys.RemovePartial(s.at(partial)), nil)
	}
	s.holds(s.tree)
}

func (s suite) abilitiesFollowNoLink() {
	fsys := able[disk.RemoveFS](s)
	for what, err := range map[string]error{
		"HardLink of a link":       disk.HardLink(fsys, s.at("file"), s.at("x")),
		"HardLink through a link":  disk.HardLink(fsys, s.at("a.mkv"), s.at("folder/x")),
		"Copy of a link":           disk.Copy(s.Context(), fsys, s.at("file"), s.at(partial), nil),
		"Copy through a link":      disk.Copy(s.Context(), fsys, s.at("a.mkv"), s.at("folder/"+partial), nil),
		"a link taken as original": disk.RemoveSpare(fsys, disk.Spare{Path: s.at("a.mkv"), Temporary: s.at(aside), Original: s.at("file"), Linked: true}),
	} {
		if err == nil {
			s.Error(what, "succeeded")
		}
	}
	s.holds(s.tree)
}
