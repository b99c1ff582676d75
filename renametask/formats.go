package renametask

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// rememberFormats adds to c, the change to metadata that t's plan brings, what becomes
// of the formats that are remembered for its folders. It must not touch the disk.
func (s *Service) rememberFormats(ctx context.Context, t Task, plan *Plan, c Change) (Change, error) {
	if t.EpisodeFormat == "" && t.FilmFormat == "" {
		return c, nil
	}
	var others []Task
	var err error
	if plan.Action == Undo {
		if others, err = s.stored(ctx, Query{State: Applied, Near: t.Folder}); err != nil {
			return c, err
		}
		others = slices.DeleteFunc(others, func(other Task) bool { return other.ID == t.ID })
		slices.SortStableFunc(others, latestFirst)
	}
	if c.Metadata, err = s.withMetadataOf(ctx, t, c.Metadata); err != nil {
		return c, err
	}
	for i := range c.Metadata {
		m := &c.Metadata[i]
		switch {
		case !t.holds(m.Folder):
		case plan.Action == Apply:
			setFormats(m, t.EpisodeFormat, t.FilmFormat)
		default:
			restoreFormats(m, t, others)
		}
	}
	return c, nil
}

// holds reports whether a folder is, or lies in, one where the task puts its files.
func (t Task) holds(folder string) bool {
	return slices.ContainsFunc(t.destinations(), func(dir string) bool { return atOrBelow(dir, folder) })
}

// withMetadataOf adds the stored metadata of those of a task's folders that all lacks.
func (s *Service) withMetadataOf(ctx context.Context, t Task, all []smm.Metadata) ([]smm.Metadata, error) {
	present := map[string]bool{}
	for _, m := range all {
		present[m.Folder] = true
	}
	for _, dir := range t.destinations() {
		recognized, err := s.store.Recognized(ctx, dir)
		if err != nil {
			return nil, err
		}
		for _, f := range recognized {
			if present[f.Path] {
				continue
			}
			m, err := s.store.Metadata(ctx, f.Path)
			if err != nil && !errors.Is(err, smm.ErrNotRecognized) {
				return nil, err
			}
			if err == nil {
				all = append(all, m)
			}
		}
	}
	return all, nil
}

// setFormats keeps only a format that suits what the folder holds.
func setFormats(m *smm.Metadata, episode, film string) {
	if m.Type == smm.TVShow || m.Type == smm.TVShows {
		m.EpisodeFormat = cmp.Or(episode, m.EpisodeFormat)
	}
	if m.Type == smm.Movie || m.Type == smm.Movies {
		m.FilmFormat = cmp.Or(film, m.FilmFormat)
	}
}

// restoreFormats goes back to the formats that gave the names which an undo brings back.
// The other applied tasks come latest first.
func restoreFormats(m *smm.Metadata, undone Task, others []Task) {
	var episode, film string
	for _, t := range others {
		if t.holds(m.Folder) {
			episode, film = cmp.Or(episode, t.EpisodeFormat), cmp.Or(film, t.FilmFormat)
		}
	}
	if undone.EpisodeFormat != "" && m.EpisodeFormat == undone.EpisodeFormat {
		m.EpisodeFormat = episode
	}
	if undone.FilmFormat != "" && m.FilmFormat == undone.FilmFormat {
		m.FilmFormat = film
	}
}

// remembering is for folders whose names follow n's formats already, and so get no task.
func remembering(n smm.Naming, metadata []smm.Metadata) []smm.Metadata {
	for i := range metadata {
		setFormats(&metadata[i], n.EpisodeFormat, n.FilmFormat)
	}
	return metadata
}
