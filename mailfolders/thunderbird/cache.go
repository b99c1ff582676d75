package thunderbird

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/textfile"
)

const (
	cacheFile = "folderCache.json"
	// maxCache is room for [mailfolders.MaxFolders] entries of the usual size.
	maxCache = 256 << 20
)

// An entry is what Thunderbird remembers of one folder.
type entry struct {
	// key is the path of the folder's summary file when the entry was made,
	// with slashes: ".../Parent.sbd/Child.msf".
	key string
	// garbled says that a field is not of its type.
	garbled bool

	Flags         int64  `json:"flags"`
	Name          string `json:"folderName"` // of a local folder
	OnlineName    string `json:"onlineName"` // of an IMAP folder
	Delimiter     rune   `json:"hierDelim"`
	NextUID       int64  `json:"nextUID"`
	Total         *int   `json:"totalMsgs"`
	Unread        *int   `json:"totalUnreadMsgs"`
	Pending       int    `json:"pendingMsgs"`
	PendingUnread int    `json:"pendingUnreadMsgs"`
	ExpungedBytes int64  `json:"expungedBytes"`
}

// Bits of an entry's flags, from Thunderbird's nsMsgFolderFlags.idl.
const (
	savedSearch  = 0x20
	onIMAPServer = 0x2000
	unselectable = 0x1000000
)

var roleFlags = [...]struct {
	bit  int64
	role mailfolders.Role
}{
	{0x1000, mailfolders.Inbox}, {0x200, mailfolders.Sent}, {0x400, mailfolders.Drafts},
	{0x100, mailfolders.Trash}, {0x40000000, mailfolders.Junk}, {0x4000, mailfolders.Archive},
}

func (e *entry) has(flag int64) bool { return e.Flags&flag != 0 }

func (e *entry) role() mailfolders.Role {
	for _, f := range roleFlags {
		if e.has(f.bit) {
			return f.role
		}
	}
	return ""
}

// counts is nil where Thunderbird notes that it does not know them.
func (e *entry) counts() *mailfolders.Counts {
	if e.Total == nil || e.Unread == nil || *e.Total < 0 || *e.Unread < 0 {
		return nil
	}
	return &mailfolders.Counts{Total: max(*e.Total+e.Pending, 0), Unread: max(*e.Unread+e.PendingUnread, 0)}
}

// readCache holds the file open only to copy it: on Windows, Thunderbird could
// not replace it meanwhile.
func readCache(profile string) ([]entry, error) {
	path := filepath.Join(profile, cacheFile)
	text, err := textfile.Read(path, maxCache)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s yet; Thunderbird 102 and later write it when they close, and after running for a minute", path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read Thunderbird's list of folders: %w", err)
	}
	entries, err := parseCache(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %s is damaged (%w); start Thunderbird and close it, to have it written again", mailfolders.ErrBadListing, path, err)
	}
	return entries, nil
}

// parseCache decodes one entry at a time, so that an odd one costs only itself.
func parseCache(text []byte) ([]entry, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, errors.New("it is not a JSON object")
	}
	var entries []entry
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		e := entry{key: withSlashes(key)}
		err = decoder.Decode(&e)
		_, e.garbled = errors.AsType[*json.UnmarshalTypeError](err)
		if err != nil && !e.garbled {
			return nil, err
		}
		if strings.HasSuffix(key, summarySuffix) {
			entries = append(entries, e)
		}
	}
	_, err := decoder.Token() // A file that was cut short has no closing brace.
	return entries, err
}

// withSlashes reads an absolute path of any system, since profiles travel.
func withSlashes(path string) string {
	if strings.HasPrefix(path, "/") {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}
