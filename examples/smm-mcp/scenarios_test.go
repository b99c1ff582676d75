package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each test here is a requirement of the SMM tool specifications, and each
// subtest one of its scenarios, under the specification's name for it.

func scenario(t *testing.T, name string, test func(*testing.T, *library)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		test(t, serveLibrary(t))
	})
}

func TestIsFolderExist(t *testing.T) {
	scenario(t, "Folder exists", func(_ *testing.T, l *library) {
		l.wantResult(l.OK("is-folder-exist", args{"path": l.path("Show")}), args{"exists": true})
	})
	scenario(t, "Folder does not exist", func(_ *testing.T, l *library) {
		l.wantResult(l.OK("is-folder-exist", args{"path": l.path("Missing")}), args{"exists": false})
	})
	scenario(t, "Path is a file, not a folder", func(_ *testing.T, l *library) {
		l.wantResult(l.OK("is-folder-exist", args{"path": l.path("Show/S01E01.mkv")}), args{"exists": false})
	})
	scenario(t, "Invalid path format", func(_ *testing.T, l *library) {
		for _, path := range []string{"", "Show", l.path("a\x00b")} {
			l.Fails("is-folder-exist", args{"path": path}, "invalid input")
		}
	})
}

func TestListFiles(t *testing.T) {
	scenario(t, "List files in existing folder", func(t *testing.T, l *library) {
		r := l.OK("list-files", args{"path": l.path("Show")})
		if diff := cmp.Diff([]string{`["S01E01.mkv","S01E02.mkv","extras/notes.txt"]`}, r.Texts); diff != "" || r.Structured != nil {
			t.Errorf("structured content %s; text (-want +got):\n%s", r.Structured, diff)
		}
	})
	scenario(t, "List files in empty folder", func(t *testing.T, l *library) {
		l.create("Empty/")
		if got := l.OK("list-files", args{"path": l.path("Empty")}).Text; got != "[]" {
			t.Errorf("got %s, want []", got)
		}
	})
	scenario(t, "Folder does not exist", func(_ *testing.T, l *library) {
		l.Fails("list-files", args{"path": l.path("Missing")}, "folder not found")
	})
	scenario(t, "Path is not a folder", func(_ *testing.T, l *library) {
		l.Fails("list-files", args{"path": l.path("Show/S01E01.mkv")}, "not a directory")
	})
}

func TestRenameFolder(t *testing.T) {
	scenario(t, "Rename folder successfully", func(t *testing.T, l *library) {
		from, to := l.path("Show"), l.path("Show (2020)")
		l.OK("recognize-folder", args{"path": from, "type": "tvshow", "title": "The Title"})
		r := l.OK("rename-folder", args{"from": from, "to": to})
		var got struct{ TaskID, MediaFolderPath, Title string }
		r.Decode(&got)
		l.wantResult(r, args{"renamed": true, "from": from, "to": to, "taskId": got.TaskID})
		l.wantMoved("Show/", "Show (2020)/")
		l.wantState(got.TaskID, "applied")

		l.OK("get-media-metadata", args{"path": to}).Decode(&got)
		if got.MediaFolderPath != to || got.Title != "The Title" {
			t.Errorf("the metadata did not follow the folder: %+v", got)
		}
		l.create("Show/")
		l.Fails("get-media-metadata", args{"path": from}, "folder not recognized")
	})
	scenario(t, "Rename to existing folder name", func(_ *testing.T, l *library) {
		l.create("Other/")
		l.Fails("rename-folder", args{"from": l.path("Show"), "to": l.path("Other")}, "destination already exists")
		l.wantMoved()
	})
	scenario(t, "Rename non-existent folder", func(_ *testing.T, l *library) {
		l.Fails("rename-folder", args{"from": l.path("Missing"), "to": l.path("Other")}, "source folder not found")
	})
	scenario(t, "Rename with invalid paths", func(_ *testing.T, l *library) {
		for _, bad := range []string{"", "relative", l.path("a\x00b")} {
			l.Fails("rename-folder", args{"from": bad, "to": l.path("Other")}, "invalid input")
			l.Fails("rename-folder", args{"from": l.path("Show"), "to": bad}, "invalid input")
		}
		l.wantMoved()
	})
}

func TestBeginRenameTask(t *testing.T) {
	scenario(t, "Begin rename task successfully", func(_ *testing.T, l *library) {
		l.OK("recognize-folder", args{"path": l.path("Show")})
		r := l.OK("begin-rename-task", args{"mediaFolderPath": l.path("Show")})
		var task struct{ TaskID string }
		r.Decode(&task)
		l.wantResult(r, args{"success": true, "taskId": task.TaskID, "mediaFolderPath": l.path("Show")})
		l.wantState(task.TaskID, "open")
	})
	scenario(t, "Begin task for unrecognized folder", func(t *testing.T, l *library) {
		r := l.Fails("begin-rename-task", args{"mediaFolderPath": l.path("Show")}, "folder not recognized")
		if !strings.Contains(r.Text, "recognize-folder") {
			t.Errorf("the error does not point to recognize-folder: %s", r.Text)
		}
	})
	scenario(t, "Begin task for non-existent folder", func(_ *testing.T, l *library) {
		l.Fails("begin-rename-task", args{"mediaFolderPath": l.path("Missing")}, "folder not found")
	})
}

func TestAddRenameFile(t *testing.T) {
	scenario(t, "Add file to task successfully", func(t *testing.T, l *library) {
		id := l.begin("Show")
		r := l.OK("add-rename-file", args{"taskId": id, "from": l.path("Show/S01E01.mkv"), "to": l.path("Show/Pilot.mkv")})
		l.wantResult(r, args{"success": true, "taskId": id})
		if got := l.OK("get-rename-task", args{"taskId": id}).Text; !strings.Contains(got, `"renames":[{"from":"S01E01.mkv","to":"Pilot.mkv"}]`) {
			t.Errorf("the task is %s", got)
		}
		l.wantMoved()
	})
	scenario(t, "Add file to invalid task", func(_ *testing.T, l *library) {
		l.Fails("add-rename-file", args{"taskId": "no-such-task", "from": "S01E01.mkv", "to": "Pilot.mkv"}, "task not found")
	})
	scenario(t, "Add duplicate rename entry", func(_ *testing.T, l *library) {
		id := l.begin("Show", "S01E01.mkv", "Pilot.mkv")
		l.Fails("add-rename-file", args{"taskId": id, "from": "S01E01.mkv", "to": "Other.mkv"}, "duplicate entry")
	})
}

func TestEndRenameTask(t *testing.T) {
	scenario(t, "End task with files successfully", func(_ *testing.T, l *library) {
		id := l.begin("Show", "S01E01.mkv", "Season 1/Pilot.mkv")
		l.wantResult(l.OK("end-rename-task", args{"taskId": id}), args{"success": true, "taskId": id, "fileCount": 1.0, "sidecarCount": 0.0})
		l.wantMoved("S01E01.mkv", "Season 1/Pilot.mkv")
		l.wantState(id, "applied")
	})
	scenario(t, "End empty task", func(_ *testing.T, l *library) {
		id := l.begin("Show")
		l.Fails("end-rename-task", args{"taskId": id}, "no files in task")
		l.wantState(id, "open")
	})
	scenario(t, "End non-existent task", func(_ *testing.T, l *library) {
		l.Fails("end-rename-task", args{"taskId": "no-such-task"}, "task not found")
	})
}
