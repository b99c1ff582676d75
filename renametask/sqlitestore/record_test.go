package sqlitestore

import (
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// fill gives every exported field, at any depth, a value of its own.
func fill(t testing.TB, v reflect.Value, next *int) {
	*next++
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1e9, int64(*next))))
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				fill(t, value, next)
			}
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(t, v.Index(0), next)
		fill(t, v.Index(1), next)
	case v.Kind() == reflect.String:
		v.SetString("\xff\x00" + string(rune('a'+*next)))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(-*next))
	case v.CanUint():
		v.SetUint(^uint64(*next))
	default:
		t.Fatalf("a record cannot hold a %v", v.Type())
	}
}

func filledRecord[T any](t testing.TB, fields func(*record, *T)) (v T, data []byte) {
	fill(t, reflect.ValueOf(&v).Elem(), new(int))
	return v, encode(&v, fields)
}

func comesBack[T any](t *testing.T, fields func(*record, *T)) {
	want, data := filledRecord(t, fields)
	var got T
	if err := decode(data, &got, fields); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("give each field of %T a number of its own (-want +got):\n%s", want, diff)
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	comesBack(t, taskFields)
	comesBack(t, entriesFields)
	comesBack(t, planFields)
	comesBack(t, metadataFields)
}

// Whatever passes the checksum is read without a panic, and then stored unchanged.
func FuzzRecord(f *testing.F) {
	_, plan := filledRecord(f, planFields)
	_, metadata := filledRecord(f, metadataFields)
	for _, data := range [][]byte{plan, metadata, plan[:len(plan)/2], {2, 0xfe, 0xff, 0xff, 0xff, 0x0f}} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		isStable[renametask.Plan](t, data, planFields)
		isStable[smm.Metadata](t, data, metadataFields)
	})
}

func isStable[T any](t *testing.T, data []byte, fields func(*record, *T)) {
	var first, second T
	if decode(seal(data[:len(data):len(data)]), &first, fields) != nil {
		return
	}
	stored := encode(&first, fields)
	if err := decode(stored, &second, fields); err != nil || string(encode(&second, fields)) != string(stored) {
		t.Errorf("%+v came back as %+v, %v", first, second, err)
	}
}
