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

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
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
