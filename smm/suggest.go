package smm

import (
	"context"
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/settle"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Suggestion is the names that a folder's files should have.
type Suggestion struct {
	Renames    []Rename // sidecars are left to follow
	Sidecars   []Rename // those that will follow
	Skipped    []Skip
	Leftovers  []string // folders that lose their videos, and will hold only notes, samples and the like
	FolderName string   // for the folder itself, which may have it already; "" if there is none to give

	// Files are [Metadata.Files] as the folder is now, before any rename.
	Files []MediaFile
}

// Suggest works out names for a recognized folder's files, and stores nothing. It
// reads the folder afresh, so it sees files that m does not list.
//
// A video that it cannot name for certain, or that could not move together with its
// sidecars, is skipped. So the renames make a task with no conflict, after which
// there is nothing more to suggest.
//
// With the zero scheme, names that are right in any scheme stay, and the rest follow
// the one that the folder shows, or else Plex's.
func (l *Library) Suggest(ctx context.Context, m Metadata, scheme medianame.Scheme) (Suggestion, error) {
	return l.SuggestWith(ctx, m, Naming{Scheme: scheme})
}

// SuggestWith is [Library.Suggest] with formats of the caller's own.
func (l *Library) SuggestWith(ctx context.Context, m Metadata, naming Naming) (Suggestion, error) {
	n, err := naming.parse()
	if err != nil {
		return Suggestion{}, err
	}
	view := disk.NewView(ctx, l.fs)
	dir, err := view.Folder(m.Folder)
	if err != nil {
		return Suggestion{}, err
	}
	f, err := readFolder(ctx, view, dir, nil)
	if err != nil {
		return Suggestion{}, err
	}
	return f.suggest(ctx, m, n, false)
}

// suggest names the files as they should be once the folder has its own new name, if
// renameFolder is set.
func (f *mediaFolder) suggest(ctx context.Context, m Metadata, n parsedNaming, renameFolder bool) (Suggestion, error) {
	if !slices.Contains([]Type{TVShow, Movie, Movies, Music}, m.Type) {
		return Suggestion{}, &Error{Kind: ErrNotRecognized, Subject: m.Folder, Advice: "it is not known to hold one show, films or music; recognize it first, or give a library of shows to a Planner"}
	}
	options, err := n.options(m)
	if err != nil {
		return Suggestion{}, err
	}
	options.RenameFolder = renameFolder
	result, files := f.identifyOwn(m)
	suggestion := f.settle(name.Paths(f.tree, result, options))
	suggestion.Files = files
	return suggestion, ctx.Err()
}

// file is suggest for the downloads in a result, whose old paths are absolute.
func (f *mediaFolder) file(ctx context.Context, m Metadata, result identify.Result, n parsedNaming) (Suggestion, error) {
	options, err := n.options(m)
	if err != nil {
		return Suggestion{}, err
	}
	options.OnlyIncoming = true
	return f.settle(name.Paths(f.tree, result, options)), ctx.Err()
}

func (f *mediaFolder) settle(plan name.Plan) Suggestion {
	out := settle.Renames(f.tree, plan)
	return Suggestion{
		Renames: newRenames(out.Renames), Sidecars: newRenames(out.Sidecars), Skipped: newSkips(out.Skipped),
		Leftovers: out.Leftovers, FolderName: plan.FolderName,
	}
}

func newRenames(settled []settle.Rename) []Rename {
	renames := slices.Grow([]Rename(nil), len(settled))
	for _, r := range settled {
		renames = append(renames, Rename(r))
	}
	return renames
}
