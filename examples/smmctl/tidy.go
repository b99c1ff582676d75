package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/osfs"
)

// lookahead is how many folders are previewed at once, which hides a NAS's round trips.
const lookahead = 8

// A tidier is one run of the tidy command.
type tidier struct {
	*history
	hints        smm.Hints
	scheme       medianame.Scheme
	apply        bool
	renameFolder bool

	taken map[string]bool // new names of folders, folded
	tasks []string        // applied, oldest first

	changed, unchanged, failed, files, skipped int
}

func tidy(ctx context.Context, c *console, args []string) error {
	t := &tidier{taken: map[string]bool{}}
	line := c.commandLine("tidy", "DIR...", "Prints the names that media servers expect for each show's or film's folder.\nNothing changes without -apply. With it, each folder is a task that can be undone.")
	line.BoolVar(&t.apply, "apply", false, "rename the files")
	line.BoolVar(&t.renameFolder, "rename-folder", false, "also give each DIR its suggested name")
	line.TextVar(&t.scheme, "naming", t.scheme, "`scheme`: plex, jellyfin or kodi (default: names that are right in any stay)")
	line.Func("type", "`what` each DIR holds: tvshow, movie, movies (loose films) or music", t.setType)
	line.StringVar(&t.hints.Title, "title", "", "the show's or film's `title`, for one DIR")
	line.IntVar(&t.hints.Year, "year", 0, "the show's or film's `year`, for one DIR")
	line.Func("seasons", "the seasons' `lengths`, such as 12,13,24, which place \"Show - 27\"; for one DIR", t.setSeasons)
	line.Func("alias", "another `title` by which the files go; may be repeated; for one DIR", func(title string) error {
		t.hints.Aliases = append(t.hints.Aliases, title)
		return nil
	})
	line.BoolVar(&t.hints.Reset, "reset", false, "forget what was said of each DIR before")
	stateDir := state.Flag(line.FlagSet)
	dirs, err := line.parse(args)
	if err != nil {
		return err
	}
	if len(dirs) > 1 && (t.hints.Title != "" || t.hints.Year != 0 || t.hints.Episodes != nil) {
		return line.refuse("-title, -year and -seasons describe one DIR")
	}
	t.history = &history{console: c, dir: *stateDir}
	if !t.apply && state.IsUnused(*stateDir) {
		// A preview leaves nothing behind, not even an empty history.
		if *stateDir, err = os.MkdirTemp("", "smmctl"); err != nil {
			return err
		}
		defer os.RemoveAll(*stateDir)
	}
	if t.Store, err = state.OpenStore(ctx, *stateDir); err != nil {
		return err
	}
	defer t.Close()

	dirs = t.folders(dirs)
	if len(dirs) == 0 && t.failed == 0 {
		return errors.New("no folder to tidy; give a show's or a film's folder, or one that holds loose films")
	}
	if t.apply {
		t.applyAll(ctx, dirs)
	} else {
		t.previewAll(ctx, dirs)
	}
	t.summarize()
	if t.changed+t.unchanged+t.failed < len(dirs) {
		return ctx.Err()
	} else if t.failed > 0 {
		return errReported
	}
	return nil
}

func (t *tidier) setType(text string) error {
	t.hints.Type = smm.Type(strings.ToLower(text))
	if !slices.Contains([]smm.Type{smm.TVShow, smm.Movie, smm.Movies, smm.Music}, t.hints.Type) {
		return errors.New("use tvshow, movie, movies or music")
	}
	return nil
}

func (t *tidier) setSeasons(text string) error {
	t.hints.Episodes = nil
	for i, field := range strings.Split(text, ",") {
		length, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || length < 1 || len(t.hints.Episodes)+min(length, 1e6) > 100_000 {
			return errors.New("give each season's number of episodes, with commas between them")
		}
		for n := range length {
			t.hints.Episodes = append(t.hints.Episodes, smm.Episode{Season: i + 1, Episode: n + 1})
		}
	}
	return nil
}

// folders resolves the arguments. "/tv/*" brings stray files and a NAS's own folders
// along, and those are no failure.
func (t *tidier) folders(args []string) (dirs []string) {
	seen := map[string]bool{}
	for _, arg := range expand(args) {
		dir, err := new(osfs.FS).Resolve(arg)
		var info os.FileInfo
		if err == nil {
			info, err = os.Lstat(dir)
		}
		switch {
		case errors.Is(err, os.ErrNotExist):
			t.refuse(&smm.Error{Kind: smm.ErrFolderNotFound, Subject: arg, Advice: "check the spelling, and that its disk is mounted"})
		case err != nil:
			t.refuse(err)
		case !info.IsDir():
			t.console.warn("leaving out " + smm.Quote(arg) + ", which is not a folder")
		case !seen[dir] && medianame.Classify(filepath.Base(dir)+"/") != medianame.Litter:
			seen[dir], dirs = true, append(dirs, dir)
		}
	}
	return dirs
}

// expand does what the shells of Windows leave to each program.
func expand(args []string) (paths []string) {
	for _, arg := range args {
		matches := []string{arg}
		if runtime.GOOS == "windows" && strings.ContainsAny(arg, "*?") {
			if found, _ := filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")); found != nil {
				matches = found
			}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func (t *tidier) refuse(err error) {
	t.console.fail(err)
	t.failed++
}

// An outcome is what tidying one folder does, or would do.
type outcome struct {
	metadata smm.Metadata
	renames  []smm.Rename // sidecars included
	skipped  []smm.Skip
	newName  string // for the folder; "" if it keeps its own
	err      error
}

func (t *tidier) previewAll(ctx context.Context, dirs []string) {
	pending := make(chan chan outcome, lookahead)
	go func() {
		defer close(pending)
		for _, dir := range dirs {
			if ctx.Err() != nil {
				return
			}
			result := make(chan outcome, 1)
			pending <- result
			go func() { result <- t.preview(ctx, dir) }()
		}
	}()
	i := 0
	for result := range pending {
		o := <-result
		if o.err == nil && o.newName != "" {
			o.err = t.checkFree(dirs[i], o.newName)
		}
		t.report(dirs[i], o)
		i++
		t.console.progress("folders", i, len(dirs))
	}
}

// preview takes no lock and stores nothing, so it does not recover either.
func (t *tidier) preview(ctx context.Context, dir string) (o outcome) {
	svc, err := state.NewService(t.Store, filepath.Dir(dir))
	if err != nil {
		return outcome{err: err}
	}
	if n, _ := t.Count(ctx, renametask.Query{Near: dir, Underway: true}); n > 0 {
		return outcome{err: errors.New(`a task there is under way or was interrupted; "smmctl tasks" recovers it`)}
	}
	earlier, err := t.Metadata(ctx, dir)
	if err != nil && !errors.Is(err, smm.ErrNotRecognized) {
		return outcome{err: err}
	}
	m, err := svc.Library().Recognize(ctx, dir, t.hints, earlier)
	if err != nil {
		return outcome{err: err}
	}
	s, err := svc.Library().Suggest(ctx, m, t.scheme)
	if o = t.outcome(m, s); err != nil || len(s.Renames) == 0 {
		o.err = err
		return o
	}
	p, err := svc.DryRun(ctx, dir, renametask.BeginOptions{Renames: s.Renames})
	if o.renames, o.err = p.Renames, err; len(p.Conflicts) > 0 {
		o.err = &renametask.ConflictError{Conflicts: p.Conflicts}
	}
	return o
}

func (t *tidier) outcome(m smm.Metadata, s smm.Suggestion) outcome {
	o := outcome{metadata: m, skipped: s.Skipped}
	if t.renameFolder && s.FolderName != filepath.Base(m.Folder) {
		o.newName = s.FolderName
	}
	return o
}

// checkFree foresees the refusal that renaming a folder would meet.
func (t *tidier) checkFree(dir, name string) error {
	to := filepath.Join(filepath.Dir(dir), name)
	_, err := os.Lstat(to)
	if err == nil && disk.Fold(to) != disk.Fold(dir) || t.taken[disk.Fold(to)] {
		return &smm.Error{Kind: smm.ErrDestinationExists, Subject: to, Advice: "the folder cannot have that name; merge the two by hand"}
	}
	t.taken[disk.Fold(to)] = true
	return nil
}

func (t *tidier) applyAll(ctx context.Context, dirs []string) {
	for i, dir := range dirs {
		if ctx.Err() != nil {
			return
		}
		t.report(dir, t.applyOne(ctx, dir))
		t.console.flush()
		t.console.progress("folders", i+1, len(dirs))
	}
}

func (t *tidier) applyOne(ctx context.Context, dir string) (o outcome) {
	svc, err := state.NewService(t.Store, filepath.Dir(dir))
	if err != nil {
		return outcome{err: err}
	}
	m, err := svc.Recognize(ctx, dir, t.hints)
	if err != nil {
		return outcome{err: err}
	}
	s, err := svc.Suggest(ctx, dir, t.scheme)
	if err != nil {
		return outcome{err: err}
	}
	// From here a folder is finished and reported, even after Ctrl-C.
	ctx, o = context.WithoutCancel(ctx), t.outcome(m, s.Suggestion)
	if s.TaskID != "" {
		if _, err := svc.WithProgress(t.fileProgress).End(ctx, s.TaskID); err != nil {
			if !errors.Is(err, renametask.ErrStuck) {
				_ = svc.Cancel(ctx, s.TaskID) // the next run makes its own
			}
			return outcome{err: err}
		}
		t.tasks = append(t.tasks, s.TaskID)
		p, err := svc.Preview(ctx, s.TaskID)
		if o.renames, o.err = p.Renames, err; err != nil {
			return o
		}
	}
	if o.newName != "" {
		to := filepath.Join(filepath.Dir(dir), o.newName)
		task, err := svc.RenameFolder(ctx, dir, to)
		if o.err = err; err != nil {
			return o
		}
		t.tasks = append(t.tasks, task.ID)
		// Jellyfin's editions start with the folder's name, so they follow it.
		if m.Type == smm.Movie && medianame.SchemeOf(to) == medianame.Jellyfin {
			next := t.applyOne(ctx, to)
			o.renames, o.err = joinRenames(o.renames, next.renames), next.err
		}
	}
	return o
}

// joinRenames returns what two rounds of renames do together.
func joinRenames(first, then []smm.Rename) []smm.Rename {
	all := slices.Clone(first)
	for _, r := range then {
		if i := slices.IndexFunc(first, func(f smm.Rename) bool { return f.To == r.From }); i >= 0 {
			all[i].To = r.To
		} else {
			all = append(all, r)
		}
	}
	return all
}

// manyFiles is where one folder's files get the bar, in place of the folders.
const manyFiles = 100

func (t *tidier) fileProgress(done, total int) {
	if total >= manyFiles {
		t.console.progress("files", done, total)
	}
}
