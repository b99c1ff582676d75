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
	mu     sync.Mutex
	key    snapshotKey
	value  any
	expiry *time.Timer
}

// A snapshotKey is what a result depends on, besides its type.
type snapshotKey struct {
	path, taskID string
	revision     int
}

// whole returns the result that a page is cut from: the one that was kept, if this
// is not the first page, or else a fresh one. Once the page is cut, the caller
// passes the key of later pages to done, which keeps the result if there are any.
func whole[V any](s *snapshot, p *pager, key snapshotKey, fresh func() (V, error)) (value V, done func(snapshotKey), err error) {
	s.mu.Lock()
	value, kept := s.value.(V)
	kept = kept && !p.isFirst() && s.key == key
	s.mu.Unlock()
	if !kept {
		value, err = fresh()
	}
	return value, func(key snapshotKey) {
		if kept && !p.more {
			s.drop()
		} else if !kept && p.more {
			s.keep(key, value)
		}
	}, err
}

func (s *snapshot) keep(key snapshotKey, value any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.key, s.value = key, value
	if s.expiry != nil {
		s.expiry.Stop()
	}
	s.expiry = time.AfterFunc(snapshotLife, s.drop)
}

func (s *snapshot) drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.value = nil
}
