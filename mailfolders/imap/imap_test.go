package imap

import (
	"strings"
	"testing"
)

func TestNew(t *testing.T) {
	for _, tt := range []struct {
		server   string
		security Security
		want     string // the address to dial, or a part of the error
	}{
		{"imap.example", "", "imap.example:993"},
		{"imap.example", StartTLS, "imap.example:143"},
		{"imap.example:1993", "", "imap.example:1993"},
		{"LocalHost:1143", NoTLS, "LocalHost:1143"},
		{"[::1]", NoTLS, "[::1]:143"},
		{"imap.example", NoTLS, "only for a server on this machine"},
		{"127.0.0.1.example", NoTLS, "only for a server on this machine"},
		{"192.0.2.1:143", NoTLS, "only for a server on this machine"},
		{"imap.example", "ssl", "unknown TLS mode"},
		{"", "", "a host and a port"},
		{"imaps://imap.example", "", "a host and a port"},
		{"imap.example:99999", "", "a host and a port"},
	} {
		s, err := New(Config{Address: address, Server: tt.server, Security: tt.security})
		if err != nil && !strings.Contains(err.Error(), tt.want) || err == nil && s.config.Server != tt.want {
			t.Errorf("New(%q, %q) = %+v, %v; want %q", tt.server, tt.security, s, err, tt.want)
		}
	}
	if _, err := New(Config{Address: address, Server: "imap.example", Password: fixed("a"), Token: fixed("b")}); err == nil {
		t.Error("a password and a token were both accepted")
	}
}

func TestPlainTextStaysOnThisMachine(t *testing.T) {
	if refuseRemote("tcp", "192.0.2.1:143", nil) == nil || refuseRemote("tcp", "127.0.0.1:143", nil) != nil {
		t.Error("want only loopback to be allowed")
	}
}
