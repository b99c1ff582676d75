package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

const (
	// batchSize is the most requests that Graph takes in one batch.
	batchSize = 20
	// maxResponse is several times a batch of full pages of the longest names.
	maxResponse = 32 << 20
)

type batchRequest struct {
	Requests []request `json:"requests"`
}

type request struct {
	ID     string `json:"id"`
	Method string `json:"method"`
	URL    string `json:"url"`
}

type batchResponse struct {
	Responses []reply `json:"responses"`
}

// A reply is Graph's answer to one request of a batch.
type reply struct {
	ID      string            `json:"id"`
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers"`
	Body    json.RawMessage   `json:"body"`

	// token is the one that it answers, to be kept out of errors.
	token string
	// wholeBatch says that it answers the batch, and not one request in it.
	wholeBatch bool
}

// errNetwork marks a request that got no whole answer.
var errNetwork = errors.New("cannot reach Microsoft Graph")

// post sends one batch, and returns a reply for each link, in their order. If
// the batch as a whole is refused, that refusal is every link's reply.
func (c *client) post(ctx context.Context, token string, links []string) ([]reply, error) {
	var batch batchRequest
	for i, link := range links {
		batch.Requests = append(batch.Requests, request{ID: strconv.Itoa(i), Method: http.MethodGet, URL: link})
	}
	whole, err := c.exchange(ctx, token, batch)
	if err != nil {
		return nil, err
	}
	replies := make([]reply, len(links))
	if whole.Status != http.StatusOK {
		for i := range replies {
			replies[i] = whole
		}
		return replies, nil
	}

	var answer batchResponse
	if err := whole.decode(&answer); err != nil {
		return nil, err
	}
	for _, r := range answer.Responses {
		if i, err := strconv.Atoi(r.ID); err == nil && i >= 0 && i < len(replies) {
			r.token = token
			replies[i] = r
		}
	}
	for _, r := range replies {
		if r.Status == 0 {
			return nil, fmt.Errorf("%w: Microsoft Graph left a request unanswered; try again", mailfolders.ErrBadListing)
		}
	}
	return replies, nil
}

func (c *client) exchange(ctx context.Context, token string, batch batchRequest) (reply, error) {
	body, err := json.Marshal(batch)
	if err != nil {
		return reply{}, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base.String()+"/$batch", bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")

	// A transport, unlike an http.Client, follows no redirects.
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return reply{}, fmt.Errorf("%w: %w; check the network", errNetwork, err)
	}
	defer resp.Body.Close()
	body, err = io.ReadAll(io.LimitReader(resp.Body, maxResponse+1))
	if err != nil {
		return reply{}, fmt.Errorf("%w: %w; check the network", errNetwork, err)
	}
	if len(body) > maxResponse {
		return reply{}, fmt.Errorf("%w: Microsoft Graph sent an answer of more than %d MiB", mailfolders.ErrBadListing, maxResponse>>20)
	}
	headers := map[string]string{retryAfter: resp.Header.Get(retryAfter)}
	return reply{Status: resp.StatusCode, Headers: headers, Body: body, token: token, wholeBatch: true}, nil
}

// decode reads a successful reply into v, or says why the request failed.
func (r reply) decode(v any) error {
	if r.Status != http.StatusOK {
		return r.failure()
	}
	if json.Unmarshal(r.Body, v) != nil {
		return fmt.Errorf("%w: the answer is not Microsoft Graph's JSON; a proxy or a network's sign-in page may be in the way", mailfolders.ErrBadListing)
	}
	return nil
}

// concernsOneFolder reports a failure after which other folders are still worth
// asking for.
func (r reply) concernsOneFolder() bool {
	switch r.Status {
	case http.StatusOK, http.StatusUnauthorized, http.StatusTooManyRequests:
		return false
	}
	return !r.wholeBatch
}

// cause returns the code and the message of a failed reply, if it has them.
func (r reply) cause() (code, message string) {
	var body struct {
		Error struct{ Code, Message string }
	}
	if json.Unmarshal(r.Body, &body) != nil {
		return "", ""
	}
	return body.Error.Code, body.Error.Message
}

// said quotes a failed reply for an error, without the token.
func (r reply) said() string {
	code, message := r.cause()
	if code == "" {
		return fmt.Sprint("status ", r.Status)
	}
	return fmt.Sprintf("status %d, %.300q", r.Status, strings.ReplaceAll(code+": "+message, r.token, "…"))
}

func (r reply) failure() error {
	code, _ := r.cause()
	said := r.said()
	switch {
	case code == "MailboxNotEnabledForRESTAPI":
		return fmt.Errorf("%w (%s); for one on your organisation's own servers, use IMAP", ErrNoMailbox, said)
	case r.Status == http.StatusUnauthorized:
		return fmt.Errorf("%w: %w (%s); %w", mailfolders.ErrCredentials, ErrTokenRefused, said, mailfolders.ErrSignInNeeded)
	case r.Status == http.StatusForbidden:
		return fmt.Errorf("%w: Microsoft Graph denied access (%s); the app needs consent for Mail.ReadBasic", mailfolders.ErrCredentials, said)
	case r.Status == http.StatusTooManyRequests:
		return fmt.Errorf("%w: Microsoft Graph keeps refusing (%s); try again in a few minutes", ErrThrottled, said)
	case r.Status/100 == 3:
		return fmt.Errorf("the answer was a redirect (%s), which is not followed, to keep the token safe; check for a proxy", said)
	}
	return fmt.Errorf("a request to Microsoft Graph failed (%s); try again later", said)
}
