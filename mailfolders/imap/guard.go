package imap

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"
)

// A verdict is what a server made of a secret.
type verdict int

const (
	accepted  verdict = iota
	refused           // the server said that it is wrong
	postponed         // the server said that the fault is its own
	doubted           // the server refused it or hung up, without saying that it is wrong
)

// A doubted secret rests for firstPause, and four times as long after each
// further doubt. Exchange words a wrong password and a passing fault alike, so
// the one must not lock the account, nor the other last until a restart.
const (
	firstPause   = time.Minute
	longestPause = time.Hour
)

// A loginGuard keeps a wrong secret from being tried twice. An assistant
// repeats a call that fails, and a few wrong passwords lock many accounts.
type loginGuard struct {
	// turn admits one sign-in at a time, so that a burst of calls tries once.
	turn chan struct{}

	mu   sync.Mutex
	last outcome
}

type outcome struct {
	secret  [sha256.Size]byte
	verdict verdict
	err     error
	at      time.Time
	pause   time.Duration
}

func newLoginGuard() *loginGuard { return &loginGuard{turn: make(chan struct{}, 1)} }

// check returns the reason, if there is one, not to send this secret.
func (g *loginGuard) check(secret string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch last := g.last; {
	case last.secret != sha256.Sum256([]byte(secret)):
	case last.verdict == refused:
		return fmt.Errorf("%w. So that the account is not locked, it is not tried again until it changes or the program restarts", last.err)
	case time.Since(last.at) < last.pause:
		minutes := (last.pause-time.Since(last.at))/time.Minute + 1
		return fmt.Errorf("%w. So that the account is not locked, it is not tried again for %d min", last.err, minutes)
	}
	return nil
}

// attempt calls send unless check forbids it, and remembers how that went.
func (g *loginGuard) attempt(ctx context.Context, secret string, send func() (verdict, error)) error {
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := g.check(secret); err != nil {
		return err
	}
	v, err := send()
	if v == doubted && ctx.Err() != nil {
		return err // It was this side that hung up.
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	now := outcome{secret: sha256.Sum256([]byte(secret)), verdict: v, err: err, at: time.Now()}
	if v == doubted {
		now.pause = firstPause
		if now.secret == g.last.secret {
			now.pause = min(max(4*g.last.pause, firstPause), longestPause)
		}
	}
	g.last = now
	return err
}
