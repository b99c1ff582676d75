package sqlitestore

import (
	"database/sql"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"time"
)

// A record is the stored form of a struct: its fields in rising order, each as its
// number and its value, and then a zero. Fields with a zero value are left out.
// Numbers are varints, and a text or a list starts with its length.
//
// One function a type lists its fields, and serves for both writing and reading. So
// the numbers in those functions are the format, and Go's names are free to change.
type record struct {
	reading bool
	out     []byte
	in      string // what is left to read; texts are cut from it, not copied
	err     error

	last [2]string // the paths that the next may repeat the start of
}

// encode returns v's record, with a checksum.
func encode[T any](v *T, fields func(*record, *T)) []byte {
	r := &record{}
	whole(fields)(r, v)
	return seal(r.out)
}

// decode reads what encode wrote.
func decode[T any](data []byte, v *T, fields func(*record, *T)) error {
	data, err := unseal(data)
	if err != nil {
		return err
	}
	r := &record{reading: true, in: string(data)}
	whole(fields)(r, v)
	return r.err
}

// decodeRow is decode for rows of one column.
func decodeRow[T any](fields func(*record, *T)) func(*sql.Rows) (T, error) {
	return func(rows *sql.Rows) (v T, err error) {
		var data sql.RawBytes
		if err := rows.Scan(&data); err != nil {
			return v, err
		}
		err = decode(data, &v, fields)
		return v, err
	}
}

type integer interface {
	~int | ~int64 | ~uint8 | ~uint32 | ~uint64
}

func number[T integer](r *record, field byte, v *T) {
	if r.has(field, *v != 0) {
		numberValue(r, v)
	}
}

func text[T ~string](r *record, field byte, v *T) {
	if r.has(field, *v != "") {
		textValue(r, v)
	}
}

// path is text for one of a long run of paths. It is stored as how much of the last path
// in the same slot it starts with, and then the rest.
func path(r *record, field byte, v *string, slot int) {
	if !r.has(field, *v != "") {
		return
	}
	last, shared := r.last[slot], 0
	for shared < min(len(last), len(*v)) && last[shared] == (*v)[shared] {
		shared++
	}
	rest := (*v)[shared:]
	numberValue(r, &shared)
	textValue(r, &rest)
	if r.reading && (shared < 0 || shared > len(last)) {
		r.fail()
	} else if r.reading {
		*v = last[:shared] + rest
	}
	r.last[slot] = *v
}

func yesNo(r *record, field byte, v *bool) {
	if r.has(field, *v) && r.reading {
		*v = true
	}
}

func moment(r *record, field byte, v *time.Time) {
	if !r.has(field, !v.IsZero()) {
		return
	}
	nanoseconds := v.UnixNano()
	numberValue(r, &nanoseconds)
	if r.reading {
		*v = time.Unix(0, nanoseconds)
	}
}

// nested is a field that is a struct.
func nested[T any](r *record, field byte, v *T, fields func(*record, *T)) {
	if r.has(field, true) {
		fields(r, v)
		r.end()
	}
}

// list is a field that is a slice. item is numberValue, textValue or the result of whole.
func list[T any](r *record, field byte, v *[]T, item func(*record, *T)) {
	if !r.has(field, len(*v) > 0) {
		return
	}
	if n := r.length(len(*v)); r.reading {
		*v = make([]T, n)
	}
	start := len(r.out)
	for i := range *v {
		if !r.reading && len(r.out) > cap(r.out)-1024 && i > 100 {
			// Growing by steps would copy a long list many times over.
			r.out = slices.Grow(r.out, (len(r.out)-start)/i*(len(*v)-i)+1024)
		}
		item(r, &(*v)[i])
	}
}

// whole turns a struct's fields into a value.
func whole[T any](fields func(*record, *T)) func(*record, *T) {
	return func(r *record, v *T) {
		fields(r, v)
		r.end()
	}
}

func numberValue[T integer](r *record, v *T) {
	if !r.reading {
		r.out = binary.AppendVarint(r.out, int64(*v))
		return
	}
	n, size := binary.Varint([]byte(r.in[:min(len(r.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.fail()
		return
	}
	*v, r.in = T(n), r.in[size:]
}

func textValue[T ~string](r *record, v *T) {
	n := r.length(len(*v))
	if r.reading {
		*v, r.in = T(r.in[:n]), r.in[n:]
	} else {
		r.out = append(r.out, *v...)
	}
}

// length writes n, or reads a length that what is left could hold.
func (r *record) length(n int) int {
	numberValue(r, &n)
	if r.reading && (n < 0 || n > len(r.in)) {
		r.fail()
		return 0
	}
	return n
}

// has writes a field's number if the field is set, or reads past it if it comes next.
func (r *record) has(field byte, set bool) bool {
	if !r.reading {
		if set {
			r.out = append(r.out, field)
		}
		return set
	}
	if r.in == "" || r.in[0] != field {
		return false
	}
	r.in = r.in[1:]
	return true
}

func (r *record) end() {
	if !r.has(0, true) {
		r.fail()
	}
}

func (r *record) fail() {
	r.in, r.err = "", damage("a record is cut short, or has a field that its format lacks")
}

func seal(data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func unseal(data []byte) ([]byte, error) {
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, damage("a record does not match its checksum")
	}
	return data[:end], nil
}
