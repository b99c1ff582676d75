package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

const (
	largestMessage = 128 << 20
	largestTask    = 200_000
)

// needPlenty skips the tests that take a minute and a gigabyte, unless all are asked for.
func needPlenty(t *testing.T) {
	if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "" {
		t.Skip("slow; set FOLDERKIT_REQUIRE_ALL=1")
	}
	needTrueMemory(t)
}

func needTrueMemory(t *testing.T) {
	if mcptest.Race() {
		t.Skip("the race detector multiplies memory")
	}
}

func wantPeakUnder(t *testing.T, p *mcptest.Process, megabytes int) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Cmd.Process.Pid))
	if err != nil {
		t.Fatal(err)
	}
	kib, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	peak := kib * 1024 / 1e6
	t.Logf("peak memory: %d MB", peak)
	if peak >= megabytes {
		t.Errorf("want under %d MB", megabytes)
	}
}

func addLine(task, renames string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add-rename-files","arguments":{"taskId":"` +
		task + `","renames":[` + renames + `]}}}` + "\n"
}

func TestARefusedRequestCostsLessThanItsSize(t *testing.T) {
	needTrueMemory(t)
	w := newLibrary(t).wire()
	for _, item := range []string{`{}`, `{"from":"a.mkv","to":"b.mkv"}`, `0`} {
		w.send(addLine("x", strings.Repeat(item+",", (largestMessage-1000)/(len(item)+1))+item))
		w.expect(`"id":1,"error":{"code":-32600,"message":"the message holds over`)
	}
	wantPeakUnder(t, w.Process, 100)
}

// largestShow makes the files of the largest task, with paths as long as it may have.
func (l *library) largestShow() (renames string) {
	l.t.Helper()
	var list strings.Builder
	long := strings.Repeat("long ", 14)
	for i := range largestTask {
		folder := fmt.Sprintf("%s%03d/", long, i/1000)
		if i%1000 == 0 {
			l.create("Long/" + folder)
		}
		from := fmt.Sprintf("%s%s%06d.mkv", folder, long, i)
		if err := os.WriteFile(l.path("Long/"+from), nil, 0o644); err != nil {
			l.t.Fatal(err)
		}
		fmt.Fprintf(&list, `,{"from":"%s","to":"%snew %s%06d.mkv"}`, from, folder, long, i)
	}
	return list.String()[1:]
}

func TestTheLargestTaskSixteenTimesAtOnce(t *testing.T) {
	needPlenty(t)
	l := serveLibrary(t)
	l.create("Long/")
	id := l.begin("Long")
	renames, w := l.largestShow(), l.wire()
	w.send(addLine(id, renames))
	w.expect(`"success":true`)
	wantPeakUnder(t, w.Process, 1000)

	for tool, arguments := range map[string]args{"get-rename-task": {"taskId": id}, "list-files": {"path": l.path("Long")}} {
		for n := range 16 {
			w.send(callLine(n+1, tool, arguments))
		}
		w.send(callLine(99, "is-folder-exist", args{"path": l.root}))
		w.expect(`"id":99`)
		for range 16 {
			w.expect(`"result"`)
		}
		t.Log(tool)
		wantPeakUnder(t, w.Process, 1000)
	}
	for _, tool := range []string{"end-rename-task", "undo-rename-task"} {
		w.send(callLine(1, tool, args{"taskId": id}))
		w.expect(`"fileCount":200000`)
		t.Log(tool)
		wantPeakUnder(t, w.Process, 1000)
	}
}

func TestEightLargestBodiesAtOnce(t *testing.T) {
	needPlenty(t)
	l := newLibrary(t).start(mcptest.Options{HTTP: true, Protocol: "2025-06-18"})
	name := strings.Repeat("n", 320)
	entry := fmt.Sprintf(`{"from":"%s","to":"%[1]s"}`, name)
	body := []byte(addLine("no-such-task", strings.Repeat(entry+",", largestTask-1)+entry))

	var all sync.WaitGroup
	for range 8 {
		_, session := post(t, l.URL, "", []byte(initialize))
		all.Go(func() {
			if answer, _ := post(t, l.URL, session, body); !strings.Contains(answer, "task not found") {
				t.Errorf("the answer is %.300s", answer)
			}
		})
	}
	l.OK("is-folder-exist", args{"path": l.root})
	all.Wait()
	wantPeakUnder(t, l.Process, 1000)
}

func post(t *testing.T, url, session string, body []byte) (answer, itsSession string) {
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err.Error(), ""
	}
	r.Header.Set("Authorization", "Bearer "+mcptest.Token)
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Mcp-Session-Id", session)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return err.Error(), ""
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return string(data), response.Header.Get("Mcp-Session-Id")
}
