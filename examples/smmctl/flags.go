package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/smm"
)

// A commandLine is one command's flags and arguments.
type commandLine struct {
	*flag.FlagSet
	console         *console
	operands, about string

	stateDir   *string
	catalog    *string
	soleWriter bool
}

// commandLine takes the arguments as usage spells them: "ID", "ID...", "[ID...]" or "[DIR]".
func (c *console) commandLine(name, operands, about string) *commandLine {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &commandLine{FlagSet: flags, console: c, operands: operands, about: about, stateDir: state.Flag(flags), catalog: new(string)}
}

// parse returns the arguments, among which flags may stand anywhere before a "--".
func (l *commandLine) parse(args []string) (operands []string, err error) {
	for len(args) > 0 {
		if err := l.Parse(args); errors.Is(err, flag.ErrHelp) {
			l.printHelp()
			return nil, err
		} else if err != nil {
			return nil, l.refuse(err.Error())
		}
		rest, take := l.Args(), min(l.NArg(), 1)
		if used := len(args) - len(rest); used > 0 && args[used-1] == "--" {
			take = len(rest)
		}
		operands, args = append(operands, rest[:take]...), rest[take:]
	}
	optional, name := strings.HasPrefix(l.operands, "["), strings.Trim(l.operands, "[]")
	switch {
	case len(operands) == 0 && !optional:
		return nil, l.refuse("it needs " + strings.TrimSuffix(name, "..."))
	case slices.Contains(operands, ""):
		return nil, l.refuse("it needs " + strings.TrimSuffix(name, "...") + ", and an argument is empty")
	case len(operands) > 1 && !strings.HasSuffix(name, "..."):
		return nil, l.refuse("it takes one " + name)
	}
	return operands, nil
}

func (l *commandLine) printHelp() {
	c := l.console
	c.line("Usage: smmctl %s [flags] %s", l.Name(), l.operands)
	c.line("")
	for line := range strings.SplitSeq(l.about, "\n") {
		c.out.paragraph(0, line)
	}
	c.line("")
	l.VisitAll(func(f *flag.Flag) {
		value, help := flag.UnquoteUsage(f)
		c.print(indent, span{"-" + f.Name, strong}, span{text: strings.TrimRight(" "+value, " ")})
		c.out.paragraph(3*indent, help)
	})
}

func (l *commandLine) refuse(why string) error {
	l.console.warn(fmt.Sprintf("%s: %s; see \"smmctl %s -h\"", l.Name(), why, l.Name()))
	return errUsage
}

// listVar adds a flag that may be repeated.
func (l *commandLine) listVar(list *[]string, name, help string) {
	l.Func(name, help+"; may be repeated", func(text string) error {
		*list = append(*list, text)
		return nil
	})
}

func (l *commandLine) jsonFlag() {
	l.BoolVar(&l.console.json, "json", false, "print one JSON object, for scripts")
}

func (l *commandLine) verboseFlag() {
	l.BoolVar(&l.console.verbose, "v", false, "on a terminal, list everything, as is done for a pipe")
}

// soleWriterFlag is for every command that moves files.
func (l *commandLine) soleWriterFlag() {
	l.BoolVar(&l.soleWriter, "sole-writer", false, "allow changes on a mount that caches names, such as rclone's, because nothing else writes there")
}

// scanFlags are for the commands that read folders.
func (l *commandLine) scanFlags(exclude *[]string) {
	l.Func("exclude", "leave alone the files and folders that match this `glob`, such as \"*.iso\" or \"Home Videos\"; may be repeated", func(pattern string) error {
		*exclude = append(append(*exclude, pattern), excludedPaths(pattern)...)
		return nil
	})
	l.catalog = state.CatalogFlag(l.FlagSet)
	l.jsonFlag()
	l.verboseFlag()
}

func (l *commandLine) namingFlags(n *smm.Naming) {
	l.TextVar(&n.Scheme, "naming", n.Scheme, "the media `server`: plex, jellyfin or kodi (default: names that are right for any stay)")
	l.StringVar(&n.EpisodeFormat, "episode-format", "", "name episodes by this `format`, in Sonarr's syntax; once applied it is remembered for the folder")
	l.StringVar(&n.FilmFormat, "film-format", "", "name films by this `format`, in Radarr's syntax; once applied it is remembered for the folder")
}

// hintFlags tell what a folder's names do not.
func (l *commandLine) hintFlags(h *smm.Hints) {
	l.Func("type", "`what` each DIR holds: tvshow, tvshows (shows' folders), movie, movies (several films) or music", func(text string) error {
		h.Type = smm.Type(strings.ToLower(text))
		if !slices.Contains([]smm.Type{smm.TVShow, smm.TVShows, smm.Movie, smm.Movies, smm.Music}, h.Type) {
			return errors.New("use tvshow, tvshows, movie, movies or music")
		}
		return nil
	})
	l.StringVar(&h.Title, "title", "", "the show's or film's `title`; for one DIR")
	l.IntVar(&h.Year, "year", 0, "the show's or film's `year`; for one DIR")
	l.listVar(&h.Aliases, "alias", "another `title` by which its files go; for one DIR")
	l.Func("id", "its ID in a `database:id`, such as tvmaze:123, tmdb:123, tvdb:123 or imdb:tt123; for one DIR; may be repeated", func(text string) error {
		database, id, _ := strings.Cut(text, ":")
		return h.IDs.Set(database, id)
	})
	l.Func("seasons", "the seasons' `lengths`, such as 12,13,24, which place \"Show - 27\"; for one DIR", func(text string) error {
		h.Seasons = nil
		for field := range strings.SplitSeq(text, ",") {
			length, err := strconv.Atoi(strings.TrimSpace(field))
			if err != nil || length < 1 {
				return errors.New("give each season's number of episodes, with commas between them")
			}
			h.Seasons = append(h.Seasons, length)
		}
		return nil
	})
	l.BoolVar(&h.Reset, "reset", false, "forget the title, year, IDs, aliases, seasons and formats given for each DIR before")
}

// describesOneFolder reports whether the hints can be true of only one show or film.
func describesOneFolder(h smm.Hints) bool {
	return h.Title != "" || h.Year != 0 || h.IDs != smm.IDs{} || len(h.Aliases)+len(h.Seasons) > 0
}
