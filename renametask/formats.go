package renametask

import "context"

// rememberFormats adds to c, the change to metadata that t's plan brings, what becomes
// of the formats that are remembered for its folders. It must not touch the disk.
func (s *Service) rememberFormats(_ context.Context, _ Task, _ *Plan, c Change) (Change, error) {
	return c, nil
}
