package mailfolders

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// sideBySide calls f on all inputs at once and returns the results in order.
func sideBySide[In, Out any](inputs []In, f func(In) Out) []Out {
	results := make([]Out, len(inputs))
	var wg sync.WaitGroup
	for i, in := range inputs {
		wg.Go(func() { results[i] = f(in) })
	}
	wg.Wait()
	return results
}

// lastWords is how long a source that has run out of time gets to say what it
// was waiting for.
const lastWords = 250 * time.Millisecond

// within calls a source with a time limit. It does not rely on the source to
// return, because a read of a dead network share cannot be interrupted.
func within[T any](parent context.Context, limit time.Duration, call func(context.Context) (T, error)) (T, error) {
	var zero T
	if err := parent.Err(); err != nil {
		return zero, err
	}
	if limit <= 0 {
		limit = DefaultTimeout
	}
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()

	type answer struct {
		value T
		err   error
	}
	done := make(chan answer, 1)
	go func() {
		// The caller cannot recover a panic on this goroutine, and one
		// account's must not end the program.
		defer func() {
			if r := recover(); r != nil {
				done <- answer{err: fmt.Errorf("the source crashed: %v", r)}
			}
		}()
		value, err := call(ctx)
		done <- answer{value, err}
	}()

	var a answer
	select {
	case a = <-done:
	case <-parent.Done():
		return zero, parent.Err()
	case <-time.After(limit + lastWords):
		a.err = context.DeadlineExceeded
	}
	if a.err != nil && ctx.Err() != nil {
		return zero, timedOut(limit, a.err)
	}
	return a.value, a.err
}
