package smmtest_test

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestMem(t *testing.T) {
	for _, likeExFAT := range []bool{false, true} {
		t.Run(fmt.Sprint("like exFAT ", likeExFAT), func(t *testing.T) {
			smmtest.TestFS(t, func(_ *testing.T, tree smmtest.Tree) smm.FS {
				m := smmtest.NewMem("/tv")
				m.IgnoreCase, m.Placeholders, m.NoBirthTimes, m.NoHardLinks = likeExFAT, likeExFAT, likeExFAT, likeExFAT
				m.WriteTree("/tv", tree)
				return m
			})
		})
	}
}

func TestPowerCut(t *testing.T) {
	at := func(name string) string { return smmtest.Path("/tv/" + name) }
	for name, test := range map[string]struct {
		sync []string
		keep []bool // for making new, moving a into it, and moving b to a
		want smmtest.Tree
	}{
		"nothing kept":                     {keep: []bool{false, false, false}, want: smmtest.Tree{"a": "A", "b": "B"}},
		"everything kept":                  {keep: []bool{true, true, true}, want: smmtest.Tree{"new/a": "A", "a": "B"}},
		"everything synced":                {sync: []string{"/tv", "/tv/new"}, want: smmtest.Tree{"new/a": "A", "a": "B"}},
		"a move into a folder that's lost": {keep: []bool{false, true, false}, want: smmtest.Tree{"b": "B"}},
		"a move onto a name never freed":   {keep: []bool{false, false, true}, want: smmtest.Tree{"a": "B"}},
		"only one side of a move synced":   {sync: []string{"/tv"}, keep: []bool{false}, want: smmtest.Tree{"new/": "", "a": "B"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := smmtest.NewMem("/tv")
			m.WriteTree("/tv", smmtest.Tree{"a": "A", "b": "B"})
			err := errors.Join(m.Mkdir(at("new")), m.Rename(at("a"), at("new/a")), m.Rename(at("b"), at("a")))
			for _, dir := range test.sync {
				err = errors.Join(err, m.Sync(smmtest.Path(dir)))
			}
			if err != nil || m.Unsynced() != len(test.keep) {
				t.Fatalf("error %v and %d unsynced changes, want %d", err, m.Unsynced(), len(test.keep))
			}
			m.PowerCut(func(i int) bool { return test.keep[i] })
			if diff := cmp.Diff(test.want, m.Tree("/tv")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func ExampleMem_PowerCut() {
	disk := smmtest.NewMem("/tv")
	disk.WriteFile("/tv/old.mkv", "video")
	if err := disk.Rename(smmtest.Path("/tv/old.mkv"), smmtest.Path("/tv/new.mkv")); err != nil {
		panic(err)
	}
	disk.PowerCut(func(int) bool { return false }) // the folder was never synced
	fmt.Println(disk.Tree("/tv"))
	// Output: map[old.mkv:video]
}

func holds(t *testing.T, m *smmtest.Mem, want smmtest.Tree) {
	t.Helper()
	if diff := cmp.Diff(want, m.Tree("/tv")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPowerCutBetweenAPlaceholderAndItsRename(t *testing.T) {
	m := smmtest.NewMem("/tv")
	m.Placeholders = true
	m.WriteFile("/tv/a", "A")
	a, b := smmtest.Path("/tv/a"), smmtest.Path("/tv/b")
	if err := m.Rename(a, b); err != nil {
		t.Fatal(err)
	}
	m.PowerCut(func(i int) bool { return i == 0 })
	holds(t, m, smmtest.Tree{"a": "A", "b": ""})
	if err := m.RemovePlaceholder(a, b); err != nil {
		t.Fatal(err)
	}
	holds(t, m, smmtest.Tree{"a": "A"})
}

func TestVanishingAndReturning(t *testing.T) {
	m := smmtest.NewMem("/tv")
	m.WriteTree("/tv", smmtest.Tree{"show/a": "A", "show/b": "B"})
	restore := m.Hide("/tv/show/a")
	holds(t, m, smmtest.Tree{"show/b": "B"})
	restore()

	remount := m.Unmount("/tv")
	holds(t, m, smmtest.Tree{})
	m.WriteFile("/tv/show/a", "on the mount point")
	remount()
	holds(t, m, smmtest.Tree{"show/a": "A", "show/b": "B", "show/a (shadowed)": "on the mount point"})
}

func TestHangHoldsOnlyItsFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := smmtest.NewMem("/tv", "/films")
		release, done := m.Hang("/tv"), make(chan error, 1)
		go func() { done <- m.Mkdir(smmtest.Path("/tv/new")) }()
		synctest.Wait()
		if err := m.Mkdir(smmtest.Path("/films/new")); err != nil || len(done) > 0 {
			t.Errorf("the other folder gives %v, and %d hung calls have returned", err, len(done))
		}
		release()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestCopyUsesUpRoom(t *testing.T) {
	m := smmtest.NewMem("/tv")
	m.WriteFile("/tv/a", "1234")
	m.SetRoom("/tv", 3)
	err := m.Copy(t.Context(), smmtest.Path("/tv/a"), smmtest.Path("/tv/"+disk.TemporaryPrefix+disk.PartialSuffix), nil)
	if room, _ := m.Room(smmtest.Path("/tv")); room != 3 || !errors.Is(err, disk.ErrNoRoom) {
		t.Errorf("error is %v, and %d bytes are free; want %v and 3", err, room, disk.ErrNoRoom)
	}
	holds(t, m, smmtest.Tree{"a": "1234"})
}
