package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/appcache"
	"github.com/folderkit/folderkit/smm/osfs"
)

func importCache(ctx context.Context, c *console, args []string) error {
	line := c.commandLine("import", "DIR", "Recognizes the folders that the SMM desktop app knows, with its titles and episodes.\nDIR is only read. It is "+appcache.Places+".")
	dirs, err := line.parse(args)
	if err != nil {
		return err
	}
	dir, err := new(osfs.FS).Resolve(dirs[0])
	if err != nil {
		return err
	}
	files, err := appcache.Files(dir)
	if err != nil {
		return err
	}
	h, err := line.open(ctx, true)
	if err != nil {
		return err
	}
	defer h.close()
	var imported, gone, failed int
	for i, file := range files {
		switch m, err := h.importFile(ctx, file); {
		case err == nil:
			imported++
			c.line("%s  [%s]", m.Folder, describe(m))
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, smm.ErrFolderNotFound):
			// The app keeps what it knew of folders that have long gone.
			gone++
			c.warn("leaving out " + smm.Quote(filepath.Base(file)) + ": " + err.Error())
		default:
			failed++
			c.fail(fmt.Errorf("%s: %w", smm.Quote(file), err))
		}
		c.bar.folders(i+1, len(files))
	}
	c.line("Imported %s; %d not found; %d failed.", count(imported, "folder"), gone, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

func (h *history) importFile(ctx context.Context, file string) (smm.Metadata, error) {
	folder, hints, err := appcache.ReadFile(file)
	if err != nil {
		return smm.Metadata{}, err
	}
	svc, err := h.service(folder)
	if err != nil {
		return smm.Metadata{}, err
	}
	return svc.Recognize(ctx, svc.Library().Roots()[0], hints)
}
