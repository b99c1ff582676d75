package graphauth

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"sync"
	"testing"
)

const (
	address  = "Nick@work.example"
	clientID = "00001111-aaaa-2222-bbbb-3333cccc4444"
)

// A standIn is Microsoft's sign-in service on loopback, for a public client.
// Every secret that it hands out starts with "s3cret".
type standIn struct {
	config    Config
	who       map[string]string // the ID token's claims
	expiresIn int
	pending   int // polls before the person has typed the device code
	// override, if set, answers in place of the token endpoint.
	override http.HandlerFunc

	mu        sync.Mutex
	asked     url.Values // the last request for a sign-in
	issued    int
	refreshed []string
}

func newStandIn(t *testing.T) *standIn {
	s := &standIn{who: map[string]string{"preferred_username": "nick@work.example"}, expiresIn: 3600}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /work.example/oauth2/v2.0/authorize", s.authorize)
	mux.HandleFunc("POST /work.example/oauth2/v2.0/devicecode", s.deviceCode)
	mux.HandleFunc("POST /work.example/oauth2/v2.0/token", s.token)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if r.FormValue("client_id") != clientID || r.Header.Get("Authorization") != "" {
			refuse(w, "invalid_client", "AADSTS700016: Application not found.")
			return
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.config = Config{Address: address, ClientID: clientID, Tenant: "work.example", Dir: filepath.Join(t.TempDir(), "tokens"), Authority: server.URL}
	return s
}

// account is as a newly started program has it.
func (s *standIn) account(t *testing.T) *Account {
	a, err := New(s.config)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func (s *standIn) authorize(w http.ResponseWriter, r *http.Request) {
	s.asked = r.Form
	back, err := url.Parse(r.FormValue("redirect_uri"))
	if err != nil || back.Scheme != "http" || back.Hostname() != "localhost" || back.Path != "" || r.FormValue("response_type") != "code" {
		refuse(w, "invalid_request", "AADSTS50011: The redirect URI does not match.")
		return
	}
	back.Path, back.RawQuery = "/", url.Values{"code": {"s3cret-code"}, "state": {r.FormValue("state")}}.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}

func (s *standIn) deviceCode(w http.ResponseWriter, r *http.Request) {
	s.asked = r.Form
	respond(w, http.StatusOK, map[string]any{
		"device_code": "s3cret-device", "user_code": "ABCD1234", "verification_uri": s.config.Authority + "/device",
		"expires_in": 900, "interval": 1,
	})
}

func (s *standIn) token(w http.ResponseWriter, r *http.Request) {
	if s.override != nil {
		s.override(w, r)
		return
	}
	valid := false
	switch r.FormValue("grant_type") {
	case "authorization_code":
		proof := sha256.Sum256([]byte(r.FormValue("code_verifier")))
		valid = r.FormValue("code") == "s3cret-code" && r.FormValue("redirect_uri") == s.asked.Get("redirect_uri") &&
			s.asked.Get("code_challenge_method") == "S256" && s.asked.Get("code_challenge") == base64.RawURLEncoding.EncodeToString(proof[:])
	case "urn:ietf:params:oauth:grant-type:device_code":
		if s.pending--; s.pending >= 0 {
			refuse(w, "authorization_pending", "AADSTS70016: Not yet.")
			return
		}
		valid = r.FormValue("device_code") == "s3cret-device"
	case "refresh_token":
		s.refreshed, valid = append(s.refreshed, r.FormValue("refresh_token")), true
	}
	if !valid {
		refuse(w, "invalid_grant", "AADSTS70000: The grant is not valid.")
		return
	}
	s.issued++
	claims, _ := json.Marshal(s.who)
	respond(w, http.StatusOK, map[string]any{
		"token_type": "Bearer", "expires_in": s.expiresIn,
		"access_token":  fmt.Sprint("s3cret-access-", s.issued),
		"refresh_token": fmt.Sprint("s3cret-refresh-", s.issued),
		"id_token":      "e30." + base64.RawURLEncoding.EncodeToString(claims) + ".c2ln",
	})
}

func refuse(w http.ResponseWriter, code, description string) {
	respond(w, http.StatusBadRequest, map[string]any{"error": code, "error_description": description + "\r\nTrace ID: 1"})
}

func respond(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have gone.
}
