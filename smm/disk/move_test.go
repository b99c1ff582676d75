package disk_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func at(name string) string { return smmtest.Path(strings.TrimSuffix("/tv/"+name, "/")) }

func memWith(tree smmtest.Tree) *smmtest.Mem {
	mem := smmtest.NewMem("/tv")
	mem.WriteTree("/tv", tree)
	return mem
}

func TestMoveChecker(t *testing.T) {
	mem := memWith(smmtest.Tree{
		"a": "", "b": "", "c": "", "latest": "-> b", "absolute": "-> /tv/x", "far/link": "-> ../c", "theirs/a": "", "one/up": "-> ../x",
		"out/deep/link": "-> ../../x", "within/a": "", "within/deep/link": "-> ../a", "round/link": "-> ../round/a", "pinned/link": "-> /tv/pinned/a",
	})
	mem.Mount("/tv/disk")
	mem.Protect("/tv/theirs")
	for _, test := range []struct {
		from, to string
		want     error
		says     string
	}{
		{from: "a", to: "new/deep/a"},
		{from: "a", to: "disk/new/a", want: disk.ErrDifferentDevice, says: `"disk/new" is on another disk than "a"`},
		{from: "b", to: "x", want: disk.ErrInvalidInput, says: `the link "latest" leads to "b"`},
		{from: "c", to: "x", want: disk.ErrInvalidInput, says: `the link "far/link" leads to "c"`},
		{from: "latest", to: "newest"},
		{from: "latest", to: "new/latest", want: disk.ErrInvalidInput, says: "relative link"},
		{from: "one/up", to: "two/up"},
		{from: "absolute", to: "new/absolute"},
		{from: "out", to: "renamed"},
		{from: "out", to: "new/out", want: disk.ErrInvalidInput, says: `"out/deep/link" is a relative link`},
		{from: "within", to: "new/within"},
		{from: "round", to: "renamed", want: disk.ErrInvalidInput, says: "relative link"},
		{from: "pinned", to: "renamed", want: disk.ErrInvalidInput, says: "a link into the folder"},
		{from: "theirs/a", to: "x", want: fs.ErrPermission, says: `"theirs" cannot be changed`},
		{from: "a", to: "theirs/new/a", want: fs.ErrPermission, says: "cannot be changed"},
	} {
		for _, preload := range []bool{false, true} {
			c := disk.NewMoveChecker(disk.NewView(t.Context(), mem), at(""))
			c.AddLinks(at("far/link"))
			if preload {
				c.Preload([]string{at(""), at("new"), at("new/deep"), at("disk/new"), at("theirs"), at("theirs/new"), at("one"), at("two")})
			}
			info, _ := mem.Stat(at(test.from))
			err := c.Check(at(test.from), at(test.to), info.Kind)
			if !errors.Is(err, test.want) || err != nil && !strings.Contains(err.Error(), test.says) {
				t.Errorf("%s to %s: error is %v, want %v with %q", test.from, test.to, err, test.want, test.says)
			}
		}
	}
}

func TestAppleDoubleIsLeftToTheSystemThatMovesIt(t *testing.T) {
	for _, moves := range []bool{false, true} {
		mem := memWith(smmtest.Tree{"a.mkv": "", "._a.mkv": "", "._orphan.mkv": ""})
		mem.SetVolume("/tv", disk.Volume{MovesAppleDouble: moves})
		c := disk.NewMoveChecker(disk.NewView(t.Context(), mem), "")
		for name, want := range map[string]bool{"a.mkv": false, "._a.mkv": moves, "._orphan.mkv": false} {
			if c.LeftToSystem(at(name)) != want {
				t.Errorf("where the system moves them is %t, LeftToSystem(%s) is not %t", moves, name, want)
			}
		}
	}
}

func ExampleMoveChecker() {
	fsys := smmtest.NewMem("/tv")
	fsys.WriteTree("/tv", smmtest.Tree{"a.mkv": "", "latest.mkv": "-> a.mkv"})

	checker := disk.NewMoveChecker(disk.NewView(context.Background(), fsys), smmtest.Path("/tv"))
	fmt.Println(checker.Check(smmtest.Path("/tv/a.mkv"), smmtest.Path("/tv/b.mkv"), disk.File))
	// Output: invalid input: "a.mkv": the link "latest.mkv" leads to "a.mkv", and would break; change or remove the link first
}
