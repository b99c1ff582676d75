package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

var yes = mcp.ElicitationResponse{Action: mcp.ElicitationResponseActionAccept, Content: args{"approve": true}}

// eachWayOfAsking runs a test with -confirm on both transports, and on the
// protocol versions that ask in the middle of a call and that repeat the call.
// The person gives whatever *answer returns.
func eachWayOfAsking(t *testing.T, test func(t *testing.T, l *library, answer *func(question string) mcp.ElicitationResponse)) {
	for _, protocol := range []string{"2025-06-18", "2026-07-28"} {
		for _, useHTTP := range []bool{false, true} {
			t.Run(fmt.Sprint(protocol, " HTTP ", useHTTP), func(t *testing.T) {
				var answer func(string) mcp.ElicitationResponse
				test(t, newLibrary(t).start(mcptest.Options{
					Args: []string{"-confirm"}, Protocol: protocol, HTTP: useHTTP,
					Ask: func(p mcp.ElicitationParams) mcp.ElicitationResponse { return answer(p.Message) },
				}), &answer)
			})
		}
	}
}

func TestConfirmShowsEachPlanAndAYesCarriesItOut(t *testing.T) {
	eachWayOfAsking(t, func(t *testing.T, l *library, answer *func(string) mcp.ElicitationResponse) {
		asked := make(chan string, 10)
		*answer = func(question string) mcp.ElicitationResponse { asked <- question; return yes }
		show, other := l.path("Show"), l.path("Other")

		id := l.begin("Show", "S01E01.mkv", "One.mkv", "S01E02.mkv", "Two.mkv")
		l.OK("end-rename-task", args{"taskId": id})
		l.OK("end-rename-task", args{"taskId": id}) // moves nothing, so asks nothing
		l.wantMoved("S01E01", "One", "S01E02", "Two")
		l.OK("undo-rename-task", args{"taskId": id})
		l.OK("rename-folder", args{"from": show, "to": other})
		l.wantMoved("Show", "Other")

		close(asked)
		var got []string
		for question := range asked {
			got = append(got, question)
		}
		want := []string{
			`Rename these 2 files in "` + show + "\"?\n\n\"S01E01.mkv\" → \"One.mkv\"\n\"S01E02.mkv\" → \"Two.mkv\"",
			`Undo: move back these 2 files in "` + show + "\"?\n\n\"One.mkv\" → \"S01E01.mkv\"\n\"Two.mkv\" → \"S01E02.mkv\"",
			"Rename this folder?\n\n\"" + show + `" → "` + other + `"`,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("questions (-want +got):\n%s", diff)
		}
		if tasks := l.OK("list-rename-tasks", nil).Text; strings.Contains(tasks, `"open"`) {
			t.Errorf("asking left a task open: %s", tasks)
		}
	})
}

func TestConfirmTakesNothingButAYes(t *testing.T) {
	eachWayOfAsking(t, func(t *testing.T, l *library, answer *func(string) mcp.ElicitationResponse) {
		id := l.begin("Show", "S01E01.mkv", "One.mkv")
		answers := make(chan mcp.ElicitationResponse, 2)
		*answer = func(string) mcp.ElicitationResponse { return <-answers }
		for _, no := range []mcp.ElicitationResponse{
			{Action: mcp.ElicitationResponseActionDecline, Content: yes.Content},
			{Action: mcp.ElicitationResponseActionCancel},
			{Action: mcp.ElicitationResponseActionAccept, Content: args{"approve": false}},
			{Action: mcp.ElicitationResponseActionAccept, Content: args{}},
		} {
			answers <- no
			text := l.Fails("end-rename-task", args{"taskId": id}, "not approved").Text
			// A client may decline with no question shown, and then the person needs a way on.
			if unseen := no.Action != mcp.ElicitationResponseActionAccept; strings.Contains(text, "smmctl apply") != unseen {
				t.Errorf("after %s: %s", no.Action, text)
			}
			answers <- no
			l.Fails("rename-folder", args{"from": l.path("Show"), "to": l.path("Other")}, "not approved")
		}
		l.wantMoved()
		l.wantState(id, "open")
	})
}

// The entry could not be added if the lock were held while the person thinks.
func TestConfirmDoesNotApplyAPlanThatChanged(t *testing.T) {
	eachWayOfAsking(t, func(t *testing.T, l *library, answer *func(string) mcp.ElicitationResponse) {
		id, other := l.begin("Show", "S01E01.mkv", "One.mkv"), *l
		other.start(mcptest.Options{})
		*answer = func(string) mcp.ElicitationResponse {
			r, err := other.Try(t.Context(), "add-rename-file", args{"taskId": id, "from": "S01E02.mkv", "to": "Unseen.mkv"})
			if err != nil || r.IsError {
				t.Error(r.Text, err)
			}
			return yes
		}
		if r := l.Fails("end-rename-task", args{"taskId": id}, "not approved"); !strings.Contains(r.Text, "plan changed") {
			t.Errorf("the error gives another reason: %s", r.Text)
		}
		l.wantMoved()
		l.wantState(id, "open")
	})
}

func TestConfirmSaysWhenAPlanIsTooLongToShow(t *testing.T) {
	asked := make(chan string, 1)
	l := newLibrary(t).start(mcptest.Options{Args: []string{"-confirm"}, Ask: func(p mcp.ElicitationParams) mcp.ElicitationResponse {
		asked <- p.Message
		return yes
	}})
	l.OK("end-rename-task", args{"taskId": l.begin("Long", l.longShow(500)...)})
	question := <-asked
	rest := fmt.Sprintf("and %d more", 500-strings.Count(question, "→"))
	if len(question) > 20_000 || !strings.Contains(question, rest) || !strings.Contains(question, "smmctl show") {
		t.Errorf("a question of %d bytes ends %q", len(question), question[len(question)-400:])
	}
}

func TestAClientThatCannotAskGetsCommandsThatWork(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("runs the commands in a POSIX shell")
	}
	bin := filepath.Dir(mcptest.Build(t, "smmctl"))
	for _, protocol := range []string{"2024-11-05", "2026-07-28"} {
		l := newLibrary(t)
		l.state = filepath.Join(l.state, `Nick's $HOME "state"`)
		l.start(mcptest.Options{Args: []string{"-confirm"}, Protocol: protocol})
		byHand := func(tool string, arguments args) {
			t.Helper()
			before := l.contents()
			text := l.Fails(tool, arguments, "not approved").Text
			commands := regexp.MustCompile(`(?m)^  smmctl .*`).FindAllString(text, -1)
			if len(commands) != 2 || !cmp.Equal(before, l.contents()) {
				t.Fatalf("want two commands and nothing moved: %s", text)
			}
			shell := exec.Command("/bin/sh", "-ec", strings.Join(commands, "\n"))
			shell.Env = append(os.Environ(), "PATH="+bin)
			if out, err := shell.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", commands, err, out)
			}
		}

		id := l.begin("Show", "S01E01.mkv", "One.mkv")
		byHand("end-rename-task", args{"taskId": id})
		l.wantMoved("S01E01", "One")
		byHand("undo-rename-task", args{"taskId": id, "skipMissing": true})
		l.wantMoved()
		byHand("rename-folder", args{"from": l.path("Show"), "to": l.path("Other")})
		l.wantMoved("Show", "Other")
	}
}
