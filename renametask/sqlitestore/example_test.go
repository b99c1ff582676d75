package sqlitestore_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// The whole set-up for real disks.
func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	tv := filepath.Join(dir, "tv")
	_ = os.MkdirAll(filepath.Join(tv, "show"), 0o777)

	disk, err := osfs.New(tv)
	if err != nil {
		panic(err)
	}
	store, err := sqlitestore.Open(ctx, filepath.Join(dir, "state"))
	if err != nil {
		panic(err)
	}
	defer store.Close()
	svc := renametask.New(smm.NewLibrary(disk), store)
	if err := svc.Recover(ctx); err != nil {
		panic(err)
	}

	task, err := svc.RenameFolder(ctx, filepath.Join(tv, "show"), filepath.Join(tv, "Show"))
	fmt.Println(task.State, filepath.Base(task.Folder), err)
	// Output: applied Show <nil>
}
