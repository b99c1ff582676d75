package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

// A label is text that may well look like a number, such as the title 1923 or
// a database ID, so a number is accepted for it. For a path it is not.
type label string

// decode reads a call's arguments into a struct, as its schema describes it.
func decode[In any](ctx context.Context, arguments any) (In, error) {
	var in In
	arguments = asJSON(arguments)
	if arguments == nil {
		arguments = map[string]any{}
	}
	if err := admitStrings(ctx, arguments); err != nil {
		return in, err
	}
	if bad := assign(reflect.ValueOf(&in).Elem(), arguments); bad != nil {
		return in, bad
	}
	return in, nil
}

// admitStrings holds arguments that come as strings of JSON to the limits and the
// budget of a message. The transport has seen them only as strings.
func admitStrings(ctx context.Context, arguments any) error {
	var shape admission.Shape
	measureStrings(&shape, arguments)
	if err := shape.Check(); err != nil {
		return fmt.Errorf("invalid input: %w", err)
	}
	if ticket := admission.From(ctx); ticket != nil && shape.Cost() > admission.Small {
		// Earlier calls may need the memory, so they go first.
		if err := ticket.Turn.AwaitAll(ctx); err != nil {
			return err
		}
		return ticket.Use(ctx, shape.Cost())
	}
	return nil
}

func measureStrings(shape *admission.Shape, value any) {
	switch value := value.(type) {
	case string:
		// Names such as "[Group] Show - 01.mkv" start like JSON, but do not end like it.
		text := strings.TrimSpace(value)
		if strings.HasSuffix(text, "]") || strings.HasSuffix(text, "}") {
			shape.AddWhole(text)
		}
	case []any:
		for _, item := range value {
			measureStrings(shape, item)
		}
	case map[string]any:
		for _, member := range value {
			measureStrings(shape, member)
		}
	}
}

// asJSON returns value as encoding/json would have decoded it. What came over
// a transport is so already, but a caller in the same process may pass any Go
// value. One that is not JSON is returned as it is.
func asJSON(value any) any {
	switch value.(type) {
	case nil, string, bool, float64, []any, map[string]any:
		return value
	}
	var decoded any
	if data, err := json.Marshal(value); err != nil || json.Unmarshal(data, &decoded) != nil {
		return value
	}
	return decoded
}

// An argumentError says what is wrong with one value. Its place is filled in
// on the way out, so that good arguments cost nothing.
type argumentError struct {
	place   string // such as ".renames[3].to"
	problem string
}

func (e *argumentError) Error() string {
	place := strings.TrimPrefix(e.place, ".")
	if place == "" {
		place = "the argument object"
	}
	return "invalid input: " + place + " " + e.problem
}

func (e *argumentError) within(place string) *argumentError {
	e.place = place + e.place
	return e
}

func mustBe(want string, got any) *argumentError {
	var was string
	switch got := got.(type) {
	case nil:
		was = "null"
	case string:
		was = fmt.Sprintf("%.60q", got)
	case []any:
		was = "an array"
	case map[string]any:
		was = "an object"
	case bool, float64:
		was = fmt.Sprint(got)
	default:
		was = "something other than JSON"
	}
	return &argumentError{problem: "must be " + want + ", not " + was}
}

// assign stores a decoded JSON value in dst.
func assign(dst reflect.Value, value any) *argumentError {
	switch dst.Kind() {
	case reflect.Pointer:
		dst.Set(reflect.New(dst.Type().Elem()))
		return assign(dst.Elem(), value)
	case reflect.String:
		text, ok := value.(string)
		if n, isNumber := value.(float64); isNumber && dst.Type() == reflect.TypeFor[label]() {
			text, ok = strconv.FormatFloat(n, 'f', -1, 64), true
		}
		if !ok {
			return mustBe("a string", value)
		}
		dst.SetString(text)
	case reflect.Bool:
		if text, ok := value.(string); ok && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
			value = strings.EqualFold(text, "true")
		}
		b, ok := value.(bool)
		if !ok {
			return mustBe("true or false", value)
		}
		dst.SetBool(b)
	case reflect.Int:
		n, ok := wholeNumber(value)
		if !ok {
			return mustBe("a whole number", value)
		}
		dst.SetInt(n)
	case reflect.Slice:
		return assignList(dst, value)
	case reflect.Struct:
		return assignObject(dst, value)
	default:
		panic("mcpadapter: an argument cannot be a " + dst.Type().String())
	}
	return nil
}

func wholeNumber(value any) (int64, bool) {
	switch value := value.(type) {
	case float64:
		return int64(value), value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32
	case string:
		n, err := strconv.ParseInt(value, 10, 32)
		return n, err == nil
	}
	return 0, false
}

// composite returns value as an array or an object. Models sometimes send one
// as a string of JSON.
func composite[T []any | map[string]any](value any) (T, bool) {
	if text, ok := value.(string); ok {
		var inner T
		err := json.Unmarshal([]byte(text), &inner)
		return inner, err == nil && inner != nil
	}
	inner, ok := value.(T)
	return inner, ok
}

func assignList(dst reflect.Value, value any) *argumentError {
	items, ok := composite[[]any](value)
	if !ok {
		return mustBe("an array", value)
	}
	dst.Set(reflect.MakeSlice(dst.Type(), len(items), len(items)))
	for i, item := range items {
		if bad := assign(dst.Index(i), asJSON(item)); bad != nil {
			return bad.within(fmt.Sprintf("[%d]", i))
		}
	}
	return nil
}

func assignObject(dst reflect.Value, value any) *argumentError {
	members, ok := composite[map[string]any](value)
	if !ok {
		return mustBe("an object", value)
	}
	fields := fieldsOf(dst.Type())
	// Unknown names come first: a misspelt one explains a missing one.
	if bad := checkNames(members, fields); bad != nil {
		return bad
	}
	for _, f := range fields {
		var bad *argumentError
		switch member := asJSON(members[f.name]); {
		case member == nil && f.required:
			bad = &argumentError{problem: "is missing, and is required"}
		case member == "" && f.required:
			bad = &argumentError{problem: "is empty, and is required"}
		case member != nil:
			bad = assign(dst.FieldByIndex(f.index), member)
		}
		if bad != nil {
			return bad.within("." + f.name)
		}
	}
	return nil
}

func checkNames(members map[string]any, fields []field) *argumentError {
	matched := 0
	for _, f := range fields {
		if _, ok := members[f.name]; ok {
			matched++
		}
	}
	if matched == len(members) {
		return nil
	}
	known := convert(fields, func(f field) string { return f.name })
	unknown := slices.DeleteFunc(slices.Collect(maps.Keys(members)), func(name string) bool { return slices.Contains(known, name) })
	advice := "this tool takes no arguments"
	if len(known) > 0 {
		advice = "the known ones are " + strings.Join(known, ", ")
	}
	return &argumentError{problem: fmt.Sprintf("has the unknown name %.60q; %s", slices.Min(unknown), advice)}
}

type field struct {
	name     string
	index    []int
	required bool
}

var fieldCache sync.Map // reflect.Type to []field

func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			fields = append(fields, field{name, f.Index, options == ""})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
