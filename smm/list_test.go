package smm_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

var listRoot = smmtest.Path("/tv")

func memWith(paths ...string) *smmtest.Mem {
	mem := smmtest.NewMem("/tv")
	for _, path := range paths {
		mem.WriteFile("/tv/"+path, "")
	}
	return mem
}

func TestListFiles(t *testing.T) {
	mem := memWith(".hidden", "B.MKV", "a.mkv", "a/x.srt", "a b/y.mkv", "a0", "Se\u0301rie/[x] 1.ass")
	mem.WriteTree("/tv", smmtest.Tree{"empty/": "", "dangling": "-> gone", "file": "-> a.mkv", "linked": "-> a"})
	for name, test := range map[string]struct {
		opts smm.ListOptions
		want []string
		more bool
		err  error
	}{
		"everything":             {want: []string{".hidden", "B.MKV", "Se\u0301rie/[x] 1.ass", "a b/y.mkv", "a.mkv", "a/x.srt", "a0", "dangling", "file"}},
		"videos":                 {opts: smm.ListOptions{VideosOnly: true}, want: []string{"B.MKV", "a b/y.mkv", "a.mkv"}},
		"a name at any depth":    {opts: smm.ListOptions{Filter: "*.mkv"}, want: []string{"B.MKV", "a b/y.mkv", "a.mkv"}},
		"the top only":           {opts: smm.ListOptions{Filter: "./*.mkv"}, want: []string{"B.MKV", "a.mkv"}},
		"alternatives":           {opts: smm.ListOptions{Filter: "**/*.{srt,ass}"}, want: []string{"Se\u0301rie/[x] 1.ass", "a/x.srt"}},
		"a retyped folder":       {opts: smm.ListOptions{Filter: "S\u00e9rie/\\[x]*"}, want: []string{"Se\u0301rie/[x] 1.ass"}},
		"no match":               {opts: smm.ListOptions{Filter: "*.srt", VideosOnly: true}, want: []string{}},
		"a page":                 {opts: smm.ListOptions{After: "a b/y.mkv", Limit: 2}, want: []string{"a.mkv", "a/x.srt"}, more: true},
		"the last page":          {opts: smm.ListOptions{After: "a0", Limit: 2}, want: []string{"dangling", "file"}},
		"after a file that went": {opts: smm.ListOptions{After: "a/z/z", Limit: 1}, want: []string{"a0"}, more: true},
		"a backslash separates":  {opts: smm.ListOptions{Filter: `a b\*.mkv`}, want: []string{"a b/y.mkv"}},
		"it separates, escapes":  {opts: smm.ListOptions{Filter: `**\*\[x\]*`}, want: []string{"Se\u0301rie/[x] 1.ass"}},
		"nested alternatives":    {opts: smm.ListOptions{Filter: "{a{0,.mkv},[{b].mkv}"}, want: []string{"B.MKV", "a.mkv", "a0"}},
		"an exploding glob":      {opts: smm.ListOptions{Filter: strings.Repeat("{"+strings.Repeat("*,", 119)+"*}", 4) + "z"}, err: smm.ErrInvalidInput},
		"a broken glob":          {opts: smm.ListOptions{Filter: "[a"}, err: smm.ErrInvalidInput},
		"an absolute glob":       {opts: smm.ListOptions{Filter: "/tv/*"}, err: smm.ErrInvalidInput},
		"a negative limit":       {opts: smm.ListOptions{Limit: -1}, err: smm.ErrInvalidInput},
	} {
		got, err := smm.NewLibrary(mem).ListFiles(t.Context(), listRoot, test.opts)
		if diff := cmp.Diff(smm.Listing{Files: test.want, More: test.more}, got); diff != "" || !errors.Is(err, test.err) {
			t.Errorf("%s: error %v, want %v; (-want +got):\n%s", name, err, test.err, diff)
		}
	}
}

func TestVideosOnlyLeavesOutLitter(t *testing.T) {
	mem := memWith("b.mkv", "._b.mkv", "$RECYCLE.BIN/S-1/$R1.mkv", "System Volume Information/x.mkv", "Show/@eaDir/b.mkv/film.mp4", "Show/Extras/c.mkv")
	lib := smm.NewLibrary(mem)
	got, err := lib.ListFiles(t.Context(), listRoot, smm.ListOptions{VideosOnly: true})
	if diff := cmp.Diff([]string{"Show/Extras/c.mkv", "b.mkv"}, got.Files); diff != "" || err != nil {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
	if all, err := lib.ListFiles(t.Context(), listRoot, smm.ListOptions{}); len(all.Files) != 6 || err != nil {
		t.Errorf("the whole listing is %q, %v; want all 6 files", all.Files, err)
	}
}

// Stars between groups made matching take the name's length to the power of their number.
func TestIntricateGlobOnALongName(t *testing.T) {
	long := strings.Repeat("a", 250)
	filter := strings.Repeat("*{a,?}", 8) + "*b"
	got, err := smm.NewLibrary(memWith(long, long+"b")).ListFiles(t.Context(), listRoot, smm.ListOptions{Filter: filter})
	if !slices.Equal(got.Files, []string{long + "b"}) || err != nil {
		t.Errorf("got %q, %v", got.Files, err)
	}
}

func TestBracesMatchAsTheGlobLibraryDoes(t *testing.T) {
	names := []string{"a", "b", "ab", "ba", "a,b", "{a", "abab"}
	lib := smm.NewLibrary(memWith(names...))
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "?", "{a,b}", "{a,{b,ab}}", "{,a}", ",", `\{`, "[ab]"}), 1, 4)
		filter := strings.Join(parts.Draw(t, "parts"), "")
		want := slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return !doublestar.MatchUnvalidated(filter, name) })
		got, err := lib.ListFiles(context.Background(), listRoot, smm.ListOptions{Filter: filter})
		if !slices.Equal(got.Files, want) || err != nil {
			t.Fatalf("%s gives %q, %v; want %q", filter, got.Files, err, want)
		}
	})
}

func TestMeterSeesEachFolderAndCanEndTheWork(t *testing.T) {
	lib := smm.NewLibrary(memWith("a/x", "a/y", "b/z"))
	var seen atomic.Int64
	counting := disk.WithMeter(t.Context(), func(entries int) error { seen.Add(int64(entries)); return nil })
	if _, err := lib.ListFiles(counting, listRoot, smm.ListOptions{}); seen.Load() != 5 || err != nil {
		t.Errorf("the meter saw %d entries, want 5; error %v", seen.Load(), err)
	}
	refusing := disk.WithMeter(t.Context(), func(entries int) error {
		if entries == 1 {
			return errors.New("too much")
		}
		return nil
	})
	if got, err := lib.ListFiles(refusing, listRoot, smm.ListOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v; want an error rather than a short list", got, err)
	}
}

func TestUnreadableFoldersAreNamed(t *testing.T) {
	mem := memWith("a/x", "b/secret/y", "b/z", strings.Repeat("d/", 300)+"deep")
	refused := smmtest.Path("/tv/b/secret")
	mem.Before = func(op, path string) error {
		if op == "ReadDir" && path == refused {
			return fs.ErrPermission
		}
		return nil
	}
	got, err := smm.NewLibrary(mem).ListFiles(t.Context(), listRoot, smm.ListOptions{})
	want := smm.Listing{Files: []string{"a/x", "b/z"}, Unreadable: []string{"b/secret", strings.Repeat("d/", 256) + "d"}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
	if _, err := smm.NewLibrary(mem).ListFiles(t.Context(), refused, smm.ListOptions{}); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("listing the unreadable folder itself: error is %v", err)
	}
}

func TestListingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mem := memWith("a/x", "b/y")
	mem.Before = func(op, _ string) error {
		if op == "ReadDir" {
			cancel()
		}
		return nil
	}
	if got, err := smm.NewLibrary(mem).ListFiles(ctx, listRoot, smm.ListOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v; want the context's error rather than a short list", got, err)
	}
}

func TestPageCostsThePageNotTheTree(t *testing.T) {
	mem := memWith()
	for i := range 20_000 {
		mem.WriteFile(fmt.Sprintf("/tv/%03d/%d/%d", i/100, i/10%10, i%10), "")
	}
	var reads atomic.Int64
	mem.Before = func(string, string) error { reads.Add(1); return nil }
	got, err := smm.NewLibrary(mem).ListFiles(t.Context(), listRoot, smm.ListOptions{After: "100/4/9", Limit: 100})
	if err != nil || len(got.Files) != 100 || got.Files[0] != "100/5/0" || reads.Load() > 150 {
		t.Errorf("%d calls in a tree of 2,200 folders gave %v, %v", reads.Load(), got.Files, err)
	}
}

// Pages are asked for as a client would: with the last path as JSON printed it.
func pagesAddUp(t *rapid.T) {
	name := rapid.SampledFrom([]string{"a", "a b", "a.b", "a0", "B", "é", "\xe9", "\xea", "\uffff"})
	mem := memWith()
	for _, names := range rapid.SliceOfN(rapid.SliceOfN(name, 1, 3), 0, 40).Draw(t, "paths") {
		mem.WriteFile("/tv/"+strings.Join(names, "/"), "")
	}
	want := slices.Collect(maps.Keys(mem.Tree("/tv")))
	printed := func(s string) string { return string([]rune(s)) }

	var got []string
	opts := smm.ListOptions{Limit: rapid.IntRange(0, 5).Draw(t, "limit")}
	for more := true; more; {
		page, err := smm.NewLibrary(mem).ListFiles(context.Background(), listRoot, opts)
		if err != nil || page.More && len(page.Files) < opts.Limit {
			t.Fatalf("page after %q: %+v, %v", opts.After, page, err)
		}
		if got, more = append(got, page.Files...), page.More; more {
			opts.After = printed(got[len(got)-1])
		}
	}
	if !slices.IsSortedFunc(got, func(a, b string) int { return strings.Compare(printed(a), printed(b)) }) {
		t.Errorf("not in order: %q", got)
	}
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPagesAddUpToTheTree(t *testing.T) { rapid.Check(t, pagesAddUp) }

func ExampleLibrary_ListFiles() {
	disk := smmtest.NewMem("/tv") // or osfs.New("/tv")
	disk.WriteTree("/tv/Show", smmtest.Tree{"Season 1/e1.mkv": "", "Season 1/e1.srt": "", "Season 2/e1.mkv": ""})

	listing, err := smm.NewLibrary(disk).ListFiles(context.Background(), smmtest.Path("/tv/Show"), smm.ListOptions{VideosOnly: true})
	fmt.Printf("%q %v\n", listing.Files, err)
	// Output: ["Season 1/e1.mkv" "Season 2/e1.mkv"] <nil>
}
