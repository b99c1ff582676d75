package mcpadapter

import (
	"sync"
	"time"
)

// snapshotLife bounds how old a later page can be when others have changed the
// library. Changes through these tools drop the snapshot at once.
const snapshotLife = 10 * time.Second

// A snapshot keeps the latest long result while its pages are being read. Without
// it each page would cost the whole, and all of them its square.
type snapshot struct {
	mu      sync.Mutex
	key     snapshotKey
	value   any
	expires time.Time
}

// A snapshotKey is what a result depends on, besides its type.
type snapshotKey struct {
	path, taskID string
	revision     int
}

// paging returns the whole result that a page is cut from: the one that was kept, if
// this is not the first page, or else a fresh one. The caller passes its page to
// done, which keeps the result if more pages follow.
func paging[V any](s *snapshot, key snapshotKey, after string, fresh func() (V, error)) (value V, done func(page), err error) {
	s.mu.Lock()
	value, kept := s.value.(V)
	expires := s.expires
	kept = kept && after != "" && s.key == key && time.Now().Before(expires)
	s.mu.Unlock()
	if !kept {
		value, err = fresh()
		expires = time.Now().Add(snapshotLife)
	}
	return value, func(p page) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.value = nil; p.Next != "" {
			s.key, s.value, s.expires = key, value, expires
		}
	}, err
}

func (s *snapshot) drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.value = nil
}
