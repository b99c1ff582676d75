package disk_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestIdentity(t *testing.T) {
	for name, test := range map[string]struct {
		then           func(*smmtest.Mem)
		noBirths, same bool
	}{
		"mounted again":                   {then: (*smmtest.Mem).Renumber, same: true},
		"appended to":                     {then: func(m *smmtest.Mem) { m.Append("/tv/a", "more") }, same: true},
		"appended to, with no birth time": {then: func(m *smmtest.Mem) { m.Append("/tv/a", "more") }, noBirths: true},
		"another file with its number":    {then: func(m *smmtest.Mem) { m.Move("/tv/0", "/tv/a"); m.Renumber() }},
	} {
		mem := memWith(smmtest.Tree{"0": "x", "a": "a"})
		mem.NoBirthTimes = test.noBirths
		before, _ := mem.Stat(at("a"))
		test.then(mem)
		if after, _ := mem.Stat(at("a")); before.Identity().Same(after) != test.same {
			t.Errorf("%s: Same is not %t for %+v and %+v", name, test.same, before, after)
		}
	}
}

func TestLockWaitsAndHoldsNothingMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mem := memWith(smmtest.Tree{"a/": "", "b/": ""})
		unlockB, _ := disk.TryLock(mem, at("b"))
		got := make(chan error, 1)
		go func() {
			_, err := disk.Lock(t.Context(), mem, at("a"), at("b"))
			got <- err
		}()
		synctest.Wait()
		unlockA, err := disk.TryLock(mem, at("a"))
		if err != nil || len(got) > 0 {
			t.Fatalf("the waiter holds a folder, or did not wait: %v", err)
		}
		unlockA()
		unlockB()
		if err := <-got; err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := disk.Lock(ctx, mem, at("")); !errors.Is(err, context.Canceled) {
			t.Errorf("error is %v, want the context's", err)
		}
	})
}

func TestThousandsOfFoldersTakeFewLocks(t *testing.T) {
	mem := memWith(smmtest.Tree{"films/": ""})
	var dirs []string
	for i := range 2000 {
		dirs = append(dirs, at(fmt.Sprint("shows/", i)))
		mem.MkdirAll(dirs[i])
	}
	calls := 0
	mem.Before = func(string, string) error { calls++; return nil }
	if _, err := disk.TryLock(mem, dirs...); calls != 1 || err != nil {
		t.Errorf("%d exclusive locks were taken, want 1; error %v", calls, err)
	}
	for dir, want := range map[string]error{dirs[1999]: disk.ErrLocked, at("films"): nil} {
		if _, err := disk.TryLock(mem, dir); !errors.Is(err, want) {
			t.Errorf("locking %s: error is %v, want %v", dir, err, want)
		}
	}
}

// The process is killed at each step of a removal in turn, with the original vanishing at
// each step too, and the removal is then called again.
func TestRemovalNeverTakesTheLastCopy(t *testing.T) {
	const never = 16
	for _, placeholders := range []bool{false, true} {
		for killAt := range never + 1 {
			for goneAt := range never + 1 {
				mem := memWith(smmtest.Tree{"original": "film"})
				mem.Placeholders = placeholders
				spare := disk.Spare{Path: at("link"), Temporary: at(disk.TemporaryPrefix + "1"), Original: at("original"), Linked: true}
				if err := mem.HardLink(spare.Original, spare.Path); err != nil {
					t.Fatal(err)
				}
				step, want := 0, smmtest.Tree{"original": "film"}
				mem.Before = func(string, string) error {
					if step == goneAt && step <= killAt {
						mem.Move("/tv/original", "")
						want = smmtest.Tree{"link": "film"}
					}
					if step++; step > killAt {
						return errors.New("killed")
					}
					return nil
				}
				_ = disk.RemoveSpare(mem, spare)
				mem.Before = nil
				err := disk.RemoveSpare(mem, spare)
				if got := mem.Tree("/tv"); !maps.Equal(got, want) || errors.Is(err, disk.ErrLastCopy) != (want["link"] != "") {
					t.Fatalf("placeholders %t, killed at %d, gone at %d: left %v with error %v; want %v", placeholders, killAt, goneAt, got, err, want)
				}
			}
		}
	}
}

func TestFilesystemWithNoAbilities(t *testing.T) {
	plain := struct{ disk.FS }{memWith(smmtest.Tree{"a": "a"})}
	unlock, lockErr := disk.Lock(t.Context(), plain, at(""))
	_, volumeErr := disk.VolumeOf(plain, at(""))
	_, roomErr := disk.Room(plain, at(""))
	harmless := errors.Join(lockErr, volumeErr, disk.Writable(plain, at("")), disk.SetAccess(plain, at(""), disk.Access{Mode: 0o700}), disk.RemovePlaceholder(plain, at("a"), at("b")))
	if harmless != nil {
		t.Fatal(harmless)
	}
	unlock()
	if err := disk.HardLink(plain, at("a"), at("b")); !errors.Is(err, disk.ErrNoHardLinks) {
		t.Errorf("HardLink: %v", err)
	}
	for _, err := range []error{roomErr, disk.Copy(t.Context(), plain, at("a"), at("b"), nil), disk.RemovePartial(plain, at("b")), disk.RemoveSpare(plain, disk.Spare{})} {
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("error is %v, want %v", err, errors.ErrUnsupported)
		}
	}
}

func TestNewNames(t *testing.T) {
	onWindows := runtime.GOOS == "windows"
	for name, test := range map[string]struct{ refused, impossible bool }{
		"Con Air (1997).mkv":     {},
		strings.Repeat("x", 256): {true, true},
		"S.W.A.T.":               {refused: onWindows},
		"S.W.A.T./Season 01":     {refused: onWindows},
		"space ":                 {refused: onWindows},
		"NUL":                    {refused: onWindows},
		"a\tb":                   {onWindows, onWindows},
		"Part 2: The End":        {onWindows, onWindows},
	} {
		// A name that is refused but possible must still be found, or undo could not give it back.
		place, err := disk.NewView(t.Context(), memWith(nil)).Peek(at(name))
		if (err != nil) != test.impossible || (place.CheckNew() != nil || err != nil) != test.refused {
			t.Errorf("%q: Peek gives %v and CheckNew %v; want %+v", name, err, place.CheckNew(), test)
		}
	}
}

func ExampleRemoveSpare() {
	fsys := smmtest.NewMem("/media")
	fsys.WriteFile("/media/download.mkv", "video")
	spare := disk.Spare{
		Path: smmtest.Path("/media/filed.mkv"), Temporary: smmtest.Path("/media/" + disk.TemporaryPrefix + "1"),
		Original: smmtest.Path("/media/download.mkv"), Linked: true,
	}
	if err := disk.HardLink(fsys, spare.Original, spare.Path); err != nil {
		panic(err)
	}
	fsys.Move("/media/download.mkv", "") // the torrent is deleted

	err := disk.RemoveSpare(fsys, spare)
	fmt.Println(errors.Is(err, disk.ErrLastCopy), fsys.Tree("/media"))
	// Output: true map[filed.mkv:video]
}
