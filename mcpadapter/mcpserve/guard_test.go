package mcpserve

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestGuard(t *testing.T) {
	const good = "Bearer secret"
	for _, tt := range []struct {
		name, host, origin, authorization string
		anyIP                             bool
		want                              int
	}{
		{name: "loopback", host: "127.0.0.1:80", authorization: good, want: 200},
		{name: "IPv6 loopback", host: "[::1]:80", authorization: good, want: 200},
		{name: "known name in any case", host: "Proxy.Example", authorization: "bearer secret", want: 200},
		{name: "same origin", host: "localhost:80", origin: "http://localhost:80", authorization: good, want: 200},
		{name: "address beyond loopback", host: "192.0.2.1:80", authorization: good, anyIP: true, want: 200},
		{name: "address that it does not have", host: "192.0.2.1:80", authorization: good, want: 403},
		{name: "rebound name", host: "rebound.example:80", authorization: good, want: 403},
		{name: "rebound name beyond loopback", host: "rebound.example", authorization: good, anyIP: true, want: 403},
		{name: "name that starts like a known one", host: "localhost.rebound.example", authorization: good, want: 403},
		{name: "another site", host: "localhost:80", origin: "https://site.example", authorization: good, want: 403},
		{name: "another port", host: "localhost:80", origin: "http://localhost:81", authorization: good, want: 403},
		{name: "sandboxed page", host: "localhost:80", origin: "null", authorization: good, want: 403},
		{name: "no token", host: "localhost", want: 401},
		{name: "empty token", host: "localhost", authorization: "Bearer ", want: 401},
		{name: "part of the token", host: "localhost", authorization: "Bearer secre", want: 401},
		{name: "another scheme", host: "localhost", authorization: "Basic secret", want: 401},
	} {
		for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
			r := httptest.NewRequest(method, endpoint, nil)
			r.Host = tt.host
			r.Header.Set("Origin", tt.origin)
			r.Header.Set("Authorization", tt.authorization)
			w, reached := httptest.NewRecorder(), false
			g := guard{token: "secret", hosts: []string{"localhost", "proxy.example:443"}, anyIP: tt.anyIP}
			g.protect(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached = true })).ServeHTTP(w, r)
			if w.Code != tt.want || reached != (tt.want == 200) {
				t.Errorf("%s, %s: status %d, reached the server: %t; want %d", tt.name, method, w.Code, reached, tt.want)
			}
		}
	}
}

func TestTheTokenGivenInCodeWinsOverTheVariable(t *testing.T) {
	t.Setenv(tokenVariable, "of the variable")
	for want, options := range map[string][]Option{"of the variable": nil, "of the code": {WithToken("of the code\n")}} {
		listener, g, err := listen(t.Context(), ":0", newSettings(options))
		if err != nil {
			t.Fatal(err)
		}
		listener.Close()
		if g.token != want {
			t.Errorf("the token is %q, want %q", g.token, want)
		}
	}
}
