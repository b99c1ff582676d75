package medianame

import (
	"slices"
	"strings"
)

// maxFolders is how many folders above a file are read as evidence.
const maxFolders = 3

// cutLast splits the last name off a path with either kind of separator.
func cutLast(path string) (rest, last string) {
	path = strings.TrimRight(path, `/\`)
	i := lastSeparator(path)
	return path[:i+1], path[i+1:]
}

func lastSeparator(path string) int {
	return max(strings.LastIndexByte(path, '/'), strings.LastIndexByte(path, '\\'))
}

// stemOf returns a file's name without the extension of a video or of a file named after one.
func stemOf(file string) string {
	if ext := extension(file); isVideoExtension(ext) || isCompanionExtension(ext) {
		return file[:strings.LastIndexByte(file, '.')]
	}
	return file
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
