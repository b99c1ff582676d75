package state

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/tvmaze"
)

// CatalogFlag adds -catalog to flags. Its value is "" for none.
func CatalogFlag(flags *flag.FlagSet) *string {
	return flags.String("catalog", "", "look shows up in the catalogue of this `name`: tvmaze. It is sent each show's title or ID (default: nothing leaves this machine)")
}

// OpenCatalog returns the finder for the catalogue that -catalog names, or nil for none.
func OpenCatalog(name string, cache smm.CatalogCache) (*smm.ShowFinder, error) {
	if name == "" {
		return nil, nil
	}
	if !strings.EqualFold(name, "tvmaze") {
		return nil, fmt.Errorf("%w: %s: the one catalogue is tvmaze; give -catalog tvmaze", smm.ErrInvalidInput, smm.Quote(name))
	}
	catalog, err := tvmaze.New(os.Getenv("FOLDERKIT_TVMAZE_URL"))
	if err != nil {
		return nil, fmt.Errorf("%w; correct or unset FOLDERKIT_TVMAZE_URL", err)
	}
	return smm.NewShowFinder(catalog, cache), nil
}
