package mcpadapter

import (
	"log/slog"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
)

// An Option changes how a set of tools is added.
type Option func(*settings)

type settings struct {
	log      *slog.Logger
	readOnly bool
	without  []string
	naming   smm.Naming
	settle   time.Duration
	confirm  *confirmer

	offered map[string]bool // whether the server was given each tool
}

func newSettings(options []Option) *settings {
	s := &settings{log: slog.New(slog.DiscardHandler), settle: smm.DefaultSettle, offered: map[string]bool{}}
	for _, apply := range options {
		apply(s)
	}
	return s
}

// Without leaves out the named tools, and what the others' descriptions and errors
// say of them. It panics on a name that neither set has, since a typing error would
// otherwise offer a tool that the host meant to withhold.
func Without(names ...string) Option {
	known := slices.Concat(mediaTools{}.all(), mailTools{}.all())
	for _, name := range names {
		if !slices.ContainsFunc(known, func(t tool) bool { return t.name == name }) {
			panic("mcpadapter.Without: there is no tool " + name)
		}
	}
	return func(s *settings) { s.without = append(s.without, names...) }
}

// ReadOnly leaves out every tool that changes anything, on disk or in the store.
func ReadOnly() Option {
	return func(s *settings) { s.readOnly = true }
}

// WithLogger logs panics, with their stacks. Nothing is logged by default.
func WithLogger(log *slog.Logger) Option {
	return func(s *settings) { s.log = log }
}
