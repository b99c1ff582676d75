package mcpadapter

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func largeMailbox(address string, folders int, nameFormat string) mailfolders.Source {
	m := sourcetest.Memory{Address: address}
	for i := range folders {
		m.Listing.Folders = append(m.Listing.Folders, mailfolders.Folder{
			Path: []string{fmt.Sprintf(nameFormat, i)}, Counts: &mailfolders.Counts{Total: 127, Unread: 5},
		})
	}
	return m
}

func TestListFoldersRefusesWhatAClientWouldDrop(t *testing.T) {
	h := newHost(t)
	AddMailTools(h.server, mailfolders.NewLister(
		largeMailbox("nick@work.example", 30_000, "Correspondence %d"),
		largeMailbox("nick@home.example", 30_000, "Correspondence %d"),
	))
	h.fails("list_folders", args{"includeCounts": true}, "with account, leave out includeCounts")

	for _, wayOut := range []args{{}, {"includeCounts": true, "account": "nick@work.example"}} {
		result, texts := h.call("list_folders", wayOut)
		if wire, _ := json.Marshal(result); result.IsError || len(wire) > 10<<20 {
			t.Errorf("%v: %d bytes: %.200s", wayOut, len(wire), texts[0])
		}
	}
}

func TestMailAnswersAreMeasuredAsSent(t *testing.T) {
	h := newHost(t)
	// Under 2 MiB of names, but mcp-go sends each ampersand as six bytes.
	AddMailTools(h.server, mailfolders.NewLister(largeMailbox("a@x", 8000, "%d"+strings.Repeat("&", 200))))
	h.fails("list_folders", args{}, "8000 folders is over 9 MiB")
	h.fails("folders", args{}, "8000 names is over 9 MiB; call list_folders")

	h = newHost(t)
	AddMailTools(h.server, mailfolders.NewLister(largeMailbox("a@x", 8000, "%d"+strings.Repeat("&", 200))), Without("list_folders"))
	h.fails("folders", args{}, "8000 names is over 9 MiB; the person can")
}
