package smm

import (
	"context"
	"errors"
)

// ErrShowNotFound is a [Catalog]'s answer for IDs that it does not know.
var ErrShowNotFound = errors.New("show not found")

// A Catalog is a database of shows and their episodes, such as package tvmaze. It
// reports what its service said and holds no rule: a [ShowFinder] decides which show
// is meant, checks the text, and keeps the answers.
//
// Its methods must return once ctx is done. Package smmtest checks this contract.
type Catalog interface {
	// Credit names the source of the data, in a sentence to show beside it.
	Credit() string

	// Search returns the shows that a title may mean, the likeliest first. It includes
	// those that have the title as an alias. Finding none is no error.
	Search(ctx context.Context, title string) ([]CatalogShow, error)

	// Show returns the show that has one of these IDs, or [ErrShowNotFound].
	Show(ctx context.Context, ids IDs) (CatalogShow, error)

	// Aliases returns the other titles of a show that Search or Show gave.
	Aliases(ctx context.Context, show CatalogShow) ([]string, error)

	// Episodes returns its numbered episodes, announced ones too, in any order.
	// A season may be a year.
	Episodes(ctx context.Context, show CatalogShow) ([]Episode, error)
}

// A CatalogShow is one show in a [Catalog].
type CatalogShow struct {
	Title   string
	Year    int    // of its first episode; 0 if unknown
	Country string // an ISO 3166 code such as "GB"; "" if unknown
	IDs     IDs    // at least one, by which the catalogue finds it again
	Ended   bool
}

// A CatalogCache keeps a catalogue's answers between runs. Package sqlitestore's
// store is one. It must be safe for concurrent use.
type CatalogCache interface {
	// Cached returns what was last kept under key, or nil.
	Cached(ctx context.Context, key string) ([]byte, error)

	// Cache keeps an answer under key.
	Cache(ctx context.Context, key string, answer []byte) error
}
