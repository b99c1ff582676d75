package mailfolders_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	mf "github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func at(path string) mf.Folder { return mf.Folder{Path: strings.Split(path, "/")} }

func marked(path string, role mf.Role) mf.Folder {
	return mf.Folder{Path: strings.Split(path, "/"), Role: role}
}

func linked(id, parent, name string) mf.Folder {
	return mf.Folder{Path: []string{name}, ID: id, ParentID: parent}
}

func account(address string, folders ...mf.Folder) sourcetest.Memory {
	return sourcetest.Memory{Address: address, Listing: mf.Listing{Folders: folders}}
}

func lines(rows []mf.Row) []string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Replace(row.String(), " (me)", "", 1))
	}
	return lines
}

func TestTree(t *testing.T) {
	allMail := mf.Folder{Path: []string{"[Gmail]", "All Mail"}, AllMail: true}
	counted := &mf.Counts{Total: 3}
	for _, tt := range []struct {
		name    string
		folders []mf.Folder
		want    []string
	}{
		{"parents that the server leaves out", []mf.Folder{{Path: []string{"A", "B", "C"}, Counts: counted}},
			[]string{"A", "A/B", "A/B/C - 3 emails"}},
		{"a parent listed after its child", []mf.Folder{at("A/B"), {Path: []string{"A"}, Counts: counted}},
			[]string{"A - 3 emails", "A/B"}},
		{"a container is never counted", []mf.Folder{{Path: []string{"A"}, Container: true, Counts: counted}},
			[]string{"A"}},
		{"one name as directory and as mailbox", []mf.Folder{{Path: []string{"A"}, Container: true}, {Path: []string{"A"}, Counts: counted}},
			[]string{"A - 3 emails"}},
		{"linked by ID, in any order", []mf.Folder{linked("3", "2", "C"), linked("1", "", "A"), linked("2", "1", "B")},
			[]string{"A", "A/B", "A/B/C"}},
		{"namesakes with their own IDs", []mf.Folder{linked("1", "", "A"), linked("2", "", "A"), linked("3", "2", "B")},
			[]string{"A", "A", "A/B"}},
		{"one ID at the top and under a parent", []mf.Folder{linked("2", "", "B"), linked("1", "", "A"), linked("2", "1", "B")},
			[]string{"A", "A/B"}},
		{"INBOX and its children", []mf.Folder{at("INBOX/Bills"), at("INBOX"), at("A/INBOX")},
			[]string{"Inbox [inbox]", "Inbox/Bills", "A", "A/INBOX"}},
		{"special folders first, then names", []mf.Folder{at("b"), at("Archive"), at("Äpfel"), at("Junk"), at("Trash"), at("Drafts"), at("C"), at("Sent"), at("Inbox")},
			[]string{"Inbox [inbox]", "Sent [sent]", "Drafts [drafts]", "Trash [trash]", "Junk [junk]", "Archive [archive]", "Äpfel", "b", "C"}},
		{"a name in capitals, decomposed", []mf.Folder{at("ENTWU\u0308RFE")},
			[]string{"ENTWU\u0308RFE [drafts]"}},
		{"two well-known names for one role", []mf.Folder{at("Bin"), at("Bin/Parts"), at("Trash"), at("Trash/Old")},
			[]string{"Trash [trash]", "Bin", "Bin/Parts"}},
		{"a mailbox beats a container", []mf.Folder{at("Archive/2019"), at("Archives")},
			[]string{"Archives [archive]", "Archive", "Archive/2019"}},
		{"a role marked twice", []mf.Folder{marked("Shared/Bin", mf.Trash), at("Shared/Bin/Old"), marked("Mine", mf.Trash)},
			[]string{"Mine [trash]", "Shared", "Shared/Bin", "Shared/Bin/Old"}},
		{"a marked folder keeps its role whatever its name", []mf.Folder{marked("Trash", mf.Junk), at("Trash/Old")},
			[]string{"Trash [junk]", "Trash/Old"}},
		{"a nested trash folder", []mf.Folder{marked("[Gmail]/Bin", mf.Trash), at("[Gmail]/Bin/Old")},
			[]string{"[Gmail]", "[Gmail]/Bin [trash]"}},
		{"pine's name for sent mail", []mf.Folder{at("sent-mail")}, []string{"sent-mail [sent]"}},
		{"a shared folder is neither merged nor given a role", []mf.Folder{{Path: []string{"Trash", "Old"}, Shared: true}, {Path: []string{"A", "Theirs"}, Shared: true}, at("A/Mine")},
			[]string{"A", "A/Mine", "A", "A/Theirs", "Trash", "Trash/Old"}},
		{"an unknown role", []mf.Folder{marked("A", "flagged")}, []string{"A"}},
		{"All Mail is the archive", []mf.Folder{allMail}, []string{"[Gmail]", "[Gmail]/All Mail [archive]"}},
		{"unless something else is", []mf.Folder{allMail, at("Archive")}, []string{"Archive [archive]", "[Gmail]", "[Gmail]/All Mail"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := mf.NewLister(account("me", tt.folders...)).List(t.Context(), mf.Options{IncludeCounts: true})
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tt.want, lines(got.Rows)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func chain(depth int) []mf.Folder {
	folders := []mf.Folder{linked("1", "", "x")}
	for i := 2; i <= depth; i++ {
		folders = append(folders, linked(fmt.Sprint(i), fmt.Sprint(i-1), "x"))
	}
	return folders
}

// many returns n folders, twenty to a parent, in no useful order.
func many(n int) []mf.Folder {
	folders := make([]mf.Folder, n)
	for i := range folders {
		path := []string{fmt.Sprint("Client ", i/20*7919%n), fmt.Sprint("Project ", i%20)}
		folders[i] = mf.Folder{Path: path[:1+min(1, i%20)], Counts: &mf.Counts{Total: i, Unread: i % 3}}
	}
	return folders
}

func TestLimitsAndMalformedListings(t *testing.T) {
	for _, tt := range []struct {
		name    string
		folders []mf.Folder
		want    error
	}{
		{"deepest", chain(mf.MaxDepth), nil},
		{"too deep by ID", chain(mf.MaxDepth + 1), mf.ErrTooDeep},
		{"too deep by path", []mf.Folder{at(strings.Repeat("x/", mf.MaxDepth) + "x")}, mf.ErrTooDeep},
		{"too many", many(mf.MaxFolders + 1), mf.ErrTooMany},
		{"its own parent", []mf.Folder{linked("1", "1", "A")}, mf.ErrCycle},
		{"a cycle beside good folders", []mf.Folder{at("Inbox"), linked("1", "2", "A"), linked("2", "1", "B")}, mf.ErrCycle},
		{"an unlisted parent ID", []mf.Folder{linked("1", "9", "A")}, mf.ErrBadListing},
		{"no path", []mf.Folder{{}}, mf.ErrBadListing},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := mf.NewLister(account("me", tt.folders...)).List(t.Context(), mf.Options{}); !errors.Is(err, tt.want) {
				t.Errorf("got %v, want %v", err, tt.want)
			}
		})
	}
}

func TestAnyPathsGiveTheirPrefixesInOneOrder(t *testing.T) {
	name := rapid.SampledFrom([]string{"a", "A", "b", "a/b", "", "Trash", "trash", "Bin", "Sent", "é", "e\u0301"})
	rapid.Check(t, func(t *rapid.T) {
		var folders []mf.Folder
		want := map[string]int{}
		for _, path := range rapid.SliceOf(rapid.SliceOfN(name, 1, 4)).Draw(t, "paths") {
			folders = append(folders, mf.Folder{Path: path})
			for i := range path {
				want[fmt.Sprintf("%q", path[:i+1])] = 1
			}
		}
		list := func(folders []mf.Folder, opts mf.Options) []mf.Row {
			res, err := mf.NewLister(account("me", folders...)).List(t.Context(), opts)
			if err != nil {
				t.Fatal(err)
			}
			return res.Rows
		}

		all := list(folders, mf.Options{IncludeDeleted: true})
		got := map[string]int{}
		var kept []mf.Row
		var trash []string
		for _, row := range all {
			if parent := row.Path[:len(row.Path)-1]; len(parent) > 0 && got[fmt.Sprintf("%q", parent)] == 0 {
				t.Fatalf("%q comes before its parent", row.Path)
			}
			got[fmt.Sprintf("%q", row.Path)]++
			if trash == nil || row.Path[0] != trash[0] {
				kept = append(kept, row)
			}
			if row.Role == mf.Trash {
				trash = row.Path
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("paths (-want +got):\n%s", diff)
		}
		shuffled := rapid.Permutation(folders).Draw(t, "shuffled")
		if diff := cmp.Diff(kept, list(shuffled, mf.Options{})); diff != "" {
			t.Fatalf("shuffled, without deleted folders (-want +got):\n%s", diff)
		}
	})
}

// FuzzLinks reads the bytes as (ID, parent ID) pairs, which makes cycles,
// repeats and orphans. Each ID must be listed once, or the account refused.
func FuzzLinks(f *testing.F) {
	f.Add([]byte{1, 0, 2, 1, 3, 2})
	f.Add([]byte{1, 2, 2, 1})
	f.Add([]byte{2, 0, 1, 0, 2, 1, 3, 7})
	f.Fuzz(func(t *testing.T, data []byte) {
		var folders []mf.Folder
		var want []string
		for ; len(data) >= 2; data = data[2:] {
			id, parent := fmt.Sprint(data[0]%16), strings.TrimPrefix(fmt.Sprint(data[1]%16), "0")
			folders = append(folders, linked(id, parent, id))
			want = append(want, id)
		}
		got, err := mf.NewLister(account("me", folders...)).Names(t.Context())
		if errors.Is(err, mf.ErrCycle) || errors.Is(err, mf.ErrBadListing) {
			return
		}
		slices.Sort(want)
		slices.Sort(got.Names)
		if err != nil || !slices.Equal(slices.Compact(want), got.Names) {
			t.Fatalf("Names = %q, %v; want %q", got.Names, err, want)
		}
	})
}

func BenchmarkList(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			listing := mf.Listing{Folders: many(n)}
			lister := mf.NewLister(sourceFunc{"me", func(mf.Query) (mf.Listing, error) { return listing, nil }})
			b.ReportAllocs()
			for b.Loop() {
				res, err := lister.List(b.Context(), mf.Options{IncludeCounts: true})
				if err != nil || strings.Count(res.Text(), "\n") != n+1 {
					b.Fatal(len(res.Rows), err)
				}
			}
		})
	}
}
