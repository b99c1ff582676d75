package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"strconv"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// folders returns the folders that the arguments name, and a failed plan for each
// argument that names nothing. "/tv/*" brings stray files and a NAS's own folders
// along, and those are no failure.
func (c *console) folders(args []string) (dirs []string, lost []smm.FolderPlan, err error) {
	places, errs := locate(args)
	for _, p := range places {
		if !p.isDir {
			c.warn("leaving out " + smm.Quote(p.given) + ", which is not a folder")
		} else if medianame.Classify(filepath.Base(p.resolved)+"/") != medianame.Litter {
			dirs = append(dirs, p.resolved)
		}
	}
	for _, err := range errs {
		lost = append(lost, smm.FolderPlan{Err: err})
	}
	if len(dirs) == 0 {
		err = errors.Join(errs...)
		if err == nil {
			err = errors.New("no folder was given; give a library's, a show's or a film's folder")
		}
	}
	return dirs, lost, err
}

// eachFolder yields the folders as given and, after a library, each show in it.
func eachFolder(plans []smm.FolderPlan) iter.Seq[*smm.FolderPlan] {
	return func(yield func(*smm.FolderPlan) bool) {
		for i := range plans {
			if !yield(&plans[i]) {
				return
			}
			for show := range eachFolder(plans[i].Shows) {
				if !yield(show) {
					return
				}
			}
		}
	}
}

// failures prints why folders failed. An interruption is told once, by the caller.
func (c *console) failures(plans []smm.FolderPlan) {
	for p := range eachFolder(plans) {
		named, _ := errors.AsType[*smm.Error](p.Err)
		switch folder := p.Metadata.Folder; {
		case p.Err == nil, errors.Is(p.Err, context.Canceled):
		case folder == "", named != nil && named.Subject == folder:
			c.fail(p.Err)
		default:
			c.fail(fmt.Errorf("%s: %w", smm.Quote(folder), p.Err))
		}
	}
}

func describe(m smm.Metadata) string {
	switch m.Type {
	case smm.Movies:
		return "films"
	case smm.TVShows:
		return "shows"
	}
	text := string(m.Type) + ": " + m.Title
	if m.Year != 0 {
		text += ", " + strconv.Itoa(m.Year)
	}
	return text
}
