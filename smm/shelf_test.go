package smm_test

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A shelf is one media folder in memory, with the service that renames in it, so
// that every suggestion is put to the test of being carried out.
type shelf struct {
	t    fataler
	disk *smmtest.Mem
	svc  *renametask.Service
	dir  string
}

// newShelf takes each file as "path", which is then its contents too, or "path=contents".
func newShelf(t fataler, ignoreCase bool, folder string, files ...string) *shelf {
	disk := smmtest.NewMem(smmtest.Path("/tv"))
	disk.IgnoreCase = ignoreCase
	s := &shelf{t: t, disk: disk, svc: renametask.New(smm.NewLibrary(disk), storetest.NewMem()), dir: smmtest.Path(path.Join("/tv", folder))}
	disk.MkdirAll(s.dir)
	s.add(files...)
	return s
}

func (s *shelf) add(files ...string) {
	for _, file := range files {
		name, contents, given := strings.Cut(file, "=")
		if !given {
			contents = name
		}
		s.disk.WriteTree(s.dir, smmtest.Tree{name: contents})
	}
}

func (s *shelf) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}

func (s *shelf) same(what string, got, want any) {
	s.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (s *shelf) recognize(hints smm.Hints) smm.Metadata {
	s.t.Helper()
	m, err := s.svc.Recognize(context.Background(), s.dir, hints)
	s.ok(err)
	return m
}

// rename is a task made by hand, of old and new names in turn.
func (s *shelf) rename(pairs ...string) {
	s.t.Helper()
	var opts renametask.BeginOptions
	for pair := range slices.Chunk(pairs, 2) {
		opts.Renames = append(opts.Renames, smm.Rename{From: pair[0], To: pair[1]})
	}
	task, err := s.svc.Begin(context.Background(), s.dir, opts)
	s.ok(err)
	_, err = s.svc.End(context.Background(), task.ID)
	s.ok(err)
}

func (s *shelf) undo(id string) {
	s.t.Helper()
	_, err := s.svc.Undo(context.Background(), id, renametask.UndoOptions{})
	s.ok(err)
}

// tidy carries a suggestion out, and returns it with every move, sidecars included.
// It checks what holds for every folder: the task is ready, no file is lost, and
// nothing is left to suggest, even once the folder is recognized again.
func (s *shelf) tidy(scheme medianame.Scheme) (renametask.Suggestion, map[string]string) {
	s.t.Helper()
	return s.tidyWith(smm.Naming{Scheme: scheme})
}

func (s *shelf) tidyWith(naming smm.Naming) (renametask.Suggestion, map[string]string) {
	s.t.Helper()
	options := renametask.SuggestOptions{Naming: naming}
	ctx, before, moves := context.Background(), s.contents(), map[string]string{}
	first, err := s.svc.SuggestWith(ctx, s.dir, options)
	s.ok(err)
	s.same("whether there is a task", first.TaskID != "", len(first.Renames) > 0)
	if first.TaskID != "" {
		_, err = s.svc.End(ctx, first.TaskID)
		s.ok(err)
		done, err := s.svc.Preview(ctx, first.TaskID)
		s.ok(err)
		for _, r := range done.Renames {
			moves[r.From] = r.To
		}
	}
	s.same("contents", s.contents(), before)
	for _, run := range []string{"second run", "run after recognizing again"} {
		again, err := s.svc.SuggestWith(ctx, s.dir, options)
		s.ok(err)
		if len(again.Renames) > 0 {
			s.t.Fatalf("%s suggests %q after %q", run, again.Renames, moves)
		}
		s.recognize(smm.Hints{})
	}
	return first, moves
}

func (s *shelf) contents() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(s.disk.Tree(s.dir))), func(c string) bool { return c == "" })
}

func showNFO(inner string) string    { return "=<tvshow>" + inner + "</tvshow>" }
func filmNFO(inner string) string    { return "=<movie>" + inner + "</movie>" }
func episodeNFO(inner string) string { return "=<episodedetails>" + inner + "</episodedetails>" }

// seasonsOf lists untitled episodes for seasons of these lengths.
func seasonsOf(lengths ...int) (episodes []smm.Episode) {
	for season, length := range lengths {
		for n := range length {
			episodes = append(episodes, smm.Episode{Season: season + 1, Episode: n + 1})
		}
	}
	return episodes
}
