package utf7

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for onDisk, want := range map[string]string{
		"Entw&APw-rfe":  "Entwürfe",
		"&U9dP4Xux-":    "受信箱",
		"R&-D":          "R&D",
		"&2D3c7A- Post": "📬 Post",
		"v1&AC4-2":      "v1.2",
	} {
		if got := Decode(onDisk); got != want {
			t.Errorf("Decode(%q) = %q, want %q", onDisk, got, want)
		}
	}
	for _, raw := range []string{"R&D", "Q&A-list", "R&Dev-Team", "Tom & Jerry - 2019", "Entwürfe &-", "&AEE-", "&2D0-", "Entw\xfcrfe&"} {
		if got := Decode(raw); got != raw {
			t.Errorf("Decode(%q) = %q, want it unchanged", raw, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("R&D/受信箱.📬")
	f.Add("&2D0-&")
	f.Fuzz(func(t *testing.T, name string) {
		if got := Decode(name); utf8.ValidString(name) && !utf8.ValidString(got) {
			t.Fatalf("Decode(%q) = %q", name, got)
		}
		if got := Decode(Encode(name, "./")); got != name && !strings.ContainsRune(name, utf8.RuneError) {
			t.Fatalf("%q came back as %q", name, got)
		}
	})
}
