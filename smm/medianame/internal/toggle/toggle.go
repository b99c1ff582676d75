// Package toggle switches one boolean term of the parser off while it runs. Only the
// copy of the parser that the mutate command builds calls it. It is not safe for
// concurrent use.
package toggle

// Terms gives each term's place and text. The instrumented parser sets it.
var Terms []string

// None is the number of no term.
const None = -1

// maxSteps is far more terms than any name evaluates, and ends a loop that has lost its exit.
const maxSteps = 1_000_000

var (
	off     = None
	steps   int
	decided []bool
)

// Term returns value, or neutral if the term is switched off. The neutral value leaves
// the decision to the other terms: true beside &&, and false anywhere else.
func Term(id int, neutral, value bool) bool {
	steps++
	if steps > maxSteps {
		panic("endless loop")
	}
	if value != neutral && decided != nil {
		decided[id] = true
	}
	if id == off {
		return neutral
	}
	return value
}

// Deciding runs f and reports for each term whether it ever differed from its neutral
// value. Switching any other off cannot change what f does.
func Deciding(f func()) []bool {
	steps, decided = 0, make([]bool, len(Terms))
	defer func() { decided = nil }()
	f()
	return decided
}

// Without runs f with one term switched off, and returns false if f panics or does not end.
func Without(id int, f func() bool) (result bool) {
	steps, off = 0, id
	defer func() {
		steps, off = 0, None
		if recover() != nil {
			result = false
		}
	}()
	return f()
}
