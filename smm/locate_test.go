package smm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func linkedLibrary(ignoreCase bool) *smm.Library {
	mem := smmtest.NewMem("/tv", "/home/Se\u0301ries")
	mem.IgnoreCase = ignoreCase
	mem.WriteTree("/", smmtest.Tree{
		"tv/Show/a.mkv": "", "tv/Caf\xe9/": "", "tv/Ame\u0301lie\u00a02/": "", "tv/x\u00a0y/": "", "tv/x\u2009y/": "",
		"tv/in": "-> Show", "tv/abs": "-> /tv/Show", "tv/out": "-> ../secret", "tv/o\u0308ut": "-> ../secret", "tv/loop": "-> loop",
		"secret/dir/": "", "tv2/": "", "shortcut": "-> tv",
	})
	return smm.NewLibrary(mem)
}

func TestViewFolder(t *testing.T) {
	for _, test := range []struct {
		path, want string
		ignoreCase bool
		err        error
	}{
		{path: "/tv", want: "/tv"},
		{path: "/tv//Show/./", want: "/tv/Show"},
		{path: "/tv/in", want: "/tv/Show"},
		{path: "/tv/abs", want: "/tv/Show"},
		{path: "/shortcut/Show", want: "/tv/Show"},
		{path: "~/S\u00e9ries/", want: "/home/Se\u0301ries"},
		{path: "/tv/Am\u00e9lie 2", want: "/tv/Ame\u0301lie\u00a02"},
		{path: "/tv/Caf\ufffd", want: "/tv/Caf\xe9"},
		{path: "/tv/x\u2009y", want: "/tv/x\u2009y"},
		{path: "/tv/SHOW", ignoreCase: true, want: "/tv/Show"},
		{path: "/tv/SHOW", err: smm.ErrFolderNotFound},
		{path: "/tv/Show/a.mkv/x", err: smm.ErrFolderNotFound},
		{path: "/tv/Show/a.mkv", err: smm.ErrNotDirectory},
		{path: "/tv/loop", err: smm.ErrNotDirectory},
		{path: "/tv/x y", err: smm.ErrInvalidInput},
		{path: "", err: smm.ErrInvalidInput},
		{path: "Show", err: smm.ErrInvalidInput},
		{path: "/tv/a\x00", err: smm.ErrInvalidInput},
		{path: "/tv/" + strings.Repeat("x", 256), err: smm.ErrInvalidInput},
		{path: "/tv" + strings.Repeat("/x", 3000), err: smm.ErrInvalidInput},
		{path: "/tv2", err: smm.ErrOutsideLibrary},
		{path: "/tv/../secret", err: smm.ErrOutsideLibrary},
		{path: "/tv/out/dir", err: smm.ErrOutsideLibrary},
		{path: "/tv/out/missing", err: smm.ErrOutsideLibrary},
		{path: "/tv/\u00f6ut", err: smm.ErrOutsideLibrary},
	} {
		got, err := disk.NewView(t.Context(), linkedLibrary(test.ignoreCase).FS()).Folder(smmtest.Path(test.path))
		if got != smmtest.Path(test.want) || !errors.Is(err, test.err) {
			t.Errorf("Folder(%.40q) = %q, %v; want %q, %v", test.path, got, err, test.want, test.err)
		}
	}
}

func FuzzViewFolderStaysInside(f *testing.F) {
	for _, path := range []string{"/tv/out/../Show", "~/../secret", "/shortcut/out", "/tv/o\u0308ut/dir", "/tv/in/"} {
		f.Add(path, false)
	}
	f.Fuzz(func(t *testing.T, path string, ignoreCase bool) {
		lib := linkedLibrary(ignoreCase)
		got, err := disk.NewView(t.Context(), lib.FS()).Folder(path)
		if _, typed := errors.AsType[*smm.Error](err); err != nil && !typed {
			t.Fatalf("Folder(%q): %v gives no next step", path, err)
		} else if err != nil {
			return
		}
		// The filesystem refuses what is outside, and follows no link.
		if info, err := lib.FS().Stat(got); err != nil || info.Kind != smm.Folder {
			t.Errorf("Folder(%q) = %q, which is %+v, %v", path, got, info, err)
		}
	})
}

func TestFolders(t *testing.T) {
	mem := smmtest.NewMem("/tv", "/unplugged")
	mem.WriteTree("/tv", smmtest.Tree{"New/": "", "Known/": "", "Drama/Deep/": "", ".hidden/": "", "file": ""})
	mem.Move("/unplugged", "")
	store := storetest.NewMem()
	var c renametask.Change
	for _, folder := range []string{"/tv/Known", "/tv/Drama/Deep", "/tv/Gone", "/elsewhere", "/unplugged/Show"} {
		c.Metadata = append(c.Metadata, smm.Metadata{Folder: smmtest.Path(folder), Type: smm.TVShow})
	}
	if err := store.Commit(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	got, err := smm.NewLibrary(mem).Folders(t.Context(), store)
	for i := range got {
		if got[i].Problem != "" {
			got[i].Problem = "some"
		}
	}
	want := []smm.MediaFolder{
		{Path: smmtest.Path("/tv/Drama")}, {Path: smmtest.Path("/tv/Drama/Deep"), Recognized: true, Type: smm.TVShow},
		{Path: smmtest.Path("/tv/Known"), Recognized: true, Type: smm.TVShow}, {Path: smmtest.Path("/tv/New")},
		{Path: smmtest.Path("/unplugged"), Problem: "some"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestQuoteKeepsNamesText(t *testing.T) {
	for name, want := range map[string]string{
		`C:\TV\Amélie`: `"C:\TV\Amélie"`, "a\x1b[2J\n": `"a\x1b[2J\n"`, "a\xff": `"a\xff"`, "a\u202eb": `"a\u202eb"`,
	} {
		if got := smm.Quote(name); got != want {
			t.Errorf("Quote(%q) = %s, want %s", name, got, want)
		}
	}
}

func ExampleLibrary_FolderExists() {
	disk := smmtest.NewMem("/tv") // or osfs.New("/tv")
	disk.MkdirAll("/tv/Show")
	lib := smm.NewLibrary(disk)

	fmt.Println(lib.FolderExists(context.Background(), smmtest.Path("/tv/Show")))
	_, err := lib.FolderExists(context.Background(), smmtest.Path("/etc"))
	fmt.Println(errors.Is(err, smm.ErrOutsideLibrary))
	// Output:
	// true <nil>
	// true
}
