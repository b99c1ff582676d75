package jsontext

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzArrayIsWhatEncodingJSONWrites(f *testing.F) {
	for _, odd := range []string{"", `"`, `\`, "\n", "\t", "\x00", "\x1f", "\x7f", "<&>", "é", "進撃", "\xe9", "\uFFFD", "\u2028", "\u2029", "🎬"} {
		for before := range 10 {
			f.Add(strings.Repeat("a", before)+odd+"Season 01/a.mkv"+odd, odd)
		}
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		var want strings.Builder
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode([]string{a, b}); err != nil {
			t.Fatal(err)
		}
		if got, _ := Array([]string{a, b}, 1<<30); got+"\n" != want.String() {
			t.Errorf("got %s, want %s", got, &want)
		}
	})
}
