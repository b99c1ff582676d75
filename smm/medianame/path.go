package medianame

import (
	"slices"
	"strings"
)

// maxFolders is how many folders above a file are read as evidence.
const maxFolders = 3

const tooLong = "the name is longer than any disk allows"

// cutLast splits the last name off a path with either kind of separator.
func cutLast(path string) (rest, last string) {
	path = strings.TrimRight(path, `/\`)
	i := strings.LastIndexAny(path, `/\`)
	return path[:i+1], path[i+1:]
}

// splitPath returns a file's name without its extension, and the folders above
// it, nearest first.
func splitPath(path string) (stem string, folders []*name) {
	rest, stem := cutLast(path)
	if ext := extension(stem); isVideoExtension(ext) || isCompanionExtension(ext) {
		stem = stem[:strings.LastIndexByte(stem, '.')]
	}
	for len(folders) < maxFolders {
		var folder string
		rest, folder = cutLast(rest)
		if folder == "" || len(folder) > maxName || len(folder) == 2 && folder[1] == ':' {
			break
		}
		folders = append(folders, newName(folder))
	}
	return stem, folders
}

// extension returns what follows the last dot, in lower case.
func extension(name string) string {
	i := strings.LastIndexByte(name, '.')
	if i < 0 || len(name)-i > len(".crdownload") {
		return ""
	}
	return strings.ToLower(name[i+1:])
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }
