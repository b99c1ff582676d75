package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/folderkit/folderkit/smm/medianame"
)

// maxParseLine is far above the longest path that any system allows.
const maxParseLine = 1 << 20

// parsedName is one line of parse's output. A key left out means "cannot tell".
type parsedName struct {
	Title        string `json:"title,omitempty"`
	Year         int    `json:"year,omitempty"`
	Season       *int   `json:"season,omitempty"`
	Episodes     []int  `json:"episodes,omitempty"`
	Absolute     bool   `json:"absolute,omitempty"`
	Date         string `json:"date,omitempty"`
	EpisodeTitle string `json:"episodeTitle,omitempty"`
	Edition      string `json:"edition,omitempty"`
	Part         int    `json:"part,omitempty"`
	Version      string `json:"version,omitempty"`
	Unsure       string `json:"unsure,omitempty"`
}

// parse prints one JSON object for each line of stdin, saying how that path is read.
func parse(args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("smmctl parse", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, "Usage: smmctl parse [-kind episode|movie] < PATHS\n\n"+
			"Reads one path a line and prints what it says as one JSON object a line.\n\n")
		flags.PrintDefaults()
	}
	kind := flags.String("kind", "episode", "what the paths are: episode or movie")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		return errUsage // the flag set has said why
	}
	if flags.NArg() > 0 {
		fmt.Fprintf(stderr, "smmctl parse: unexpected argument %q: give the paths on standard input, one a line\n", flags.Arg(0))
		return errUsage
	}
	read := parsedEpisode
	switch *kind {
	case "episode":
	case "movie":
		read = parsedFilm
	default:
		fmt.Fprintf(stderr, "smmctl parse: unknown -kind %q: use episode or movie\n", *kind)
		return errUsage
	}

	out := bufio.NewWriter(stdout)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	lines := bufio.NewScanner(transform.NewReader(flushBeforeRead{stdin, out}, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxParseLine)
	count := 0
	for ; lines.Scan(); count++ {
		if err := encoder.Encode(read(lines.Text())); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over 1 MiB: give one path a line", count+1)
	}
	return lines.Err()
}

// flushBeforeRead answers a person who types paths at once, and a pipe in bulk.
type flushBeforeRead struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushBeforeRead) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

func parsedEpisode(path string) parsedName {
	e := medianame.ParseEpisode(path, "")
	p := parsedName{
		Title: e.Show, Year: e.Year, Episodes: e.Episodes, Absolute: e.Absolute, Date: e.Date,
		EpisodeTitle: e.Title, Part: e.Part, Version: e.Version, Unsure: e.Unsure,
	}
	if e.HasSeason {
		p.Season = &e.Season
	}
	return p
}

func parsedFilm(path string) parsedName {
	f := medianame.ParseFilm(path)
	return parsedName{Title: f.Title, Year: f.Year, Edition: f.Edition, Part: f.Part, Version: f.Version, Unsure: f.Unsure}
}
