package main

import (
	"cmp"
	"context"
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

	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// maxCacheFile is ten times what the longest show takes, with every episode's plot.
const maxCacheFile = 128 << 20

const appFolders = `%APPDATA%\SMM, ~/Library/Application Support/SMM or ~/.local/share/smm`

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

func importCache(ctx context.Context, c *console, args []string) error {
	h, dirs, err := c.commandLine("import", "DIR", "Recognizes the folders that the SMM desktop app knows, with its titles and episodes.\nDIR is only read. It is "+appFolders+".").open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	files, err := cacheFiles(dirs[0])
	if err != nil {
		return err
	}
	var imported, gone, failed int
	for i, file := range files {
		switch m, err := h.importFile(ctx, file); {
		case err == nil:
			imported++
			c.line("%s  [%s]", m.Folder, describe(m))
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, smm.ErrFolderNotFound):
			// The app keeps what it knew of folders that have long gone.
			gone++
			c.warn("leaving out " + smm.Quote(filepath.Base(file)) + ": " + err.Error())
		default:
			failed++
			c.fail(fmt.Errorf("%s: %w", smm.Quote(file), err))
		}
		c.progress("folders", i+1, len(files))
	}
	c.line("Imported %s; %d not found; %d failed.", count(imported, "folder"), gone, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

// cacheFiles takes the app's folder, or the "metadata" folder in it.
func cacheFiles(arg string) (files []string, err error) {
	dir, err := new(osfs.FS).Resolve(arg)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(filepath.Join(dir, "metadata")); err == nil && info.IsDir() {
		dir = filepath.Join(dir, "metadata")
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), ".json") && !strings.HasPrefix(e.Name(), "._") && (e.Type().IsRegular() || e.Type() == os.ModeSymlink) {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w; give the SMM app's folder: %s", cmp.Or(err, errors.New(smm.Quote(dir)+" holds no .json file")), appFolders)
	}
	return files, err
}

func (h *history) importFile(ctx context.Context, file string) (smm.Metadata, error) {
	f, err := os.Open(file)
	if err != nil {
		return smm.Metadata{}, err
	}
	defer f.Close()
	folder, hints, err := readCache(f)
	if err != nil {
		return smm.Metadata{}, err
	}
	if !filepath.IsAbs(folder) {
		return smm.Metadata{}, &smm.Error{Kind: smm.ErrFolderNotFound, Subject: folder, Advice: "that is no absolute path on this system"}
	}
	svc, err := state.NewService(h.Store, folder)
	if err != nil {
		return smm.Metadata{}, err
	}
	return svc.Recognize(ctx, svc.Library().Roots()[0], hints)
}

// readCache turns one of the app's files into what a caller would say of its folder.
func readCache(r io.Reader) (folder string, hints smm.Hints, err error) {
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
	text := strings.Trim(string(t.ID), `" `)
	id, err := strconv.ParseUint(text, 10, 32)
	switch database := strings.ToUpper(strings.TrimSpace(t.Database)); {
	case text == "" || text == "null" || text == "0" || database == "":
	case err != nil:
		return hints, fmt.Errorf("its id %s is not a number; correct it, or open its folder in the app again", smm.Quote(text))
	case database == "TMDB":
		hints.IDs.TMDB = strconv.FormatUint(id, 10)
	case database == "TVDB":
		hints.IDs.TVDB = strconv.FormatUint(id, 10)
	default:
		return hints, fmt.Errorf("its database %s is neither TMDB nor TVDB; correct it, or open its folder in the app again", smm.Quote(t.Database))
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
		if files[i].Episodes = append(files[i].Episodes, *f.Episode); files[i].Season != *f.Season {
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
