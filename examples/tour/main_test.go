package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

func TestTourPrintsItsStepsAndLeavesNothing(t *testing.T) {
	want, err := os.ReadFile("testdata/output.txt")
	if err != nil {
		t.Fatal(err)
	}
	temp := t.TempDir()
	tour := exec.Command(mcptest.Build(t, "tour"))
	tour.Env = append(os.Environ(), "TMPDIR="+temp, "TMP="+temp)
	got, err := tour.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, got)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the tour left %v behind", left)
	}
}
