package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

var show = smmtest.Path("/tv/Harbour Lights")

// exampleService works in memory. A real program passes osfs.New and sqlitestore.Open.
func exampleService(ctx context.Context) (*renametask.Service, *smmtest.Mem) {
	disk := smmtest.NewMem("/tv")
	disk.WriteTree("/tv/Harbour Lights", smmtest.Tree{"e1.mkv": "second", "e1.en.srt": "subtitles", "e2.mkv": "first"})
	svc := renametask.New(smm.NewLibrary(disk), storetest.NewMem())
	if _, err := svc.Recognize(ctx, show, smm.Hints{Type: smm.TVShow}); err != nil {
		log.Fatal(err)
	}
	return svc, disk
}

// Two episodes have each other's names. Swap them, and then think better of it.
func Example() {
	ctx := context.Background()
	svc, disk := exampleService(ctx)

	task, err := svc.Begin(ctx, show, renametask.BeginOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := svc.Add(ctx, task.ID, smm.Rename{From: "e1.mkv", To: "e2.mkv"}, smm.Rename{From: "e2.mkv", To: "e1.mkv"}); err != nil {
		log.Fatal(err)
	}
	if _, err := svc.End(ctx, task.ID); err != nil {
		log.Fatal(err)
	}
	fmt.Println(disk.Tree(show))

	if _, err := svc.Undo(ctx, task.ID, renametask.UndoOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(disk.Tree(show))
	// Output:
	// map[e1.mkv:first e2.en.srt:subtitles e2.mkv:second]
	// map[e1.en.srt:subtitles e1.mkv:second e2.mkv:first]
}

func ExampleService_Preview() {
	ctx := context.Background()
	svc, _ := exampleService(ctx)
	task, err := svc.Begin(ctx, show, renametask.BeginOptions{Renames: []smm.Rename{{From: "e1.mkv", To: "e2.mkv"}}})
	if err != nil {
		log.Fatal(err)
	}
	preview, err := svc.Preview(ctx, task.ID)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(preview.Renames)
	for _, c := range preview.Conflicts {
		fmt.Println(c.To, errors.Is(c.Err, smm.ErrDestinationExists))
	}
	// Output:
	// [{e1.mkv e2.mkv} {e1.en.srt e2.en.srt}]
	// e2.mkv true
}

func ExampleService_RenameFolder() {
	ctx := context.Background()
	svc, _ := exampleService(ctx)
	task, err := svc.RenameFolder(ctx, show, show+" (2019)")
	if err != nil {
		log.Fatal(err)
	}
	m, err := svc.Metadata(ctx, task.Folder)
	fmt.Println(task.State, m.Title, err)
	// Output: applied Harbour Lights <nil>
}

func ExampleService_WithApproval() {
	ctx := context.Background()
	svc, _ := exampleService(ctx)
	svc = svc.WithApproval(func(_ context.Context, p renametask.Preview) (bool, error) {
		fmt.Println("asked to", p.Action, len(p.Renames), "rename")
		return false, nil
	})
	_, err := svc.RenameFolder(ctx, show, show+" (2019)")
	fmt.Println(errors.Is(err, renametask.ErrNotApproved))
	// Output:
	// asked to apply 1 rename
	// true
}
