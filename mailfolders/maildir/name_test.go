package maildir

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

// EncodeName writes modified UTF-7 as Courier does, for the tests of both packages.
func EncodeName(name string) string {
	var b strings.Builder
	var run []byte
	flush := func() {
		if len(run) > 0 {
			b.WriteString("&" + strings.ReplaceAll(base64.RawStdEncoding.EncodeToString(run), "/", ",") + "-")
		}
		run = nil
	}
	for _, r := range name {
		if r >= ' ' && r <= '~' && r != '.' && r != '/' {
			flush()
			b.WriteString(strings.ReplaceAll(string(r), "&", "&-"))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			run = binary.BigEndian.AppendUint16(run, unit)
		}
	}
	flush()
	return b.String()
}

func TestDecodeName(t *testing.T) {
	for onDisk, want := range map[string]string{
		"Entw&APw-rfe":  "Entwürfe",
		"&U9dP4Xux-":    "受信箱",
		"R&-D":          "R&D",
		"&2D3c7A- Post": "📬 Post",
		"v1&AC4-2":      "v1.2",
	} {
		if got := decodeName(onDisk); got != want {
			t.Errorf("decodeName(%q) = %q, want %q", onDisk, got, want)
		}
	}
	for _, raw := range []string{"R&D", "Q&A-list", "R&Dev-Team", "Tom & Jerry - 2019", "Entwürfe &-", "&AEE-", "&2D0-", "Entw\xfcrfe&"} {
		if got := decodeName(raw); got != raw {
			t.Errorf("decodeName(%q) = %q, want it unchanged", raw, got)
		}
	}
}

func FuzzDecodeName(f *testing.F) {
	f.Add("R&D/受信箱.📬")
	f.Add("&2D0-&")
	f.Fuzz(func(t *testing.T, name string) {
		if got := decodeName(name); utf8.ValidString(name) && !utf8.ValidString(got) {
			t.Fatalf("decodeName(%q) = %q", name, got)
		}
		if got := decodeName(EncodeName(name)); got != name && !strings.ContainsRune(name, utf8.RuneError) {
			t.Fatalf("%q came back as %q", name, got)
		}
	})
}

func TestSeen(t *testing.T) {
	for name, want := range map[string]bool{
		"1.host":               false,
		"1.host:2,":            false,
		"1.host:2,S":           true,
		"1.host,U=7:2,FRST":    true,
		"1.host;2,S":           true,
		"1.host!2,S":           true,
		"1.host,S=123":         false,
		"1.host,W=12,S=123":    false,
		"1.host,S=123:2,F":     false,
		"1.host:2,F,S=123":     false,
		"1.host:2,s":           false,
		"1.SERVER:2,T":         false,
		"1.host:2,S.again:2,F": false,
		"S":                    false,
	} {
		if got := seen(name); got != want {
			t.Errorf("seen(%q) = %v, want %v", name, got, want)
		}
	}
}
