package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// json runs a command with -json, and returns what a script would read.
func (h *home) json(name string, args ...string) (value map[string]any) {
	h.t.Helper()
	out, _ := h.program(name, append(args, "-json")...).Output()
	if err := json.Unmarshal(out, &value); err != nil {
		h.t.Fatalf("%v:\n%s", err, out)
	}
	return value
}

// equals compares a value with JSON in which a path starts with "ROOT/".
func (h *home) equals(got any, text string) {
	h.t.Helper()
	var want any
	if err := json.Unmarshal([]byte(text), &want); err != nil {
		h.t.Fatal(err)
	}
	rooted := cmpopts.AcyclicTransformer("ROOT", func(s string) string {
		if rest, ok := strings.CutPrefix(s, "ROOT/"); ok {
			return filepath.Join(h.root, rest)
		}
		return s
	})
	if diff := cmp.Diff(want, got, rooted); diff != "" {
		h.t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestJSON(t *testing.T) {
	h := newHome(t, "Ebb/Ebb.S01E01.mkv", "Ebb/Ebb.S01E01.srt", "Ebb/Season 01/Ebb - S01E03.mkv", "Ebb/Extras/Sets.mkv")
	h.equals(h.json("tasks"), `{"tasks": [], "total": 0}`)
	h.equals(h.json("report", "Ebb"), `{"folders": [{"folder": "ROOT/Ebb", "type": "tvshow", "title": "Ebb", "missing": ["S01E02"], "duplicates": [], "skipped": []}]}`)
	preview := h.json("tidy", "Ebb")
	h.equals(preview, `{"applied": false, "tasks": [],
		"folders": [{"folder": "ROOT/Ebb", "type": "tvshow", "title": "Ebb",
			"renames": [{"from": "Ebb.S01E01.mkv", "to": "Season 01/Ebb - S01E01.mkv"}, {"from": "Ebb.S01E01.srt", "to": "Season 01/Ebb - S01E01.srt", "sidecar": true}],
			"skipped": [{"path": "Extras/Sets.mkv", "code": "extra", "reason": "it is an extra", "routine": true}]}],
		"totals": {"folders": 1, "changed": 1, "failed": 0, "renames": 1, "sidecars": 1, "folderRenames": 0, "skipped": 1, "doubts": 0}}`)

	applied := h.json("tidy", "-apply", "Ebb")
	if diff := cmp.Diff(preview["folders"], applied["folders"]); diff != "" || applied["applied"] != true {
		t.Errorf("applied is %v; (-preview +applied):\n%s", applied["applied"], diff)
	}
	id := applied["tasks"].([]any)[0].(string)
	task := h.json("show", id)
	delete(task, "updated")
	h.equals(task, `{"id": "`+id+`", "state": "applied", "kind": "files", "folder": "ROOT/Ebb", "files": 1, "conflicts": [],
		"renames": [{"from": "Ebb.S01E01.mkv", "to": "Season 01/Ebb - S01E01.mkv"}, {"from": "Ebb.S01E01.srt", "to": "Season 01/Ebb - S01E01.srt"}]}`)
	h.equals(h.json("tasks")["tasks"].([]any)[0].(map[string]any)["id"], `"`+id+`"`)
	h.equals(h.json("tidy", "Ebb", "nowhere")["totals"].(map[string]any)["failed"], "1")
}

func TestFilingJSON(t *testing.T) {
	h := newDownloads(t)
	run := h.json("file", "-settle", "0", "-movies", "Films", "Downloads/Tide.1999.1080p.mkv")
	delete(run, "totals")
	h.equals(run, `{"applied": false, "mode": "link", "tasks": [], "skipped": [],
		"folders": [{"folder": "ROOT/Films/Tide (1999)", "type": "movie", "title": "Tide", "year": 1999, "new": true,
			"renames": [{"from": "ROOT/Downloads/Tide.1999.1080p.mkv", "to": "ROOT/Films/Tide (1999)/Tide (1999).mkv"}]}]}`)
}

func TestJSONStaysTextOnATerminal(t *testing.T) {
	const name = "Amélie \x1b[2J\u009b\u202e & <b>"
	c, screen := testConsole(t, 80)
	c.printJSON(name)
	var back string
	if out := screen(); out != `"Amélie \u001b[2J\u009b\u202e & <b>"`+"\n" || json.Unmarshal([]byte(out), &back) != nil || back != name {
		t.Errorf("printed %q", out)
	}
}
