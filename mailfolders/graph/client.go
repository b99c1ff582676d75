package graph

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/folderkit/folderkit/mailfolders"
)

const (
	retryAfter = "Retry-After"
	// maxTries is how often in a row a batch may be sent with nothing gained.
	maxTries = 5
	// maxPause is the longest wait, when the context allows any.
	maxPause = 2 * time.Minute
	// maxRetryAfter keeps one absurd header from silencing a Source for good.
	// Graph counts requests over ten minutes.
	maxRetryAfter = 10 * time.Minute
)

// A client makes GET requests within Graph's limits.
type client struct {
	base      *url.URL
	token     TokenFunc
	transport http.RoundTripper
	// backoff is the first pause when Graph names none. It then doubles.
	backoff time.Duration

	// turn admits one batch at a time. A mailbox allows four requests at once,
	// and Graph runs that many from each batch.
	turn chan struct{}
	// notBefore is when Graph's last pause ends. It belongs to whoever has the
	// turn, and outlasts a call because requests made sooner prolong the pause.
	notBefore time.Time
}

func newClient(base *url.URL, token TokenFunc, transport http.RoundTripper) *client {
	if transport == nil {
		transport = http.DefaultTransport
	}
	return &client{base: base, token: token, transport: transport, backoff: 500 * time.Millisecond, turn: make(chan struct{}, 1)}
}

// get returns Graph's last word on each of at most batchSize relative links.
func (c *client) get(ctx context.Context, links []string) ([]reply, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	final := make(map[string]reply, len(links))
	rejected := ""
	for pending, tries := links, 1; len(pending) > 0; tries++ {
		replies, err := c.send(ctx, pending, rejected)
		if err != nil {
			return nil, err
		}
		var again []string
		// A refusal is final only if the token has just been renewed.
		renewed := rejected != ""
		rejected = ""
		for i, r := range replies {
			final[pending[i]] = r
			switch {
			case r.Status == http.StatusUnauthorized && !renewed:
				rejected = r.token
			case isPassing(r.Status):
				c.pauseFor(r.pause(c.backoff << (tries - 1)))
			default:
				continue
			}
			again = append(again, pending[i])
		}
		if len(again) < len(pending) {
			tries = 0
		} else if tries == maxTries {
			break
		}
		pending = again
	}

	replies := make([]reply, len(links))
	for i, link := range links {
		replies[i] = final[link]
	}
	return replies, nil
}

// send waits out any pause, then posts one batch.
func (c *client) send(ctx context.Context, links []string, rejected string) ([]reply, error) {
	if err := c.wait(ctx); err != nil {
		return nil, err
	}
	token, err := c.token(ctx, rejected)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", mailfolders.ErrCredentials, err)
	}
	if token == "" {
		return nil, fmt.Errorf("%w: the token is empty", mailfolders.ErrCredentials)
	}
	replies, err := c.post(ctx, token, links)
	if errors.Is(err, errNetwork) && ctx.Err() == nil {
		// An idle connection may have died, and net/http never repeats a POST.
		return c.post(ctx, token, links)
	}
	return replies, err
}

// isPassing reports whether the same request may succeed later.
func isPassing(status int) bool {
	switch status {
	case http.StatusTooManyRequests, http.StatusFailedDependency, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}

// pause returns how long Graph asked to be left alone, or else the fallback.
func (r reply) pause(fallback time.Duration) time.Duration {
	for name, value := range r.Headers {
		if !strings.EqualFold(name, retryAfter) {
			continue
		}
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
			return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
		}
		if date, err := http.ParseTime(value); err == nil {
			return min(time.Until(date), maxRetryAfter)
		}
	}
	return fallback
}

func (c *client) pauseFor(d time.Duration) {
	if end := time.Now().Add(d); end.After(c.notBefore) {
		c.notBefore = end
	}
}

// wait fails at once when the pause would outlast the call.
func (c *client) wait(ctx context.Context) error {
	pause := time.Until(c.notBefore)
	if pause <= 0 {
		return ctx.Err()
	}
	if deadline, ok := ctx.Deadline(); pause > maxPause || ok && deadline.Before(c.notBefore) {
		return fmt.Errorf("%w: Microsoft Graph needs a pause; try again in %v", ErrThrottled, pause.Truncate(time.Second)+time.Second)
	}
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// relative turns a nextLink into the form that a batch takes, leaving its
// query as it is.
func (c *client) relative(link string) (string, error) {
	if u, err := url.Parse(link); err == nil && origin(u) == origin(c.base) {
		if rest, ok := strings.CutPrefix(u.RequestURI(), c.base.EscapedPath()+"/"); ok {
			return "/" + strings.TrimLeft(rest, "/"), nil
		}
	}
	return "", fmt.Errorf("%w: the link to the next page leads outside %s, so it was not followed", mailfolders.ErrBadListing, c.base)
}

func origin(u *url.URL) string {
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), ":443")
}
