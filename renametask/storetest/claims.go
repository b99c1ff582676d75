package storetest

import (
	"context"
	"errors"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func (s suite) claims() {
	a, ok := s.writer.(renametask.ClaimStore)
	if !ok {
		s.Skip("it is not a ClaimStore")
	}
	b := s.reader.(renametask.ClaimStore)
	release := s.claim(a, true, "/tv/Show", "/dl/\xff\n")
	for _, store := range []renametask.ClaimStore{a, b} {
		for _, folder := range []string{"/", "/tv", "/tv/Show", "/tv/Show/S1", "/dl/\xff\n"} {
			s.claim(store, false, "/films", folder)
		}
		// The second is shorter than the first, whose record it may take over.
		s.claim(store, true, "/tv/Show 2", "/films")()
		releaseOther := s.claim(store, true, "/x")
		s.claim(a, true, "/films")()
		s.claim(b, true, "/films")()
		releaseOther()

		unlock, err := store.LockCommits(s.ctx)
		if err != nil {
			s.Fatalf("LockCommits while a claim is held: %v", err)
		}
		s.waits("LockCommits while it is held", a.LockCommits)
		s.waits("LockCommits while it is held", b.LockCommits)
		unlock()
		s.waits("Lock while a claim is held", store.Lock)
	}
	release()
	s.claim(b, true, "/tv")()

	unlock, err := a.Lock(s.ctx)
	if err != nil {
		s.Fatal(err)
	}
	defer unlock()
	s.waits("TryClaim while the lock is held", func(ctx context.Context) (func(), error) {
		release, _, err := b.TryClaim(ctx, []string{smmtest.Path("/tv")})
		return release, err
	})
}

func (s suite) claim(store renametask.ClaimStore, want bool, folders ...string) (release func()) {
	s.Helper()
	for i, folder := range folders {
		folders[i] = smmtest.Path(folder)
	}
	release, got, err := store.TryClaim(s.ctx, folders)
	if err != nil || got != want {
		s.Fatalf("TryClaim(%q) = %v, %v; want %v", folders, got, err, want)
	}
	return release
}

func (s suite) waits(what string, lock func(context.Context) (func(), error)) {
	s.Helper()
	brief, cancel := context.WithTimeout(s.ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := lock(brief); !errors.Is(err, context.DeadlineExceeded) {
		s.Fatalf("%s: error is %v, want the context's", what, err)
	}
}
