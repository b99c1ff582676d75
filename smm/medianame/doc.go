// Package medianame reads and writes the names of shows and films. Strings go
// in and values come out: it never touches a disk or a network, and every
// function is safe for concurrent use.
//
// [ParseEpisode], [ParseFilm] and [ParseFolder] read names as scene releases,
// anime groups and people spell them, and a [Dir] reads many files in one folder.
// A wrong answer misnames someone's file, so a name that can be read two ways
// gets a [Doubt], not a guess. [IsVideo] and [Classify] tell which files are worth
// reading, [SameTitle] whether two titles are one, and [CutLabels] which language
// a subtitle is in.
//
// A [Scheme] writes names for Plex, Jellyfin or Kodi. They are valid on Linux,
// macOS, Windows and network shares, and they read back as what was written,
// so tidying a tidy folder changes nothing. [Scheme.KeepEpisode] and
// [Scheme.KeepFilm] leave a name that is right already. [EpisodeFormat] and
// [FilmFormat] write names in a person's own format.
package medianame
