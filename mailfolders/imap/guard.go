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
	accepted   verdict = iota
	refused            // it is wrong
	postponed          // the server said that the fault is its own
	unanswered         // the connection ended, which is how some servers refuse
)

// unansweredPause is how long a secret rests when it is unknown whether the
// server refused it or the network failed.
const unansweredPause = time.Minute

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
	case last.verdict == unanswered && time.Since(last.at) < unansweredPause:
		return fmt.Errorf("%w. So that the account is not locked, it is not tried again for a minute", last.err)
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
	if v == unanswered && ctx.Err() != nil {
		return err // It was this side that hung up.
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.last = outcome{sha256.Sum256([]byte(secret)), v, err, time.Now()}
	return err
}
