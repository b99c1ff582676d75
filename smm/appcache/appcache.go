// Package appcache reads what the SMM desktop app knows of a person's folders, as
// the [smm.Hints] with which to recognize them. It never writes to the app's folder.
package appcache

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/folderkit/folderkit/smm"
)

// Places says where the app keeps its folder on Windows, macOS and Linux.
const Places = `%APPDATA%\SMM, ~/Library/Application Support/SMM or ~/.local/share/smm`

// maxCacheFile is ten times what the longest show takes, with every episode's plot.
const maxCacheFile = 128 << 20

// Files returns the paths of the app's files, one for each folder that it knows.
// dir is the app's folder, or the "metadata" folder in it.
func Files(dir string) (files []string, err error) {
	if info, err := os.Stat(filepath.Join(dir, "metadata")); err == nil && info.IsDir() {
		dir = filepath.Join(dir, "metadata")
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		isJSON := strings.EqualFold(filepath.Ext(e.Name()), ".json") && !strings.HasPrefix(e.Name(), "._")
		if isJSON && (e.Type().IsRegular() || e.Type() == os.ModeSymlink) {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w; give the SMM app's folder: %s", cmp.Or(err, errors.New(smm.Quote(dir)+" holds no .json file")), Places)
	}
	return files, err
}

// ReadFile returns the folder that one of the app's files is about, and what it
// says of it. A folder that is on another system is [smm.ErrFolderNotFound].
func ReadFile(file string) (folder string, hints smm.Hints, err error) {
	f, err := os.Open(file)
	if err != nil {
		return "", hints, err
	}
	defer f.Close()
	folder, hints, err = read(f)
	if err == nil && !filepath.IsAbs(folder) {
		err = &smm.Error{Kind: smm.ErrFolderNotFound, Subject: folder, Advice: "that is no absolute path on this system"}
	}
	return folder, hints, err
}

// A cacheFile is what the SMM desktop app keeps of one folder. Any key may be absent.
type cacheFile struct {
	Folder string      `json:"mediaFolderPath"`
	Type   string      `json:"type"`
	Show   cachedTitle `json:"tvShow"`
	Film   cachedTitle `json:"movie"`
	Files  []struct {
		Path    string `json:"absolutePath"`
		Season  *int   `json:"seasonNumber"`
		Episode *int   `json:"episodeNumber"`
	} `json:"mediaFiles"`
}

type cachedTitle struct {
	Database string          `json:"database"`
	ID       json.RawMessage `json:"id"` // a string or a number
	Name     string          `json:"name"`
	AirDate  string          `json:"airDate"`
	Seasons  []struct {
		Season   *int `json:"season"`
		Episodes []struct {
			Season  *int   `json:"season"`
			Episode *int   `json:"episode"`
			Name    string `json:"name"`
		} `json:"episodes"`
	} `json:"seasons"`
}

// read turns one of the app's files into what a caller would say of its folder.
func read(r io.Reader) (folder string, hints smm.Hints, err error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxCacheFile+1))
	if err != nil {
		return "", hints, err
	}
	if len(data) > maxCacheFile {
		return "", hints, fmt.Errorf("it is over %d MiB, so it is not the SMM app's", maxCacheFile>>20)
	}
	var c cacheFile
	if err := json.Unmarshal(data, &c); err != nil {
		return "", hints, fmt.Errorf("it is not JSON as the SMM app writes it: %w; open its folder in the app again", err)
	}
	if c.Folder == "" {
		return "", hints, errors.New("it has no mediaFolderPath, so it is not known which folder it is for")
	}
	switch {
	case c.Type == "tvshow-folder", c.Type == "" && c.Show.Name != "":
		hints, err = c.Show.hints(smm.TVShow)
		hints.Episodes, hints.Files = c.Show.episodes(), c.mediaFiles()
	case c.Type == "movie-folder", c.Type == "" && c.Film.Name != "":
		hints, err = c.Film.hints(smm.Movie)
	case c.Type == "music-folder":
		hints.Type = smm.Music
	case c.Type == "":
		hints.Files = c.mediaFiles()
	default:
		return "", hints, fmt.Errorf("its type %s is none of tvshow-folder, movie-folder and music-folder", smm.Quote(c.Type))
	}
	return systemPath(c.Folder, runtime.GOOS), hints, err
}

func (t cachedTitle) hints(kind smm.Type) (smm.Hints, error) {
	hints := smm.Hints{Type: kind, Title: t.Name}
	for digits := range strings.FieldsFuncSeq(t.AirDate, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(digits) == 4 && digits[0] != '0' && hints.Year == 0 {
			hints.Year, _ = strconv.Atoi(digits)
		}
	}
	id := strings.Trim(string(t.ID), `" `)
	if id == "" || id == "null" || id == "0" || strings.TrimSpace(t.Database) == "" {
		return hints, nil
	}
	if err := hints.IDs.Set(t.Database, id); err != nil {
		return hints, fmt.Errorf("%w; correct it, or open its folder in the app again", err)
	}
	return hints, nil
}

func (t cachedTitle) episodes() (episodes []smm.Episode) {
	for _, s := range t.Seasons {
		for _, e := range s.Episodes {
			if season := cmp.Or(e.Season, s.Season); numbered(season, e.Episode) {
				episodes = append(episodes, smm.Episode{Season: *season, Episode: *e.Episode, Title: e.Name})
			}
		}
	}
	return episodes
}

func numbered(season, episode *int) bool {
	return season != nil && episode != nil && *season >= 0 && *episode >= 0
}

// mediaFiles joins the rows of a video that holds several episodes.
func (c cacheFile) mediaFiles() (files []smm.MediaFile) {
	index := map[string]int{}
	prefix := strings.TrimSuffix(path.Clean(c.Folder), "/") + "/"
	for _, f := range c.Files {
		rel, inside := strings.CutPrefix(path.Clean(f.Path), prefix)
		if !inside || rel == "" || !numbered(f.Season, f.Episode) {
			continue
		}
		i, seen := index[rel]
		if !seen {
			i, index[rel] = len(files), len(files)
			files = append(files, smm.MediaFile{Path: rel, Season: *f.Season})
		}
		files[i].Episodes = append(files[i].Episodes, *f.Episode)
		if files[i].Season != *f.Season {
			files[i].Season = smm.NoSeason
		}
	}
	// No name holds two seasons.
	return slices.DeleteFunc(files, func(f smm.MediaFile) bool { return f.Season == smm.NoSeason })
}

// systemPath undoes the app's way of writing a Windows drive, "/C/Users".
func systemPath(posix, system string) string {
	if system != "windows" {
		return posix
	}
	if drive, rest, _ := strings.Cut(strings.TrimPrefix(posix, "/"), "/"); len(strings.TrimSuffix(drive, ":")) == 1 {
		posix = drive[:1] + ":/" + rest
	}
	return strings.ReplaceAll(posix, "/", `\`)
}
