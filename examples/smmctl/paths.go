package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// A place is a file or folder that an argument names.
type place struct {
	given, resolved string
	isDir           bool
}

// locate returns what the arguments name, each once, and an error for each that names nothing.
func locate(args []string) (places []place, errs []error) {
	seen := map[string]bool{}
	for _, arg := range args {
		paths, err := expand(arg)
		if err != nil {
			errs = append(errs, err)
		}
		for _, given := range paths {
			p, err := locateOne(given)
			if err != nil {
				errs = append(errs, err)
			} else if !seen[p.resolved] {
				seen[p.resolved], places = true, append(places, p)
			}
		}
	}
	return places, errs
}

func locateOne(given string) (place, error) {
	resolved, err := new(osfs.FS).Resolve(given)
	if err != nil {
		return place{}, err
	}
	info, err := os.Lstat(resolved)
	if errors.Is(err, os.ErrNotExist) {
		err = &smm.Error{Kind: smm.ErrFolderNotFound, Subject: given, Advice: "check the spelling, and that its disk is mounted"}
	}
	return place{given: given, resolved: resolved, isDir: err == nil && info.IsDir()}, err
}

// excludedPaths returns what a pattern names if it is read as an argument is: from the
// working folder, as a shell completes it, with ~ and through links.
func excludedPaths(pattern string) (paths []string) {
	if !strings.Contains(filepath.ToSlash(pattern), "/") {
		return nil // a name matches at any depth as it is
	}
	places, _ := locate([]string{pattern}) // it may be meant from each DIR instead
	for _, p := range places {
		paths = append(paths, p.resolved)
	}
	return paths
}

// expand returns the paths that an argument's * and ? stand for. The shells of
// Windows leave that to each program, and others pass on a pattern that they could
// not match. Brackets are plain text here, since so many names have them.
func expand(arg string) ([]string, error) {
	volume := len(filepath.VolumeName(arg)) // the ? of `\\?\C:` is no wildcard
	wildcard := strings.IndexAny(arg[volume:], "*?")
	if wildcard < 0 {
		return []string{arg}, nil
	}
	if _, err := locateOne(arg); err == nil {
		return []string{arg}, nil // such as the folder of "What If...?"
	}
	start, _ := filepath.Split(arg[:volume+wildcard])
	dir, err := new(osfs.FS).Resolve(start + ".")
	if err != nil {
		return nil, err
	}
	paths := []string{dir}
	for pattern := range strings.SplitSeq(filepath.ToSlash(arg[len(start):]), "/") {
		var below []string
		for _, dir := range paths {
			below = append(below, matchesIn(dir, pattern)...)
		}
		paths = below
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("nothing matches %s; check the spelling, and that its disk is mounted", smm.Quote(arg))
	}
	return paths, nil
}

// matchesIn returns the paths in dir whose names match. The empty pattern that a
// final slash leaves matches dir itself, if it is a folder.
func matchesIn(dir, pattern string) (paths []string) {
	if pattern == "" || pattern == "." || pattern == ".." {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return []string{filepath.Join(dir, pattern)}
		}
		return nil
	}
	fold := func(name string) string { return name }
	if runtime.GOOS == "windows" {
		fold = strings.ToLower
	}
	pattern = fold(strings.NewReplacer("[", `\[`, `\`, `\\`).Replace(pattern))
	entries, _ := os.ReadDir(dir) // what cannot be read matches nothing, as in a shell
	for _, entry := range entries {
		hidden := strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(pattern, ".")
		if matches, _ := path.Match(pattern, fold(entry.Name())); matches && !hidden {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// mendQuotes undoes what Windows makes of a quoted path that ends in a backslash,
// which is how PowerShell completes a folder's name. It takes the \" for a plain
// quote, so `"D:\My TV\" -apply` arrives as the one argument `D:\My TV" -apply`.
func mendQuotes(args []string) (mended []string, err error) {
	for _, arg := range args {
		start, rest, quoted := strings.Cut(arg, `"`)
		isPath := strings.Contains(start, `\`) || len(start) == len("D:") && start[1] == ':'
		switch {
		case !quoted, !isPath:
			mended = append(mended, arg)
		case rest == "", strings.HasPrefix(rest, " -") && !strings.ContainsAny(rest, `"\:`):
			mended = append(append(mended, start+`\`), strings.Fields(rest)...)
		default:
			// Where the later paths began and ended is lost, and a guess could name another folder.
			return nil, fmt.Errorf(`the arguments ran together after %s; leave out the \ before each closing quote`, smm.Quote(start))
		}
	}
	return mended, nil
}
