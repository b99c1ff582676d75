package admission

import "fmt"

// The limits on one message. They fit the largest task, of 200,000 entries,
// with room to spare. Bytes alone are no limit on memory: decoded, each
// "{}" takes twenty times its length and each {"a":1} fifty times.
const (
	MaxMessage = 128 << 20
	maxObjects = 250_000
	maxValues  = 1_000_000
)

// A Shape measures JSON as it arrives, without decoding or checking it.
type Shape struct {
	Bytes int64

	objects  int64
	values   int64
	inString bool
	escaped  bool
}

// Add measures the next part of the text.
func (s *Shape) Add(part []byte) {
	s.Bytes += int64(len(part))
	for _, c := range part {
		switch {
		case s.escaped:
			s.escaped = false
		case s.inString:
			s.escaped = c == '\\'
			s.inString = c != '"'
		case c == '"':
			s.inString = true
		case c == '{':
			s.objects++
			s.values++
		case c == '[', c == ',':
			s.values++
		}
	}
}

// AddWhole measures another text, of its own.
func (s *Shape) AddWhole(text string) {
	s.inString, s.escaped = false, false
	s.Add([]byte(text))
}

// Check returns an error if the text so far is past a limit.
func (s *Shape) Check() error {
	const advice = "; send the work in several calls"
	switch {
	case s.Bytes > MaxMessage:
		return fmt.Errorf("the message is over %d MiB"+advice, MaxMessage>>20)
	case s.objects > maxObjects:
		return fmt.Errorf("the message holds over %d objects"+advice, maxObjects)
	case s.values > maxValues:
		return fmt.Errorf("the message holds over %d values"+advice, maxValues)
	}
	return nil
}

// Cost is about the memory that the text takes while it is decoded and used.
func (s *Shape) Cost() int64 {
	const copies, perObject, perValue = 4, 350, 50
	return copies*s.Bytes + perObject*s.objects + perValue*s.values
}
