package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func unrecognizedShow(files smmtest.Tree) (svc *renametask.Service, disk *smmtest.Mem, folder string) {
	disk, folder = smmtest.NewMem(smmtest.Path("/tv")), smmtest.Path("/tv/Show")
	disk.WriteTree(folder, files)
	return renametask.New(smm.NewLibrary(disk), storetest.NewMem()), disk, folder
}

func TestFailedRecognitionStoresNothing(t *testing.T) {
	svc, _, folder := unrecognizedShow(smmtest.Tree{"notes.txt": ""})
	if _, err := svc.Recognize(t.Context(), folder, smm.Hints{}); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("Recognize: %v", err)
	}
	if _, err := svc.Suggest(t.Context(), folder, ""); !errors.Is(err, smm.ErrNotRecognized) {
		t.Errorf("Suggest: %v", err)
	}
}

func TestSuggestSeesFilesAddedSinceRecognition(t *testing.T) {
	svc, disk, folder := unrecognizedShow(smmtest.Tree{"Season 01/Show - S01E01.mkv": "1"})
	if _, err := svc.Recognize(t.Context(), folder, smm.Hints{}); err != nil {
		t.Fatal(err)
	}
	s, err := svc.Suggest(t.Context(), folder, "")
	if _, tasks, _ := svc.Tasks(t.Context(), renametask.ListOptions{}); err != nil || s.TaskID != "" || tasks != 0 {
		t.Fatalf("a tidy folder got %+v and %d tasks: %v", s, tasks, err)
	}

	disk.WriteTree(folder, smmtest.Tree{"show.s01e02.mkv": "2"})
	if s, err = svc.Suggest(t.Context(), folder, ""); err == nil {
		_, err = svc.End(t.Context(), s.TaskID)
	}
	if err != nil {
		t.Fatal(err)
	}
	m, _ := svc.Metadata(t.Context(), folder)
	want := []smm.MediaFile{
		{Path: "Season 01/Show - S01E01.mkv", Season: 1, Episodes: []int{1}},
		{Path: "Season 01/Show - S01E02.mkv", Season: 1, Episodes: []int{2}},
	}
	if diff := cmp.Diff(want, m.Files); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

// Three calls tidy a show.
func ExampleService_Suggest() {
	ctx := context.Background()
	svc, _, folder := unrecognizedShow(smmtest.Tree{"show.s01e01.720p.mkv": "", "show.s01e01.720p.en.srt": ""})

	if _, err := svc.Recognize(ctx, folder, smm.Hints{Episodes: []smm.Episode{{Season: 1, Episode: 1, Title: "Low Tide"}}}); err != nil {
		log.Fatal(err)
	}
	suggestion, err := svc.Suggest(ctx, folder, "plex")
	if err != nil {
		log.Fatal(err)
	}
	task, err := svc.End(ctx, suggestion.TaskID)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(suggestion.Renames[0].To, "and", task.Sidecars, "sidecar")
	// Output: Season 01/Show - S01E01 - Low Tide.mkv and 1 sidecar
}
