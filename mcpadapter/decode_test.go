package mcpadapter

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	Name  string `json:"name"`
	Title label  `json:"title,omitempty"`
	Flag  *bool  `json:"flag,omitempty"`
	Count int    `json:"count,omitempty"`
	Items []item `json:"items,omitempty"`
}

type item struct {
	N int `json:"n"`
}

var goodArguments = []struct {
	json string
	want sample
}{
	{`{"name":"a","title":null,"flag":null,"count":null,"items":null}`, sample{Name: "a"}},
	{`{"name":"a","flag":false,"count":3.0}`, sample{Name: "a", Flag: new(false), Count: 3}},
	{`{"name":"true","flag":"false","count":"12"}`, sample{Name: "true", Flag: new(false), Count: 12}},
	{`{"name":"a","flag":"True","title":1923}`, sample{Name: "a", Flag: new(true), Title: "1923"}},
	{`{"name":"a","items":[{"n":0},{"n":"2"}]}`, sample{Name: "a", Items: []item{{0}, {2}}}},
	{`{"name":"[]","items":"[{\"n\":1}]"}`, sample{Name: "[]", Items: []item{{1}}}},
}

var badArguments = []struct{ json, want string }{
	{`null`, `name is missing, and is required`},
	{`{"name":null}`, `name is missing, and is required`},
	{`{"name":""}`, `name is empty, and is required`},
	{`{"name":7}`, `name must be a string, not 7`},
	{`{"Name":"a"}`, `the argument object has the unknown name "Name"; the known ones are name, title, flag, count, items`},
	{`{"name":"a","flag":"yes"}`, `flag must be true or false, not "yes"`},
	{`{"name":"a","flag":1}`, `flag must be true or false, not 1`},
	{`{"name":"a","count":1.5}`, `count must be a whole number, not 1.5`},
	{`{"name":"a","count":1e30}`, `count must be a whole number, not 1e+30`},
	{`{"name":"a","items":{}}`, `items must be an array, not an object`},
	{`{"name":"a","items":[{"n":1},null]}`, `items[1] must be an object, not null`},
	{`{"name":"a","items":[{"n":1},{}]}`, `items[1].n is missing, and is required`},
	{`{"name":"a","items":[{"m":1}]}`, `items[0] has the unknown name "m"; the known ones are n`},
	{`["a"]`, `the argument object must be an object, not an array`},
	{`{`, `the argument object must be an object, not something other than JSON`},
}

func TestDecodeReadsWhatModelsSend(t *testing.T) {
	for _, tt := range goodArguments {
		got, err := decode[sample](t.Context(), json.RawMessage(tt.json))
		if diff := cmp.Diff(tt.want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v (-want +got):\n%s", tt.json, err, diff)
		}
	}
}

func TestDecodeReadsGoValues(t *testing.T) {
	got, err := decode[sample](t.Context(), map[string]any{"name": "a", "count": int64(2), "items": []map[string]int{{"n": 1}}})
	if diff := cmp.Diff(sample{Name: "a", Count: 2, Items: []item{{1}}}, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	for _, tt := range badArguments {
		if _, err := decode[sample](t.Context(), json.RawMessage(tt.json)); err == nil || err.Error() != "invalid input: "+tt.want {
			t.Errorf("%s: got %v, want %s", tt.json, err, tt.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, tt := range goodArguments {
		f.Add([]byte(tt.json))
	}
	for _, tt := range badArguments {
		f.Add([]byte(tt.json))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := decode[sample](t.Context(), json.RawMessage(data))
		if err != nil {
			if text := err.Error(); !strings.HasPrefix(text, "invalid input: ") || len(text) > 1000 || strings.ContainsAny(text, "\n\x1b") {
				t.Fatalf("not a short, printable invalid input: %q", text)
			}
			return
		}
		if got.Name == "" {
			t.Fatal("a required argument is empty")
		}
		// Whatever was accepted means the same when it is spelt strictly.
		strict, _ := json.Marshal(got)
		again, err := decode[sample](t.Context(), json.RawMessage(strict))
		if twice, _ := json.Marshal(again); err != nil || string(twice) != string(strict) {
			t.Fatalf("%s became %s (%v)", strict, twice, err)
		}
	})
}
