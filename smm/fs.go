package smm

import "github.com/folderkit/folderkit/smm/disk"

type (
	// FS is a filesystem confined to a library's folders. [disk.FS] has its contract.
	FS = disk.FS

	// Kind is what a name in a folder stands for.
	Kind = disk.Kind

	// An Entry is one name in a folder.
	Entry = disk.Entry

	// Info describes an entry.
	Info = disk.Info
)

// The kinds of entry.
const (
	File       = disk.File       // anything that is not a folder or a link
	Folder     = disk.Folder     // a real folder
	Link       = disk.Link       // a link to a file, or to nothing
	FolderLink = disk.FolderLink // a link to a folder
)
