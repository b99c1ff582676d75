package tvmaze

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/folderkit/folderkit/smm"
)

const (
	userAgent = "folderkit (https://github.com/folderkit/folderkit)"

	// maxAnswer holds some 30,000 episodes, at about 1 KB each.
	maxAnswer = 32 << 20

	attemptTimeout = 15 * time.Second
	maxRedirects   = 3

	// TVmaze counts calls over ten seconds, which the waits of 1, 2, 4 and 8 outlast.
	firstWait   = time.Second
	maxAttempts = 5
	longestWait = 15 * time.Second
)

func newClient() *http.Client {
	return &http.Client{
		Timeout: attemptTimeout,
		// TVmaze may block an address that keeps more than one idle connection.
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxConnsPerHost: 1, MaxIdleConns: 1, IdleConnTimeout: 30 * time.Second},
		// A lookup by ID is answered with a redirect to the show.
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects || next.URL.Host != via[0].URL.Host {
				return errors.New("it redirects to another host, or in a circle")
			}
			next.URL.Scheme = via[0].URL.Scheme // its links have been http, whatever was asked
			return nil
		},
	}
}

// get asks for one answer, and waits when it is told that it asks too often.
func get[T any](ctx context.Context, c *Catalog, query url.Values, path ...string) (answer T, err error) {
	address := c.base.JoinPath(path...)
	address.RawQuery = query.Encode()
	for attempt := range maxAttempts {
		response, err := c.fetch(ctx, address)
		if err != nil {
			return answer, err
		}
		switch response.status {
		case http.StatusOK:
			if err := json.Unmarshal(response.body, &answer); err != nil {
				return *new(T), errors.New("TVmaze's answer is not the JSON that was expected; check its address, and any proxy")
			}
			return answer, nil
		case http.StatusNotFound:
			return answer, fmt.Errorf("TVmaze answered 404: %w", smm.ErrShowNotFound)
		case http.StatusTooManyRequests:
		default:
			return answer, fmt.Errorf("TVmaze answered %d; try again later", response.status)
		}
		wait := firstWait << attempt
		if seconds, err := strconv.ParseUint(response.retryAfter, 10, 31); err == nil {
			wait = time.Duration(seconds) * time.Second
		}
		if wait > longestWait || attempt == maxAttempts-1 {
			break
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
	return answer, errors.New("TVmaze answered 429, too many requests; try again in a minute")
}

type reply struct {
	status     int
	retryAfter string
	body       []byte
}

// fetch reads an answer whole, so that its connection serves the next.
func (c *Catalog) fetch(ctx context.Context, address *url.URL) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "application/json")
	response, err := c.client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// Without the address, every show's failure reads the same and is told once.
		return reply{}, fmt.Errorf("TVmaze cannot be reached; check the connection: %w", failure.Err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	switch {
	case err != nil:
		return reply{}, fmt.Errorf("TVmaze's answer broke off; try again: %w", err)
	case len(body) > maxAnswer:
		return reply{}, fmt.Errorf("TVmaze's answer is over the limit of %d MiB", maxAnswer>>20)
	}
	return reply{response.StatusCode, response.Header.Get("Retry-After"), body}, nil
}
