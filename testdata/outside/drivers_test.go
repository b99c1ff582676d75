package outside

import (
	"errors"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func disk(tree smmtest.Tree) *smmtest.Mem {
	mem := smmtest.NewMem("/tv")
	mem.WriteTree("/tv", tree)
	return mem
}

func TestOwnFilesystem(t *testing.T) {
	smmtest.TestFS(t, func(_ *testing.T, tree smmtest.Tree) smm.FS { return Seeding{FS: disk(tree)} })
}

func TestOwnStore(t *testing.T) {
	storetest.TestStore(t, func(*testing.T) (a, b renametask.Store) {
		store := &Metered{Store: storetest.NewMem()}
		return store, store
	})
}

func TestOwnMailSource(t *testing.T) {
	sourcetest.Run(t, sourcetest.Harness{
		CanName: func(name string) bool { return !strings.Contains(name, "|") },
		New: func(_ *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
			labels := Labels{Address: address, Counts: map[string]mailfolders.Counts{}}
			for _, f := range folders {
				labels.Counts[strings.Join(f.Path, "|")] = mailfolders.Counts{Total: f.Total, Unread: f.Unread}
			}
			return labels
		},
	})
}

func TestTheEngineRunsOnThem(t *testing.T) {
	before, show := smmtest.Tree{"Show/a.mkv": "a", "Show/b.mkv": "b"}, smmtest.Path("/tv/Show")
	mem, store := disk(before), &Metered{Store: storetest.NewMem()}
	svc := renametask.New(smm.NewLibrary(Seeding{FS: mem, Paths: []string{smmtest.Path("/tv/Show/b.mkv")}}), store)

	_, recognizeErr := svc.Recognize(t.Context(), show, smm.Hints{Type: smm.TVShow})
	task, err := svc.Begin(t.Context(), show, renametask.BeginOptions{Renames: []smm.Rename{{From: "a.mkv", To: "1.mkv"}, {From: "b.mkv", To: "2.mkv"}}})
	if err := errors.Join(recognizeErr, err); err != nil {
		t.Fatal(err)
	}
	if _, err := svc.End(t.Context(), task.ID); !errors.Is(err, fs.ErrPermission) || !maps.Equal(mem.Tree("/tv"), before) || store.Commits.Load() == 0 {
		t.Errorf("End: %v, leaving %v after %d commits", err, mem.Tree("/tv"), store.Commits.Load())
	}
}
