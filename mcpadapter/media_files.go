package mcpadapter

import (
	"context"
	"fmt"
	"strings"

	"github.com/folderkit/folderkit/mcpadapter/internal/jsontext"
	"github.com/folderkit/folderkit/smm"
)

type folderArgs struct {
	Path string `json:"path" jsonschema_description:"Absolute path of the folder."`
}

type existsResult struct {
	Exists bool `json:"exists"`
}

func (m mediaTools) isFolderExist(ctx context.Context, in folderArgs) (existsResult, error) {
	exists, err := m.tasks.Library().FolderExists(ctx, in.Path)
	return existsResult{exists}, err
}

type listFilesArgs struct {
	folderArgs
	Filter        string `json:"filter,omitempty" jsonschema_description:"A glob such as *.srt (names at any depth) or Season 1/** (paths). Case is ignored."`
	VideoFileOnly bool   `json:"videoFileOnly,omitempty" jsonschema_description:"List only videos."`
	Limit         int    `json:"limit,omitempty" jsonschema_description:"The most files to return; 300 suits most clients. Default: all."`
	After         string `json:"after,omitempty" jsonschema_description:"The last path of the previous page."`
}

const (
	// maxListing keeps an answer below the 10 MiB at which the TypeScript SDK
	// drops a line.
	maxListing = 9 << 20

	// maxListed files are over maxListing however short their names, so the
	// walk need not go on.
	maxListed = maxListing/len(`\"a\",`) + 1

	// filesOnAPage usual paths fit a result that no desktop client cuts.
	filesOnAPage = 300
)

var errListingTooLarge = fmt.Errorf("invalid input: the list is over %d MiB; page it with limit (such as %d) and after, or narrow it with filter or a subfolder",
	maxListing>>20, filesOnAPage)

func (m mediaTools) listFiles(ctx context.Context, in listFilesArgs) (plainText, error) {
	if in.Limit == 0 || in.Limit > maxListed {
		in.Limit = maxListed
	}
	listing, err := m.tasks.Library().ListFiles(ctx, in.Path, smm.ListOptions{
		Filter:     in.Filter,
		VideosOnly: in.VideoFileOnly,
		Limit:      in.Limit,
		After:      in.After,
	})
	if err != nil {
		return nil, err
	}
	array, fits := jsontext.Array(listing.Files, maxListing)
	if !fits || sizeAsString(array) > maxListing {
		return nil, errListingTooLarge
	}
	var notes []string
	if len(listing.Files) > filesOnAPage && len(array) > pageBytes/2 {
		notes = append(notes, fmt.Sprintf("The array holds %d files. If you see fewer, your client has cut it: page it with limit %d and after.",
			len(listing.Files), filesOnAPage))
	}
	if len(listing.Unreadable) > 0 {
		notes = append(notes, unreadableNote(listing.Unreadable))
	}
	if notes == nil {
		return plainText{array}, nil
	}
	return plainText{array, strings.Join(notes, "\n")}, nil
}

func unreadableNote(folders []string) string {
	shown, _ := fit(folders, pageBytes, smm.Quote)
	note := "These subfolders could not be read, so their files are missing from the list: " + strings.Join(shown, ", ")
	if more := len(folders) - len(shown); more > 0 {
		note += fmt.Sprintf(", and %d more", more)
	}
	return note
}

// sizeAsString is the most bytes that JSON takes once it is escaped again, as
// the text of a result.
func sizeAsString(data string) int {
	count := func(c string) int { return strings.Count(data, c) }
	return len(data) + count(`"`) + count(`\`) + len("u0026")*(count("&")+count("<")+count(">"))
}
