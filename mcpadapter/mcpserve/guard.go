package mcpserve

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// A guard admits only requests that carry the token and cannot have come from
// a web page.
type guard struct {
	token string
	hosts []string // names the server answers to
	anyIP bool     // whether it listens beyond loopback
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !g.knowsHost(r.Host):
			http.Error(w, "this server does not answer to that host name; it must be started with that name allowed (-allow-host)", http.StatusForbidden)
		case crossOrigin(r):
			http.Error(w, "requests from web pages are refused", http.StatusForbidden)
		case !g.hasToken(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, `send the header "Authorization: Bearer TOKEN", with `+tokenVariable+" or the token that the server printed at start", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost defeats DNS rebinding, which needs a name that someone else
// controls.
func (g guard) knowsHost(authority string) bool {
	host := hostname(authority)
	if ip, err := netip.ParseAddr(host); err == nil && (g.anyIP || ip.IsLoopback()) {
		return true
	}
	return slices.ContainsFunc(g.hosts, func(known string) bool {
		return strings.EqualFold(hostname(known), host)
	})
}

func hostname(authority string) string { return (&url.URL{Host: authority}).Hostname() }

// crossOrigin is stricter than http.CrossOriginProtection, which lets every
// GET through: here a GET opens a stream of the server's messages.
func crossOrigin(r *http.Request) bool {
	if r.Header.Get("Sec-Fetch-Site") == "cross-site" {
		return true
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	u, err := url.Parse(origin)
	return err != nil || !strings.EqualFold(u.Host, r.Host)
}

func (g guard) hasToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	// Digests have one length, so not even the token's length shows in the time taken.
	got, want := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(g.token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
