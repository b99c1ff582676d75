package main

import (
	"fmt"
	"regexp"
	"testing"
)

// These time the built program from a client that costs next to nothing.

func BenchmarkStartToInitialized(b *testing.B) {
	l := newLibrary(b)
	l.wire().Kill() // builds the program and makes the state
	for b.Loop() {
		w := l.wire()
		b.StopTimer()
		w.Kill()
		b.StartTimer()
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	l := newLibrary(b)
	l.longShow(20_000)
	w := l.wire()
	for _, call := range []struct{ name, line, want string }{
		{"ping", `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n", `"result"`},
		{"is-folder-exist", callLine(1, "is-folder-exist", args{"path": l.path("Show")}), `"exists":true`},
		{"list-files 20000", callLine(1, "list-files", args{"path": l.path("Long")}), `"text":"[`},
	} {
		b.Run(call.name, func(b *testing.B) {
			for b.Loop() {
				w.send(call.line)
				w.expect(call.want)
			}
		})
	}
}

func BenchmarkAddRenameFiles(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			l := newLibrary(b)
			renames, w := renamesOf(l.longShow(n)), l.wire()
			w.send(callLine(1, "recognize-folder", args{"path": l.path("Long"), "type": "tvshow"}))
			w.expect(`"mediaFiles"`)
			taskID := regexp.MustCompile(`"taskId":"(\w+)"`)
			for b.Loop() {
				b.StopTimer()
				w.send(callLine(1, "begin-rename-task", args{"mediaFolderPath": l.path("Long")}))
				line := callLine(2, "add-rename-files", args{"taskId": taskID.FindStringSubmatch(w.expect("taskId"))[1], "renames": renames})
				b.StartTimer()
				w.send(line)
				w.expect(`"success":true`)
			}
		})
	}
}
