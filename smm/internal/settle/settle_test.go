package settle_test

import (
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/settle"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestRenames(t *testing.T) {
	for what, c := range map[string]struct {
		others  []string
		prepare func(*smmtest.Mem)
		rows    []string // "video wanted-stem outcome"
	}{
		"a swap":                    {rows: []string{"a.mkv b b.mkv", "b.mkv a a.mkv"}},
		"one name in two cases":     {rows: []string{"a.mkv c name-taken", "b.mkv C name-taken"}},
		"a chain whose end is held": {others: []string{"b.srt", "c.srt"}, rows: []string{"a.mkv b name-taken", "b.mkv c name-taken", "d.mkv e e.mkv"}},
		"another user's folder": {
			prepare: func(m *smmtest.Mem) { m.Protect(smmtest.Path("/m/theirs")) },
			rows:    []string{"theirs/a.mkv new/a unwritable", "mine/b.mkv new/b new/b.mkv", "c.mkv theirs/new/c unwritable"},
		},
		"another disk": {
			prepare: func(m *smmtest.Mem) { m.Mount(smmtest.Path("/m/far")) },
			rows:    []string{"a.mkv far/new/a other-disk", "b.mkv near/b near/b.mkv"},
		},
		"what a link leads to": {
			prepare: func(m *smmtest.Mem) { m.Symlink("../a.mkv", smmtest.Path("/m/links/latest")) },
			rows:    []string{"b.mkv d d.mkv", "a.mkv c link"},
		},
	} {
		t.Run(what, func(t *testing.T) {
			mem, stems, want := smmtest.NewMem(smmtest.Path("/m")), map[string]string{}, map[string]string{}
			for _, row := range c.rows {
				fields := strings.Fields(row)
				stems[fields[0]], want[fields[0]], c.others = fields[1], fields[2], append(c.others, fields[0])
			}
			for _, file := range c.others {
				mem.WriteFile(smmtest.Path("/m/"+file), "")
			}
			if c.prepare != nil {
				c.prepare(mem)
			}
			tree, err := scan.Read(t.Context(), disk.NewView(t.Context(), mem), smmtest.Path("/m"), nil)
			if err != nil {
				t.Fatal(err)
			}
			var plan name.Plan
			for _, v := range tree.Videos {
				dir, stem := path.Split(stems[v.Path()])
				plan.Wanted = append(plan.Wanted, name.Wanted{Item: &identify.Item{Video: v}, ToDir: dir, ToStem: stem})
			}
			out, got := settle.Renames(tree, plan), map[string]string{}
			for _, r := range out.Renames {
				got[r.From] = r.To
			}
			for _, f := range out.Skipped {
				got[f.Path] = string(f.Code)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
