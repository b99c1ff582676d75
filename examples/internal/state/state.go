// Package state opens a library on real disks, with its history in SQLite. It is
// where the media programs choose their drivers.
package state

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/folderkit/folderkit"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// Flag adds -state to flags. Its value is "" for the default folder.
func Flag(flags *flag.FlagSet) *string {
	return flags.String("state", "", "`folder` for tasks, undo history and metadata (default: folderkit in the user's data folder)")
}

// OpenStore opens the store in dir, or in the default folder if dir is "".
func OpenStore(ctx context.Context, dir string) (*sqlitestore.Store, error) {
	dir, err := locate(dir)
	if err != nil {
		return nil, fmt.Errorf("finding the state folder: %w; name one with -state", err)
	}
	return sqlitestore.Open(ctx, dir)
}

// IsUnused reports whether the folder that OpenStore would use is missing or empty.
func IsUnused(dir string) bool {
	dir, err := locate(dir)
	if err != nil {
		return false
	}
	entries, err := os.ReadDir(dir)
	return len(entries) == 0 && (err == nil || errors.Is(err, os.ErrNotExist))
}

func locate(dir string) (string, error) {
	if dir == "" {
		return folderkit.DataDir()
	}
	return osfs.ExpandHome(dir) // desktop clients pass arguments with no shell to do it
}

// NewService returns the service for the library in folders.
func NewService(store renametask.Store, folders ...string) (*renametask.Service, error) {
	fsys, err := osfs.New(folders...)
	if err != nil {
		return nil, err
	}
	svc := renametask.New(smm.NewLibrary(fsys), store)
	return svc, Respell(svc)
}

// Respell is [renametask.Service.Respell] for a program's start. If a disk or another
// program keeps it waiting, it is left for the next start.
func Respell(svc *renametask.Service) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if err := svc.Respell(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// Recover is [renametask.Service.Recover] for a server's start. It runs in the
// background, so that a slow or hung disk delays no call: one about an interrupted
// task's folder recovers that itself. The returned function waits for it, and must be
// called before the store is closed.
func Recover(ctx context.Context, svc *renametask.Service, log *slog.Logger) (wait func()) {
	var recovery sync.WaitGroup
	recovery.Go(func() {
		if err := svc.Recover(ctx); err != nil {
			log.Error("recovery failed", "error", err)
		}
	})
	return recovery.Wait
}
