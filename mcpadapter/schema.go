package mcpadapter

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/invopop/jsonschema"
)

// schemaOf returns the JSON Schema of a struct. It is flat, with no $schema,
// $defs or additionalProperties, each of which some clients reject. A field is
// required unless its json tag says omitempty.
func schemaOf(t reflect.Type) json.RawMessage {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true, AllowAdditionalProperties: true}
	schema := reflector.ReflectFromType(t)
	schema.Version = ""
	data, err := json.Marshal(schema)
	if err != nil {
		panic(fmt.Sprintf("mcpadapter: %v has no schema: %v", t, err))
	}
	return data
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
