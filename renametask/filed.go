package renametask

import (
	"context"

	"github.com/folderkit/folderkit/smm"
)

// A filedSet holds the downloads that applied tasks have filed, with each one's task.
// It is read from their plans, so an undo or a folder's rename keeps it true.
type filedSet map[download]string

type download struct {
	path          string
	size, modTime int64
}

// task returns the ID of the applied task that filed this very file, or "".
func (f filedSet) task(path string, info smm.Info) string {
	return f[download{path: path, size: info.Size, modTime: info.ModTime.UnixNano()}]
}

// filed returns what has been filed from some resolved folders, into any library.
func (s *Service) filed(ctx context.Context, sources []string) (filedSet, error) {
	q := Query{Kind: KindFiling, Spread: true}
	if len(sources) == 1 {
		q.Near = sources[0]
	}
	tasks, err := s.stored(ctx, q)
	set := filedSet{}
	for _, t := range tasks {
		if t.settled() != Applied || !Overlap(sources, t.Sources) {
			continue
		}
		plan, err := s.appliedPlan(ctx, t)
		if err != nil {
			return nil, err
		}
		for _, m := range plan.Moves {
			set[download{path: m.From, size: m.Size, modTime: m.ModTime}] = t.ID
		}
	}
	return set, err
}
