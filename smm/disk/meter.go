package disk

import "context"

type meterKey struct{}

// WithMeter returns a context under which each reading of a folder, by a [View] or a
// listing, reports how many entries it gave. A server uses it to notice that a call is
// large. The work waits for report, which may be called from any goroutine. An error
// from it cancels the context, with that error as the cause.
func WithMeter(ctx context.Context, report func(entries int) error) context.Context {
	// A failed reading alone would be taken for an unreadable folder, and skipped.
	ctx, cancel := context.WithCancelCause(ctx)
	return context.WithValue(ctx, meterKey{}, func(entries int) error {
		err := report(entries)
		if err != nil {
			cancel(err)
		}
		return err
	})
}

// ReadDir reads a folder unless ctx is done, and reports to ctx's meter.
func ReadDir(ctx context.Context, fsys FS, dir string) ([]Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	entries, err := fsys.ReadDir(dir)
	if report, ok := ctx.Value(meterKey{}).(func(int) error); ok && err == nil {
		if err := report(len(entries)); err != nil {
			return nil, err
		}
	}
	return entries, err
}
