package mcpadapter

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/invopop/jsonschema"
)

// schemaOf returns the JSON Schema of a struct. It is flat, with no $schema,
// $defs or additionalProperties, each of which some clients reject. A field is
// required unless its json tag says omitempty.
func schemaOf(t reflect.Type, withheld ...string) json.RawMessage {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true, AllowAdditionalProperties: true}
	schema := reflector.ReflectFromType(t)
	schema.Version = ""
	dropMentions(schema, withheld)
	data, err := json.Marshal(schema)
	if err != nil {
		panic(fmt.Sprintf("mcpadapter: %v has no schema: %v", t, err))
	}
	return data
}

func dropMentions(schema *jsonschema.Schema, tools []string) {
	if schema == nil || len(tools) == 0 {
		return
	}
	schema.Description = withoutMentions(schema.Description, tools)
	dropMentions(schema.Items, tools)
	if schema.Properties != nil {
		for _, property := range schema.Properties.FromOldest() {
			dropMentions(property, tools)
		}
	}
}

// withoutMentions drops the sentences that name one of the tools, so a description keeps
// each such name to a sentence that it can spare. "folders" is a word, and names no tool.
func withoutMentions(description string, tools []string) string {
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' }
	isTool := func(word string) bool { return word != "folders" && slices.Contains(tools, word) }
	kept := slices.DeleteFunc(strings.SplitAfter(description, ". "), func(sentence string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(sentence, endsWord), isTool)
	})
	return strings.TrimSpace(strings.Join(kept, ""))
}

// convert maps a list. The result is never nil, which would be sent as null
// and fail a client's check against the schema.
func convert[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}
