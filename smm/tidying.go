package smm

import (
	"context"
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
)

// TidyOptions shape the tidying of folders. The zero value renames only files, and
// keeps the names that are right.
type TidyOptions struct {
	// Hints other than Type and Reset describe one show or film, so they need one folder.
	Hints  Hints
	Naming Naming

	// RenameFolders gives each show's or film's folder its suggested name too.
	RenameFolders bool

	// Exclude has the files and folders to leave alone. Each is an absolute path, or a
	// glob as in [ListOptions.Filter].
	Exclude []string
}

// Tidying recognizes each folder and suggests its names, reading it once. A library
// gets just what its shows would get one by one.
//
// The plans are in the order of folders, without those that are excluded, given twice
// or inside another. One folder's failure is in its plan. The error is for options
// that cannot be used, and for ctx.
func (p Planner) Tidying(ctx context.Context, folders []string, opts TidyOptions) ([]FolderPlan, error) {
	return p.plan(ctx, folders, opts, true)
}

// Recognition is [Planner.Tidying] without the suggestions.
func (p Planner) Recognition(ctx context.Context, folders []string, hints Hints, exclude []string) ([]FolderPlan, error) {
	return p.plan(ctx, folders, TidyOptions{Hints: hints, Exclude: exclude}, false)
}

// A tidying is a job that plans folders.
type tidying struct {
	*job
	suggests bool
}

// A request is one folder to plan.
type request struct {
	dir, top     string // the folder, and the one that the job was given
	hints        Hints
	earlier      Metadata
	renameFolder bool
}

func (p Planner) plan(ctx context.Context, folders []string, opts TidyOptions, suggests bool) ([]FolderPlan, error) {
	hints, err := opts.Hints.clean()
	if err != nil {
		return nil, err
	}
	if len(folders) > 1 && describesOneWork(hints) {
		return nil, disk.Invalid(folders[1], "a title, a year, IDs, aliases and episodes describe one folder; give each folder in a call of its own")
	}
	j, err := p.newJob(ctx, opts.Naming, opts.Exclude)
	if err != nil {
		return nil, err
	}
	t := tidying{job: j, suggests: suggests}
	plans := t.resolve(folders)
	t.eachFolder(len(plans), func(i int) {
		dir := plans[i].Metadata.Folder
		if plans[i].Err == nil {
			plans[i] = t.planGiven(request{dir: dir, top: dir, hints: hints, renameFolder: opts.RenameFolders})
		}
	})
	plans = outermost(plans)
	if opts.RenameFolders {
		t.checkNewNames(plans, hints)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return plans, nil
}

// resolve returns an empty plan for each typed path that is not excluded, each folder once.
// They share a view, since hundreds of them tend to lie in one folder.
func (t tidying) resolve(folders []string) (plans []FolderPlan) {
	view, seen := t.newView(), map[string]bool{}
	for _, typed := range folders {
		dir, err := view.Folder(typed)
		switch {
		case err != nil:
			plans = append(plans, failed(typed, err))
		case !seen[dir] && !t.exclude.hasFolder(dir):
			plans = append(plans, FolderPlan{Metadata: Metadata{Folder: dir}})
		}
		seen[dir] = true
	}
	return plans
}

func failed(dir string, err error) FolderPlan {
	return FolderPlan{Metadata: Metadata{Folder: dir}, Err: err}
}

func (t tidying) planGiven(r request) FolderPlan {
	var err error
	if r.earlier, err = t.stored(r.dir); err != nil {
		return failed(r.dir, err)
	}
	return t.planFolder(r)
}

func (t tidying) planFolder(r request) (plan FolderPlan) {
	view := t.newView()
	library, isLibrary, err := recognizeLibrary(view, r.dir, r.hints, r.earlier)
	switch {
	case err != nil:
	case isLibrary:
		plan, err = t.planLibrary(view, library, r)
	default:
		plan, err = t.planWork(view, r)
	}
	if err != nil {
		return failed(r.dir, err)
	}
	return plan
}

// planWork plans the folder of one show or film, or of loose films.
func (t tidying) planWork(view *disk.View, r request) (plan FolderPlan, err error) {
	f, err := readFolder(t.ctx, view, r.dir, t.exclude.below(r.top, r.dir))
	if err != nil {
		return plan, err
	}
	plan.Metadata, err = f.recognize(r.hints, r.earlier)
	switch {
	case err != nil && r.dir != r.top && len(f.tree.Videos)+len(f.tree.Unreadable) == 0:
		return FolderPlan{}, nil // in a library, a folder with no video needs nobody's attention
	case err != nil:
		return plan, err
	}
	plan.Metadata, plan.Lookup = t.lookUp(f, plan.Metadata, nil)
	if !t.suggests {
		return plan, nil
	}
	if plan.Suggestion, err = f.suggest(t.ctx, plan.Metadata, t.naming, r.renameFolder); err != nil {
		return plan, err
	}
	plan.Metadata.Files = plan.Files
	if _, name := disk.Split(r.dir); r.renameFolder && plan.FolderName != name {
		plan.NewName = plan.FolderName
	}
	return plan, nil
}

// outermost drops the plans of folders that another plan covers.
func outermost(plans []FolderPlan) []FolderPlan {
	planned := map[string]bool{}
	for _, p := range plans {
		planned[p.Metadata.Folder] = p.Err == nil
	}
	return slices.DeleteFunc(plans, func(p FolderPlan) bool {
		if p.Err != nil {
			return false
		}
		for above := range disk.Ancestors(p.Metadata.Folder) {
			if planned[above] {
				return true
			}
		}
		return false
	})
}

// checkNewNames withdraws the new names that folders cannot have. It comes last,
// since two folders may want the same one.
func (t tidying) checkNewNames(plans []FolderPlan, hints Hints) {
	names := folderNames{view: t.newView(), taken: map[string]bool{}}
	names.checker = disk.NewMoveChecker(names.view, "")
	for i := range plans {
		p := &plans[i]
		if err := names.take(*p); err != nil {
			t.keepName(p, p.Metadata.Folder, hints)
			p.Err = err
		}
		for k := range p.Shows {
			show := &p.Shows[k]
			if err := names.take(*show); err != nil {
				t.keepName(show, p.Metadata.Folder, Hints{})
				p.Skipped = append(p.Skipped, skipFor(p.PathOf(*show), err))
			}
		}
	}
}

// keepName plans a folder again, because its files' names may start with its own.
func (t tidying) keepName(p *FolderPlan, top string, hints Hints) {
	*p = t.planFolder(request{dir: p.Metadata.Folder, top: top, hints: hints, earlier: p.Metadata})
}

// folderNames hands out the new names of folders.
type folderNames struct {
	view    *disk.View
	checker *disk.MoveChecker
	taken   map[string]bool // folded paths
}

func (n folderNames) take(p FolderPlan) error {
	if p.NewName == "" {
		return nil
	}
	from := p.Metadata.Folder
	if slices.Contains(n.view.FS().Roots(), from) {
		return disk.Invalid(from, "this is a library folder, which keeps its name")
	}
	above, name := disk.Split(from)
	to := disk.Join(above, p.NewName)
	holder, err := n.view.Holder(above, p.NewName)
	if err != nil {
		return err
	}
	if holder.Kind != 0 && holder.Name != name || n.taken[disk.Fold(to)] {
		return &Error{Kind: ErrDestinationExists, Subject: to, Advice: "the folder cannot be named " + Quote(p.NewName) + ", which is another's name; merge the two by hand"}
	}
	if err := n.checker.Check(from, to, Folder); err != nil {
		return err
	}
	n.taken[disk.Fold(to)] = true
	return nil
}
