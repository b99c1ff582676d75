package clients

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMediaTools(t *testing.T) {
	eachClient(t, func(t *testing.T, protocol string, start starter) {
		root := t.TempDir()
		flags, questions := []string{"-confirm", "-settle", "0", "-state", t.TempDir(), root}, int32(5)
		if protocol == oldest { // which has no elicitation
			flags, questions = flags[1:], 0
		}
		c := start("smm-mcp", flags...)

		// Empty results first: they are where a null slips in for a list.
		c.ok("get-media-folders", args{}, `"folders":[]`)
		c.ok("list-rename-tasks", args{}, `"tasks":[]`)
		c.ok("list-files", args{"path": root}, `[]`)
		create(t, root, "Empty/")
		empty := filepath.Join(root, "Empty")
		c.ok("recognize-folder", args{"path": empty, "type": "tvshow"}, `"mediaFiles":[]`)
		c.ok("get-media-metadata", args{"path": empty}, `"mediaFiles":[]`)
		c.ok("suggest-renames", args{"mediaFolderPath": empty}, `"renames":[]`)
		idle := c.ok("begin-rename-task", args{"mediaFolderPath": empty}, `"success":true`)["taskId"]
		c.ok("get-rename-task", args{"taskId": idle}, `"renames":[]`)
		c.fails("end-rename-task", args{"taskId": idle}, "no files in task")
		c.ok("cancel-rename-task", args{"taskId": idle}, `"success":true`)

		show := filepath.Join(root, "Show")
		create(t, show, "show.s01e01.mkv", "show.s01e01.en.srt", "show.s01e02.mkv", "unreadable.mkv")
		c.ok("is-folder-exist", args{"path": show}, `{"exists":true}`)
		c.fails("is-folder-exist", args{"path": ""}, "invalid input")
		c.ok("list-files", args{"path": show, "filter": "*.srt"}, `["show.s01e01.en.srt"]`)
		c.ok("recognize-folder", args{
			"path": show, "year": 2020, "ids": args{"tmdb": "1"},
			"episodes": []args{{"season": 1, "episode": 1, "title": "Pilot"}},
		}, `"type":"tvshow"`)
		c.ok("get-media-metadata", args{"path": show}, `"episodes":[2]`)
		c.ok("get-media-folders", args{}, `"recognized":true`)

		task := c.ok("begin-rename-task", args{"mediaFolderPath": show}, `"success":true`)["taskId"]
		c.ok("add-rename-file", args{"taskId": task, "from": "show.s01e01.mkv", "to": "one.mkv"}, `"success":true`)
		c.ok("add-rename-files", args{"taskId": task, "renames": []args{{"from": "show.s01e02.mkv", "to": "unreadable.mkv"}}}, `"success":true`)
		c.ok("get-rename-task", args{"taskId": task}, "destination already exists")
		c.ok("remove-rename-file", args{"taskId": task, "from": "show.s01e02.mkv"}, `"success":true`)
		c.ok("end-rename-task", args{"taskId": task}, `"fileCount":1,"sidecarCount":1`)
		c.ok("list-files", args{"path": show, "limit": 2}, `["one.en.srt","one.mkv"]`)
		c.ok("list-rename-tasks", args{"mediaFolderPath": show}, `"state":"applied"`)
		c.ok("undo-rename-task", args{"taskId": task}, `"fileCount":1`)

		task = c.ok("suggest-renames", args{"mediaFolderPath": show, "naming": "plex"}, "Pilot")["taskId"]
		c.ok("end-rename-task", args{"taskId": task}, `"fileCount":2`)
		c.ok("rename-folder", args{"from": show, "to": show + " (2020)"}, `"renamed":true`)
		c.ok("list-files", args{"path": show + " (2020)"}, "S01E01 - Pilot.en.srt")

		tv, downloads := filepath.Join(root, "TV"), filepath.Join(root, "Downloads")
		create(t, root, "Downloads/", "TV/Fog/fog.s01e02.mkv", "TV/Fog/Other.Show.S01E01.mkv", "TV/Tide/tide.s01e01.mkv")
		c.ok("recognize-folder", args{"path": tv}, `"showCount":2`)
		c.ok("suggest-renames", args{"mediaFolderPath": tv}, `"changedShows":2`)
		c.ok("suggest-filing", args{"from": downloads, "tvFolder": tv}, `"renames":[]`)
		create(t, downloads, "Salt.Road.S01E01.mkv", "Heat.1995.mkv")
		task = c.ok("suggest-filing", args{"from": downloads, "tvFolder": tv}, `"new":true`)["taskId"]
		c.ok("end-rename-task", args{"taskId": task}, `"fileCount":1`)
		c.ok("get-rename-task", args{"taskId": task}, `"mode":"link"`)

		if got := c.questions.Load(); got != questions {
			t.Errorf("the person was asked %d times, want %d", got, questions)
		}
	})
}

func mailConfig(t *testing.T) string {
	dir := t.TempDir()
	create(t, dir, "mail/cur/1:2,S", "mail/new/2", "mail/tmp/", "mail/.People.Julia/cur/", "mail/.People.Julia/new/", "mail/.People.Julia/tmp/")
	var config strings.Builder
	for _, name := range []string{"mail", "gone"} {
		fmt.Fprintf(&config, "[[account]]\nkind = 'maildir'\naddress = '%s@home.example'\npath = '%s'\n", name, filepath.Join(dir, name))
	}
	path := filepath.Join(dir, "mail.toml")
	must(t, os.WriteFile(path, []byte(config.String()), 0o600))
	return path
}

func TestMailTools(t *testing.T) {
	eachClient(t, func(t *testing.T, _ string, start starter) {
		c := start("mail-mcp", "-config", mailConfig(t))
		c.ok("list_folders", args{"account": "nobody@home.example"}, "No folders found.")
		c.ok("list_folders", args{"account": "mail@home.example"}, "People/Julia (mail@home.example)")
		c.ok("list_folders", args{"account": nil, "excludeDeleted": false}, "gone@home.example")
		c.ok("list_folders", args{"includeCounts": true}, "[inbox] - 2 emails, 1 unread")
		c.fails("list_folders", args{"counts": true}, "invalid input")
		c.ok("folders", args{}, "Found 3 mail folders:")
	})
}

func TestInspectorFindsNoProblemInTheSchemas(t *testing.T) {
	needNode(t)
	servers := []struct {
		program, aTool string
		arguments      []string
	}{
		{"smm-mcp", "end-rename-task", []string{"-state", t.TempDir(), t.TempDir()}},
		{"mail-mcp", "list_folders", []string{"-config", mailConfig(t)}},
	}
	for _, s := range servers {
		t.Run(s.program, func(t *testing.T) {
			to := newTarget(t, "http", "", s.program, s.arguments...)
			cmd := exec.Command(filepath.Join("node_modules", ".bin", "mcp-inspector"), "--cli", to.URL,
				"--header", "Authorization: Bearer "+to.Token, "--method", "tools/list", "--strict")
			cmd.Env = append(os.Environ(), "HOME="+t.TempDir()) // it keeps settings there
			var findings strings.Builder
			cmd.Stderr = &findings
			out, err := cmd.Output()
			// Warnings leave the exit code at zero.
			if err != nil || findings.Len() > 0 || !strings.Contains(string(out), s.aTool) {
				t.Errorf("error: %v\nstderr: %s\nstdout: %.300s", err, &findings, out)
			}
		})
	}
}
